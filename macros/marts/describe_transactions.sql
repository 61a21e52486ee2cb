{#
Transactions with their direction and the amount that they settle, for current bookings and past versions.

The ledger entry gives the direction, and the amount only the size. A transaction settles its booking
when it is completed and its method is not a promise to pay later.

The transactions that settle are rounded together, in order of time, so a later one never changes an earlier one.
One that is converted into the booking's currency settles whole minor units, and the rest is `rounded_off_amount`.
#}
{% macro describe_transactions(transactions, bookings, matching='true') %}

with mapped as (

    select
        transactions.*,
        bookings._load_id as booking_load_id,
        bookings.booking_key,
        bookings.known_currency_code as booking_currency_code,
        coalesce(transactions.currency_code, bookings.known_currency_code) as own_currency_code,
        {{ local_date('transactions.occurred_at', 'bookings.time_zone') }} as occurred_date,
        statuses.meaning as status_meaning,
        methods.method_type,
        case entries.direction when 'in' then 1 when 'out' then -1 end as direction,
        row_number() over (
            partition by bookings._load_id, bookings.booking_key, transactions.transaction_id
            order by transactions._row
        ) as occurrence
    from {{ transactions }} as transactions
    inner join {{ bookings }} as bookings
        on {{ same('transactions', 'bookings', ['booking_id']) }} and {{ matching }}
    left join {{ ref('int_statuses') }} as statuses
        on
            {{ same('transactions', 'statuses') }}
            and statuses.applies_to = 'transaction'
            and statuses.status = {{ seed_word('transactions.transaction_status') }}
    left join {{ ref('int_payment_methods') }} as methods
        on
            {{ same('transactions', 'methods') }}
            and methods.method = {{ seed_word('transactions.transaction_method_name') }}
    left join {{ ref('int_ledger_entries') }} as entries
        on
            {{ same('transactions', 'entries') }}
            and entries.ledger_entry = {{ seed_word('transactions.ledger_entry') }}

),

signed as (

    select
        *,
        -- With no direction, the amount is rounded with the sign that Zaui gave it.
        coalesce(direction * abs(amount), amount) as exact_amount,
        coalesce(status_meaning, '') != 'completed' or coalesce(method_type, '') = 'pay_later' as settles_nothing,
        (own_currency_code is distinct from booking_currency_code)
        and processed_currency_code = booking_currency_code
        and abs(processed_amount) < 10000000000000 as is_converted
    from mapped

),

rounded as (

    select
        *,
        {{ rounded_in_order(
            'exact_amount',
            among='booking_load_id, booking_key, own_currency_code, settles_nothing, direction is null',
            order='occurred_at nulls last, transaction_id nulls last, exact_amount nulls last, _row'
        ) }} as rounded_amount
    from signed

)

select
    *,
    {{ make_key(['organization_id', 'booking_id', 'transaction_id', 'occurrence']) }} as transaction_key,
    case when amount < 0 then -abs(rounded_amount) else abs(rounded_amount) end as sent_amount,
    case when direction is not null then rounded_amount end as signed_amount,
    cast(
        case
            when settles_nothing then 0
            when own_currency_code is not distinct from booking_currency_code then direction * abs(rounded_amount)
            when is_converted then direction * {{ in_minor_units('abs(processed_amount)', 'booking_currency_code') }}
        end as decimal(18, 4)
    ) as settled_amount,
    cast(
        case
            when is_converted and not settles_nothing
                then nullif(direction * {{ widened('abs(processed_amount)') }} - settled_amount, 0)
        end as decimal(18, 6)
    ) as rounded_off_amount,
    case
        when status_meaning = 'completed' and direction = 1 then abs(reseller_rate_amount)
        when status_meaning = 'completed' and direction = -1 then -abs(reseller_rate_amount)
    end as signed_commission_amount
from rounded

{% endmacro %}
