{#
The `columns` of each of the `pairs` whose line has the gateway's name, or words that the `bank_words` seed gives for
the record's method, route or gateway. A pair has the line's `narrative`, and the record's `organization_id`,
`item_type`, `route` and `detail`.
#}
{% macro with_usual_words(pairs, columns) -%}
    select distinct pairs.{{ columns | join(', pairs.') }}
    from (
        select
            *,
            item_type = 'payment' as is_payment,
            {{ spaced_words('detail') }} as record_name,
            {{ spaced_words('narrative') }} as line_words,
            {#- Slip numbers and the bank's own references say nothing about who paid. #}
            {{ spaced_words(replace_all('narrative', '[A-Za-z]*[0-9][A-Za-z0-9]*', ' ')) }} as plain_words
        from {{ pairs }} as pairs
    ) as pairs
    left join (
        select
            organization_id,
            applies_to,
            {{ spaced_words('name') }} as record_name,
            {{ spaced_words('words') }} as phrase,
            placement
        from ({{ per_organization(ref('bank_words'), ['applies_to', 'name', 'words'], ['placement']) }}) as seeded
    ) as words
        on
            {{ same('pairs', 'words') }}
            and trim(words.phrase) != ''
            and case words.applies_to
                when 'gateway' then not pairs.is_payment and contains(pairs.record_name, words.record_name)
                when 'method' then pairs.is_payment and pairs.record_name = words.record_name
                when 'route' then pairs.is_payment and pairs.route = trim(words.record_name)
            end
            and case words.placement
                when 'anywhere' then contains(pairs.line_words, words.phrase)
                when 'alone' then pairs.plain_words = words.phrase
            end
    where words.phrase is not null or (not pairs.is_payment and contains(pairs.line_words, pairs.record_name))
{%- endmacro %}


{# Whether a word is a reference of six characters or more with one of them wrong, missing or added, or two swapped. #}
{% macro is_mistyped(word, reference) -%}
    (
        length({{ reference }}) >= 6 and case levenshtein({{ word }}, {{ reference }})
            when 1 then true
            {#- Of the ways to be two steps apart, a swap is the one that keeps the same characters. #}
            when 2 then length({{ word }}) = length({{ reference }})
                and array_sort({{ characters(word) }}) = array_sort({{ characters(reference) }})
            else false
        end
    )
{%- endmacro %}


{% macro characters(text) -%}
    regexp_extract_all({{ text }}, '.', 0)
{%- endmacro %}
