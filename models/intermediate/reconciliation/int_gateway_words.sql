-- One row per organization, word list and word of the `gateway_words` seed.
{{ config(materialized='bridgehead_view') }}

{% set spelled_alike %}
    (
        select organization_id, word_list, {{ gateway_word(trimmed('word')) }} as word, meaning
        from {{ ref('gateway_words') }}
    )
{% endset %}

{{ per_organization(spelled_alike, key=['word_list', 'word'], values=['meaning']) }}
