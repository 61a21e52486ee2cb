-- The journal lines in other currencies, with their amounts in the home currency. Money takes the rate of the day on
-- which it moves, unless its converted amount is stated. Everything else on a booking keeps the rate of its sale.
-- One more line balances each voucher in the home currency.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ rewind_for_changed_rates() }}

{% set columns = posted_columns() %}
{% set is_money %}
    (
        entry_type = 'commission' or account_role in ('clearing', 'on_account')
        or (entry_type = 'payment' and account_role = 'unexplained_balance')
    )
{% endset %}
{% set voucher = 'organization_id, voucher_id, posting_date, _load_id' %}

with added as (

    {{ unapplied(ref('int_posted_lines')) }} and is_foreign

),

-- A booking's earlier lines say on which day it was sold and paid, and what its accounts hold so far.
lines as (

    select
        {{ columns }},
        rate_date as own_rate_date
    from added
    {% if applied_load() %}
        union all
        select
            {{ columns }},
            null as own_rate_date
        from {{ this }}
        where _load_id <= {{ applied_load() }} and amount != 0 and booking_key in (select added.booking_key from added)
    {% endif %}

),

dated as (

    select
        *,
        case when {{ is_money }} then transaction_id end as money_id,
        case
            when booking_key is null then own_rate_date
            when {{ is_money }} and transaction_id is null then original_date
            when {{ is_money }}
                then first_value(original_date) over (
                    partition by booking_key, currency_code, entry_type, transaction_id order by _load_id, original_date
                )
            else first_value(original_date) over (
                partition by booking_key, currency_code order by _load_id, entry_type != 'sale', original_date
            )
        end as rate_date
    from lines

),

-- Each account's running balance is converted and rounded, and a line is the step from one rounded balance to the
-- next. So an account that comes to nothing in its own currency comes to nothing at home.
running as (

    select
        dated.*,
        rates.rate,
        coalesce(dated.foreign_currency_code = dated.home_currency_code and abs(dated.foreign_amount) < 1e13, false)
            as is_stated,
        sum(dated.amount) over (
            partition by
                coalesce(dated.booking_key, dated.voucher_id), dated.currency_code, dated.account_role, dated.detail,
                dated.channel_id, dated.money_id, dated.rate_date, dated.foreign_currency_code
            order by
                dated._load_id, dated.posting_date, dated.original_date, dated.entry_type,
                dated.transaction_id nulls last, abs(dated.amount), dated.amount, dated.description nulls last
            rows unbounded preceding
        ) as balance
    from dated
    left join {{ ref('int_home_rates') }} as rates
        on {{ same('dated', 'rates', ['currency_code']) }} and dated.rate_date = rates.date_day

),

converted as (

    select
        *,
        case
            when is_stated then {{ in_minor_units('foreign_amount', 'home_currency_code') }}
            else {{ at_home('balance', 'rate') }} - {{ at_home('balance - amount', 'rate') }}
        end as own_home_amount
    from running
    where _load_id > {{ applied_load() }}

),

-- A voucher that lacks one rate has no home amounts at all, so that the others still balance.
valued as (

    select
        *,
        case
            when count(*) over (partition by {{ voucher }}) = count(own_home_amount) over (partition by {{ voucher }})
                then cast(own_home_amount as decimal(18, 4))
        end as home_amount,
        case when own_home_amount is null then rate_date end as lacking_date
    from converted

)

select
    {{ columns }},
    rate_date,
    case when not is_stated and home_amount is not null then rate end as exchange_rate,
    home_amount,
    coalesce(lacking_date, min(lacking_date) over (partition by {{ voucher }})) as missing_rate_date
from valued

union all

select
    organization_id,
    voucher_id,
    posting_date,
    original_date,
    entry_type,
    booking_key,
    booking_id,
    null as transaction_id,
    run_id,
    journal_id,
    null as description,
    {% set has_one_rate = 'min(rate) = max(rate) and not max(is_stated)' %}
    case when {{ has_one_rate }} then 'rounding' else 'exchange_difference' end as account_role,
    case when {{ has_one_rate }} then '' else 'realised' end as detail,
    null as account_code,
    null as channel_id,
    currency_code,
    cast(0 as decimal(18, 4)) as amount,
    null as foreign_currency_code,
    null as foreign_amount,
    home_currency_code,
    _load_id,
    null as rate_date,
    null as exchange_rate,
    {{ total('-home_amount') }} as home_amount,
    null as missing_rate_date
from valued
group by
    {{ voucher }}, original_date, entry_type, booking_key, booking_id, run_id, journal_id, currency_code,
    home_currency_code
having sum(valued.home_amount) != 0
