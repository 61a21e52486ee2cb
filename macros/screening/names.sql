{# A name without its case, accents and punctuation. `S.A.` and `O'Neil` are one word each. #}
{% macro folded_name(name) -%}
    {%- set lowered = bridgehead.without_accents('lower(substring(' ~ name ~ ', 1, 1000))') -%}
    {%- set letters = "translate(replace(replace(replace(" ~ lowered ~ ", 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'øłđðı', 'olddi')" -%}
    {%- set parted = bridgehead.replace_all(letters, '[.](\\pL\\pL)', ' \\1') -%}
    {%- set closed = bridgehead.replace_all(parted, '[.\\x27`´‘’ʻʼʾʿ\\p{Cf}]', '') -%}
    trim({{ bridgehead.replace_all(closed, '[^\\pL\\pN]+', ' ') }})
{%- endmacro %}


{# A folded name without its legal forms, titles and initials, unless nothing else would remain. #}
{% macro plain_name(folded) -%}
    {%- set noise = [
        '(public |open |closed )?joint stock', 'liability', 'limited', 'company', 'corporation', 'incorporated',
        'ltda?', 'll[cp]', 'plc', 'inc', 'corp', 'co', 'cia', 'gmbh', 'ag', 'kg', 'sa( de cv)?', 'sas', 'sarl',
        'srl', 'sl', 'spa', 'bv', 'nv', 'pte', 'pty', 'pvt', 'sdn bhd', 'fz(e|co)', '[cop]?jsc', 'ooo', '[opz]?ao',
        'mrs?', 'ms', 'dr', 'jr', 'the', 'of', 'and', '[a-z]'
    ] -%}
    coalesce(nullif({{ bridgehead.without_words(folded, noise) }}, ''), {{ folded }})
{%- endmacro %}


{% macro without_words(name, patterns) -%}
    {%- set spaced = "concat(' ', " ~ name ~ ", ' ')" -%}
    trim({{ bridgehead.replace_all(spaced, ' ((' ~ patterns | join('|') ~ ') )+', ' ') }})
{%- endmacro %}


{% macro count_words(name) -%}
    (length({{ name }}) - length(replace({{ name }}, ' ', '')) + 1)
{%- endmacro %}


{# A phonetic key that the usual transliterations of a word share, such as Mohamed and Muhammad. #}
{% macro word_sound(word) -%}
    {%- set sound = namespace(sql="translate(" ~ word ~ ", 'oeyqw', 'uaikv')") -%}
    {%- for letter in 'aiubdflmnrstz' -%}
        {%- set sound.sql = "replace(" ~ sound.sql ~ ", '" ~ letter * 2 ~ "', '" ~ letter ~ "')" -%}
    {%- endfor -%}
    {{ sound.sql }}
{%- endmacro %}


{#
One row per word of each `plain_name` in `names`, and one per pair of neighbouring words joined together,
so that Jong Un matches Jongun.

`places` is a bit mask of the positions in the name that the row covers. `word_count` is the number of words
that count. A particle such as `al` or `van` does not count, unless fewer than two words would remain (Li Bin).
#}
{% macro name_words(names) %}

{%- set particles = ['al', 'el', 'ul', 'bin', 'ibn', 'bint', 'de', 'del', 'da', 'dos', 'la', 'van', 'von', 'der'] %}

with counted as (

    select
        plain_name,
        {{ bridgehead.count_words('plain_name') }} as full_count,
        {{ bridgehead.count_words(bridgehead.without_words('plain_name', particles)) }} as main_count
    from (select distinct plain_name from {{ names }} where plain_name != '') as named

),

numbered as (

    select
        plain_name,
        main_count > 1 as drops_particles,
        case when main_count > 1 then main_count else full_count end as word_count,
        {{ bridgehead.each_number(1, 'least(full_count, 30)') }} as place
    from counted

),

split as (

    select
        *,
        split_part(plain_name, ' ', place) as word,
        split_part(plain_name, ' ', place + 1) as next_word
    from numbered

),

placed as (

    select
        *,
        {% for word, offset, name in [('word', -1, 'own_bit'), ('next_word', 0, 'next_bit')] -%}
            case
                when drops_particles and {{ word }} in ('{{ particles | join("', '") }}') then 0
                else cast(power(2, place + {{ offset }}) as bigint)
            end as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from split

)

select plain_name, word_count, word, own_bit as places, false as is_joined
from placed
where own_bit > 0
union all
select plain_name, word_count, concat(word, next_word), own_bit + next_bit, true
from placed
where next_word != '' and own_bit + next_bit > 0

{% endmacro %}
