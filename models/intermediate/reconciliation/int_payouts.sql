-- One row per payout and span of loads. The amount comes from the payout's own line. If there is no such line,
-- it is the net of the lines that the payout includes, and there is no row until the last of them have been imported.
{{ config(materialized='bridgehead_view') }}

{% set own_id = "coalesce(source_id, split_part(item_key, '|', 4))" %}

with named as (

    select
        *,
        coalesce(payout_id, case when line_type = 'payout' then {{ own_id }} end) as known_id
    from {{ ref('int_gateway_lines') }}

),

lines as (

    select
        *,
        {{ item_key('organization_id', 'payout', ['gateway', 'currency_code', 'known_id']) }} as payout_key
    from named
    where known_id is not null

),

changed as {{ changed_keys('lines', 'payout_key') }},

timed as (

    {{ over_time('changed', 'payout_key') }}

)

select
    payout_key as item_key,
    organization_id,
    gateway,
    known_id as payout_id,
    max(payout_reference) as payout_reference,
    coalesce(max(case when line_type = 'payout' then payout_date end), max(payout_date), max(line_date)) as payout_date,
    currency_code,
    cast(coalesce(max(case when line_type = 'payout' then -gross_amount end), sum(net_amount)) as decimal(18, 4))
        as amount,
    since as from_load,
    till as to_load
from timed
group by payout_key, organization_id, gateway, known_id, currency_code, since, till
having bool_or(line_type = 'payout') or coalesce(not bool_and(has_more), true)
