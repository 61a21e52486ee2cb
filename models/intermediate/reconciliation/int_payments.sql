-- Zaui's payments and refunds that move money. A payment is included only from the load that first imports a bank or
-- gateway line dated no more than 60 days after it, so that older payments cost nothing.
{{ config(materialized='bridgehead_view') }}

{% set reach = 60 %}
{% set foreign_amount = 'case when abs(entries.foreign_amount) < 1000000000000 then entries.foreign_amount end' %}

with starts as (

    select
        organization_id,
        from_load,
        min(line_date) - {{ reach }} as first_date
    from (
        select
            organization_id,
            from_load,
            entry_date as line_date
        from {{ ref('int_bank_lines') }}
        union all
        select
            organization_id,
            from_load,
            line_date
        from {{ ref('int_gateway_lines') }}
    ) as lines
    group by organization_id, from_load

),

sent as (

    select * from {{ ref('int_settlement_entries') }}
    where {{ has_imported(['bank-statement', 'gateway-settlement', 'gateway-events']) }} and account_role = 'clearing'

),

{% set payment = 'booking_key, _load_id, transaction_id, detail, occurred_at, currency_code, amount' %}

cleared as (

    select
        {{ payment }},
        foreign_currency_code,
        foreign_amount,
        occurred_date
    from sent
    where occurred_date is not null

    union all

    -- A payment with no time takes the day of the version that first brought it, as it does in the journal.
    select
        {{ payment }},
        foreign_currency_code,
        foreign_amount,
        min(changed_date) over (partition by booking_key, transaction_id order by _load_id) as occurred_date
    from (
        select
            sent.*,
            history.changed_date
        from sent
        inner join {{ ref('booking_history') }} as history
            on sent.booking_key = history.booking_key and sent._load_id = history._version_load_id
        where sent.occurred_date is null
    ) as undated

),

-- All of a booking's payments are numbered, however old. Otherwise importing older lines would change their keys.
entries as (

    select
        *,
        row_number() over (
            partition by booking_key, _load_id, transaction_id, case when transaction_id is null then occurred_date end
            order by occurred_at nulls last, amount, detail nulls last, currency_code nulls last
        ) as occurrence
    from cleared
    where booking_key in (
        select recent.booking_key from cleared as recent
        where recent.occurred_date >= (select min(starts.first_date) from starts)
    )

),

-- A load with older lines than any before it adds the payments from its `first_date` up to `reached_date`.
reaches as (

    select
        *,
        min(first_date) over (
            partition by organization_id order by from_load rows between unbounded preceding and 1 preceding
        ) as reached_date
    from starts

),

routes as (

    {{ per_organization(ref('settlement_routes'), ['method'], ['route', 'days_before', 'days_after']) }}

),

versions as (

    select
        {{ item_key('history.organization_id', 'payment', [
            'history.booking_id',
            'coalesce(entries.transaction_id, cast(entries.occurred_date as string))',
            'entries.occurrence'
        ]) }} as item_key,
        history.organization_id,
        history.booking_id,
        bookings.booking_reference,
        entries.transaction_id,
        coalesce(entries.detail, '') as method_name,
        entries.occurred_date,
        entries.occurred_at,
        entries.currency_code,
        entries.amount,
        entries.foreign_currency_code,
        {{ in_minor_units(foreign_amount, 'entries.foreign_currency_code') }} as foreign_amount,
        greatest(entries._load_id, reaches.from_load) as from_load,
        coalesce(history._next_load_id, {{ forever() }}) as to_load
    from entries
    inner join {{ ref('booking_history') }} as history
        on entries.booking_key = history.booking_key and entries._load_id = history._version_load_id
    inner join {{ ref('int_booking_versions') }} as bookings
        on entries.booking_key = bookings.booking_key and entries._load_id = bookings._load_id
    inner join reaches on {{ same('history', 'reaches') }} and entries.occurred_date >= reaches.first_date
    where
        coalesce(reaches.first_date < reaches.reached_date, true)
        and coalesce(entries.occurred_date < reaches.reached_date, true)
        and reaches.from_load < coalesce(history._next_load_id, {{ forever() }})

),

payments as (

    {{ spans('versions', [
        'item_key', 'organization_id', 'booking_id', 'booking_reference', 'transaction_id', 'method_name',
        'occurred_date', 'occurred_at', 'currency_code', 'amount', 'foreign_currency_code', 'foreign_amount'
    ]) }}

)

select
    payments.*,
    coalesce(own.route, rest.route, 'none') as route,
    least(coalesce(try_cast(coalesce(own.days_before, rest.days_before) as integer), 0), {{ reach }}) as days_before,
    least(coalesce(try_cast(coalesce(own.days_after, rest.days_after) as integer), 0), {{ reach }}) as days_after
from payments
left join routes as own
    on {{ same('payments', 'own') }} and lower({{ trimmed('payments.method_name') }}) = own.method
left join routes as rest on {{ same('payments', 'rest') }} and rest.method = '*'
