-- One row per bank account or gateway, currency and day on which it moved. What moved on or before the cutover is
-- in the opening balances, so it counts as booked elsewhere.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), schema='intermediate', contract={'enforced': false}) }}

with moves as (

    select
        organization_id,
        case when item_type = 'bank line' then 'bank' else 'gateway' end as account_type,
        account_name,
        currency_code,
        item_date,
        -- A line in suspense has no route. It counts as open, but its amount is posted, in the branch below.
        case when route is null then 0 when is_line then amount else -amount end as amount,
        case when is_line then match_state else 'posted' end as match_state
    from {{ ref('reconciliation_items') }}
    where item_type in ('bank line', 'gateway line', 'payout')
    union all
    select
        organization_id,
        'gateway' as account_type,
        gateway as account_name,
        currency_code,
        line_date as item_date,
        case when posts_to is null then -fee_amount else net_amount end as amount,
        'posted' as match_state
    from {{ ref('int_gateway_lines') }}
    where to_load = {{ forever() }}

),

judged as (

    select
        moves.*,
        case when moves.item_date <= books.cutover_date then 'ignored' else moves.match_state end as book_state
    from moves
    left join {{ ref('int_books') }} as books on {{ same('moves', 'books') }}

)

select
    organization_id,
    account_type,
    account_name,
    currency_code,
    item_date,
    {{ total('amount') }} as amount,
    {{ total('greatest(amount, 0)') }} as in_amount,
    {% for state in ['matched', 'posted', 'ignored', 'open'] -%}
        {{ total("case when book_state = '%s' then amount end" % state) }} as {{ state }}_amount,
    {% endfor -%}
    {{ count_where("book_state = 'open'") }} as open_count
from judged
group by organization_id, account_type, account_name, currency_code, item_date
