-- One row per payout and span of loads. The amount comes from the payout's own lines. If there are none,
-- it is the net of the lines that the payout includes, and there is no row until the last of them have been imported.
{{ config(materialized='bridgehead_view') }}

{% set line_id = "split_part(item_key, '|', 4)" %}

with named as (

    select
        *,
        coalesce(payout_id, case when line_type = 'payout' then coalesce(source_id, {{ line_id }}) end) as known_id
    from {{ ref('int_gateway_lines') }}

),

lines as (

    select
        *,
        {{ item_key('organization_id', 'payout', ['gateway', 'currency_code', 'known_id']) }} as payout_key,
        case when line_type = 'payout' then -gross_amount end as paid_amount,
        {{ line_id }} = known_id as has_payouts_id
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
    cast(case
        -- A Stripe payout that names no balance transaction is imported under its own ID, and again from a report.
        when sum(case when has_payouts_id then paid_amount end) = sum(case when not has_payouts_id then paid_amount end)
            then sum(case when has_payouts_id then paid_amount end)
        else coalesce(sum(paid_amount), sum(net_amount))
    end as decimal(18, 4)) as amount,
    since as from_load,
    till as to_load
from timed
group by payout_key, organization_id, gateway, known_id, currency_code, since, till
having bool_or(line_type = 'payout') or coalesce(not bool_and(has_more), true)
