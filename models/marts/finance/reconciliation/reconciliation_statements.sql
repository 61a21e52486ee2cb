-- One row per bank account or gateway, currency and month: what moved, how much of it is explained, and whether
-- that agrees with the bank's own balance.
{{ config(materialized='bridgehead_view') }}

with moves as (

    select
        organization_id,
        'bank' as account_type,
        account_name,
        currency_code,
        item_date,
        amount,
        match_state
    from {{ ref('reconciliation_items') }}
    where item_type = 'bank line'
    union all
    select
        organization_id,
        'gateway' as account_type,
        account_name,
        currency_code,
        item_date,
        case when is_line then amount else -amount end as amount,
        case when is_line then match_state else 'posted' end as match_state
    from {{ ref('reconciliation_items') }}
    where item_type in ('gateway line', 'payout')
    union all
    select
        organization_id,
        'gateway' as account_type,
        gateway as account_name,
        currency_code,
        line_date as item_date,
        case when line_type in ('charge', 'refund', 'payout') then -fee_amount else net_amount end as amount,
        'posted' as match_state
    from {{ ref('int_gateway_lines') }}
    where to_load = {{ forever() }}

),

{% set account = ['account_type', 'account_name', 'currency_code'] %}
{% set grain = 'organization_id, ' ~ account | join(', ') %}

ordered as (

    {{ stated_balances() }}

),

-- Each account's balance before its first line, worked back from the earliest opening balance that the bank stated.
anchors as (

    select
        ordered.organization_id,
        ordered.{{ account | join(', ordered.') }},
        ordered.opening_amount - coalesce(sum(moves.amount), 0) as amount
    from ordered
    left join moves on {{ same('ordered', 'moves', account) }} and ordered.first_date > moves.item_date
    where ordered.age = 1
    group by ordered.organization_id, ordered.{{ account | join(', ordered.') }}, ordered.opening_amount

),

monthly as (

    select
        moves.organization_id,
        moves.{{ account | join(', moves.') }},
        {{ month_of('moves.item_date') }} as posting_month,
        {{ total('greatest(moves.amount, 0)') }} as in_amount,
        {{ total('greatest(-moves.amount, 0)') }} as out_amount,
        {% for state in ['matched', 'posted', 'ignored', 'open'] -%}
            {{ total("case when moves.match_state = '%s' then moves.amount end" % state) }} as {{ state }}_amount,
        {% endfor -%}
        {{ count_where("moves.match_state = 'open'") }} as open_count,
        max(latest.closing_date) as stated_date,
        max(latest.closing_amount) as stated_amount,
        {{ total('case when moves.item_date > latest.closing_date then moves.amount end') }} as later_amount
    from moves
    left join ordered as latest
        on
            {{ same('moves', 'latest', account) }}
            and latest.posting_month = {{ month_of('moves.item_date') }}
            and latest.recency = 1
    group by moves.organization_id, moves.{{ account | join(', moves.') }}, {{ month_of('moves.item_date') }}

),

balanced as (

    select
        monthly.*,
        anchors.amount is not null as is_anchored,
        coalesce(anchors.amount, 0) + sum(monthly.in_amount - monthly.out_amount) over (
            partition by monthly.organization_id, monthly.{{ account | join(', monthly.') }}
            order by monthly.posting_month
        ) as closing_amount
    from monthly
    left join anchors on {{ same('monthly', 'anchors', account) }}

)

select
    {{ grain }},
    posting_month,
    cast(closing_amount - in_amount + out_amount as decimal(18, 4)) as opening_amount,
    in_amount,
    out_amount,
    cast(closing_amount as decimal(18, 4)) as closing_amount,
    is_anchored,
    matched_amount,
    posted_amount,
    ignored_amount,
    open_amount,
    open_count,
    stated_date,
    stated_amount,
    cast(stated_amount - closing_amount + later_amount as decimal(18, 4)) as difference_amount,
    open_count = 0 and coalesce(stated_amount = closing_amount - later_amount, true) as is_reconciled
from balanced
