-- One row per booking and difference or unmapped word, and one per mapped account that does not fit the chart.
with parked as (

    select
        organization_id,
        booking_key,
        booking_id,
        case account_role
            when 'unallocated_sales' then 'lines do not add up to the total'
            when 'tax_payable' then 'tax rows do not add up to the tax'
            else 'transactions do not explain the balance'
        end as problem,
        account_code as found_value,
        currency_code,
        {{ total('debit_amount - credit_amount') }} as amount
    from {{ ref('journal_lines') }}
    where
        account_role in ('unallocated_sales', 'unexplained_balance')
        or (account_role = 'tax_payable' and detail = '(unitemized)')
    group by organization_id, booking_key, booking_id, account_role, account_code, currency_code

)

select * from parked
where amount != 0

union all

select
    organization_id,
    booking_key,
    booking_id,
    'unmapped ' || replace(check_name, '_', ' ') as problem,
    coalesce(found_value, '(empty)') as found_value,
    currency_code,
    cast(stated_amount as decimal(18, 4)) as amount
from {{ ref('data_quality') }}
where category = 'unmapped' and not is_historical

union all

select
    organization_id,
    null as booking_key,
    null as booking_id,
    case
        when is_in_chart
            then concat('the ', contradicted_role, ' role is mapped to an account of class ', account_class)
        else 'a mapped account is not in the chart of accounts'
    end as problem,
    account_code as found_value,
    null as currency_code,
    null as amount
from {{ ref('ledger_accounts') }}
where has_chart and (not is_in_chart or contradicted_role is not null)
