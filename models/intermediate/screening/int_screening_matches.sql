-- One row per possible match between a customer's or supplier's name and a listed entry.
-- After a watchlist changes, everyone is screened. Otherwise only newly loaded customers and suppliers are.
{{ config(
    materialized=bridgehead.for_target('incremental'),
    incremental_strategy='replace_by_key',
    unique_key=['organization_id', 'customer_id'],
    tags=['imports']
) }}
{{ replace_screened_parties() }}

{% set listed = ref('int_listed_words') %}

{% set query %}

with parties as ({{ parties_to_screen() }}),

folded as (

    select
        *,
        {{ folded_name('screened_name') }} as folded_name
    from parties
    where {{ has_imported(['watchlist']) }}

),

named as (

    select
        *,
        {{ plain_name('folded_name') }} as plain_name
    from folded

),

shared as ({{ shared_words('named', listed) }}),

ranked as (

    select
        named.*,
        scored.name_number,
        scored.match_score,
        scored.match_reason,
        row_number() over (
            partition by
                named.organization_id, named.customer_id, named.supplier_id, named.folded_name,
                scored.list_name, scored.listing_id
            order by scored.match_score desc, scored.name_number asc, named.screened_name asc
        ) as preference
    from named
    inner join ({{ scored_names('shared', listed) }}) as scored on {{ same('named', 'scored', ['plain_name']) }}

)

select
    organization_id,
    customer_id,
    supplier_id,
    screened_name,
    folded_name,
    name_number,
    match_score,
    match_reason
from ranked
where preference = 1

{% endset %}

{{ only_if(last_import(['watchlist']), query) }}
