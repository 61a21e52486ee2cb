-- One row per journal line, in its own currency and the home currency, with the revaluations.
-- Spark's `own_load` is a subquery, so its argument names its table. -- noqa: disable=RF03
with revaluations as (

    select
        revalued.*,
        sides.sign
    from {{ ref('int_revaluations') }} as revalued
    {{ both_sides('sign', 1, -1) }}
    where revalued.home_amount != 0

)

select
    {{ posted_columns() }},
    cast(1 as decimal(38, 18)) as exchange_rate,
    amount as home_amount,
    cast(null as string) as account_name
from {{ ref('int_posted_lines') }}
where not is_foreign

union all

select
    {{ posted_columns() }},
    exchange_rate,
    home_amount,
    null as account_name
from {{ ref('int_foreign_lines') }}

union all

select
    organization_id,
    concat_ws('|', balance_key, {{ own_load('revaluations._load_id') }}, 'revaluation', posting_date) as voucher_id,
    posting_date,
    posting_date as original_date,
    'revaluation' as entry_type,
    booking_key,
    booking_id,
    null as transaction_id,
    null as run_id,
    null as journal_id,
    null as description,
    case when sign = 1 then account_role else 'exchange_difference' end as account_role,
    case when sign = 1 then '' when revaluations.account_role = 'gift_liability' then 'realised' else 'unrealised' end
        as detail,
    case when sign = 1 then account_code end as account_code,
    null as channel_id,
    currency_code,
    cast(0 as decimal(18, 4)) as amount,
    null as foreign_currency_code,
    null as foreign_amount,
    home_currency_code,
    _load_id,
    null as exchange_rate,
    cast(sign * home_amount as decimal(18, 4)) as home_amount,
    case when sign = 1 then account_name end as account_name
from revaluations
