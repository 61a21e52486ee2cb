-- Whether the accounts of receivables, deferred revenue, gift certificates and tax hold what the bookings posted.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with ledger as (

    select
        organization_id,
        posting_month,
        account_role,
        sum(home_closing_amount) as amount,
        {{ total('case when not is_from_bookings then home_closing_amount end') }} as difference,
        {{ total('case when not is_from_bookings then home_closing_amount - home_opening_amount end') }} as change
    from {{ ref('roll_forwards') }}
    group by organization_id, posting_month, account_role
    having min(is_converted)

),

-- A difference that an earlier close accepted is not asked about again. Tax is paid by journal, so it may differ.
judged as (

    select
        ledger.*,
        books.home_currency_code,
        ledger.difference != 0 and ledger.account_role != 'tax_payable' and sum(ledger.change) over (
            partition by ledger.organization_id, ledger.account_role, periods.close_id order by ledger.posting_month
        ) != 0 as is_problem
    from ledger
    inner join {{ ref('periods') }} as periods on {{ same('ledger', 'periods', ['posting_month']) }}
    inner join {{ ref('int_books') }} as books on {{ same('ledger', 'books') }}

)

select
    {{ finding(
        "'ties'", 'ledger_against_bookings', "case when is_problem then 'problem' else 'information' end",
        "case when difference = 0 then 'The ledger holds what the bookings posted.'
            when account_role = 'tax_payable' then 'The ledger holds what the bookings posted, and this much from journals or opening balances.'
            else 'The ledger differs from the bookings by this much, from manual journals or opening balances.' end",
        "case when is_problem then 'Correct the booking in Zaui and reverse the journal, or accept the difference.' end",
        'account_role', 'home_currency_code', 'case when difference = 0 then amount else difference end'
    ) }}
from judged as months
