{#
Pairs each `plain_name` in `names` with the listed names that share two of its words, or its only word.
The join is on pairs of words, because joining on one common word would produce far too many candidates.
#}
{% macro shared_words(names, listed) %}

with words as ({{ bridgehead.name_words(names) }}),

alike as ({{ bridgehead.similar_words('words', listed) }}),

hits as (

    select words.plain_name, words.word_count, words.places, words.is_joined, alike.listed_word, alike.likeness
    from words
    inner join alike on words.word = alike.word
    where alike.likeness = 3 or not words.is_joined

),

our_pairs as (

    select
        one.plain_name,
        one.word_count,
        one.places | two.places as places,
        one.places = two.places as is_alone,
        {% for side in ['one', 'two'] -%}
            {{ side }}.listed_word as {{ side }}_word,
            {{ side }}.likeness as {{ side }}_likeness,
            {{ side }}.is_joined as {{ side }}_is_joined{{ ',' if not loop.last }}
        {% endfor %}
    from hits as one
    inner join hits as two on one.plain_name = two.plain_name and one.places <= two.places
    where {{ bridgehead.is_word_pair('listed_word') }}

),

listed_pairs as (

    select
        one.name_number,
        one.places = two.places as is_alone,
        one.rarity + case when one.places = two.places then 0 else two.rarity end as rarity,
        {% for side in ['one', 'two'] -%}
            {{ side }}.word as {{ side }}_word,
            {{ side }}.places as {{ side }}_places,
            {{ side }}.is_joined as {{ side }}_is_joined{{ ',' if not loop.last }}
        {% endfor %}
    from {{ listed }} as one
    inner join {{ listed }} as two on one.name_number = two.name_number
    where {{ bridgehead.is_word_pair('word') }}

)

select
    ours.plain_name,
    ours.word_count,
    theirs.name_number,
    bit_count(bit_or(ours.places)) as found_count,
    {% for name, likeness in {'listed_places': 1, 'close_places': 2, 'same_places': 3}.items() -%}
        bit_or(
            case when ours.one_likeness >= {{ likeness }} then theirs.one_places else 0 end
            | case when ours.two_likeness >= {{ likeness }} then theirs.two_places else 0 end
        ) as {{ name }},
    {% endfor -%}
    max(ours.one_is_joined or ours.two_is_joined or theirs.one_is_joined or theirs.two_is_joined) as is_respaced,
    max(theirs.rarity) as rarity
from our_pairs as ours
inner join listed_pairs as theirs
    on ours.one_word = theirs.one_word and ours.two_word = theirs.two_word and ours.is_alone = theirs.is_alone
where not (ours.one_is_joined and theirs.one_is_joined) and not (ours.two_is_joined and theirs.two_is_joined)
group by ours.plain_name, ours.word_count, theirs.name_number

{% endmacro %}


{# True if `one` and `two` are different words of a name, or are both its only word. #}
{% macro is_word_pair(word) -%}
    (one.places & two.places) = 0
    or (one.{{ word }} = two.{{ word }} and one.places = two.places and bit_count(one.places) = one.word_count)
{%- endmacro %}


{# The rows of `shared` that score 80 or more. docs/screening.md has the points as a table. #}
{% macro scored_names(shared, listed) %}

with counted as (

    select
        shared.*,
        listed.organization_id,
        listed.list_name,
        listed.listing_id,
        listed.name_type,
        listed.is_person,
        listed.word_count as listed_count,
        -- A word may match only one word of the other name, unless it is two words joined together.
        least(shared.found_count, case when shared.is_respaced then 99 else bit_count(shared.listed_places) end)
            as our_count,
        least(bit_count(shared.listed_places), case when shared.is_respaced then 99 else shared.found_count end)
            as their_count,
        case when (shared.listed_places & listed.given_places) = 0 then 1 else 0 end
        + case when (shared.listed_places & listed.family_places) = 0 then 1 else 0 end as lost_ends
    from {{ shared }} as shared
    inner join {{ listed }} as listed on shared.name_number = listed.name_number and listed.is_first

),

compared as (

    select
        *,
        listed_count - their_count as missing,
        word_count - our_count as extra,
        greatest(their_count - bit_count(same_places), 0) as respelled,
        greatest(their_count - bit_count(close_places), 0) as doubtful
    from counted

),

scored as (

    select
        *,
        100 - 6 * (respelled + doubtful + extra) - 8 * lost_ends
        - missing * case when is_person then 4 else 8 end
        - case when missing = 0 or extra = 0 then 0 when their_count > 2 then 4 else 12 end
        - case
            when missing + extra + respelled = 0 then 0
            when name_type = 'weak alias' then 100
            -- The commoner the words that are shared, the more each difference counts.
            else
                greatest(20 - rarity - 4 * greatest(their_count - 2, 0), 0)
                * (missing + extra + respelled + lost_ends)
        end
        - case when name_type = 'weak alias' then 20 else 0 end as match_score
    from compared

)

select
    organization_id,
    plain_name,
    name_number,
    list_name,
    listing_id,
    cast(match_score as integer) as match_score,
    concat_ws(
        '; ',
        concat(
            case when missing = 0 then 'Has all' else concat('Has ', their_count, ' of the ', listed_count, ' words') end,
            ' of the ', replace(name_type, 'primary', 'name')
        ),
        case when respelled > 0 then concat('words spelled differently: ', respelled) end,
        case when extra > 0 then concat('other words: ', extra) end
    ) as match_reason
from scored
where match_score >= 80

{% endmacro %}
