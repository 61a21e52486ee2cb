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

-- A load with older lines than any before it adds the payments from its `first_date` up to `reached_date`.
reaches as (

    select
        *,
        min(first_date) over (
            partition by organization_id order by from_load rows between unbounded preceding and 1 preceding
        ) as reached_date
    from starts

),

-- A night needs only the bookings that it sent again, unless its lines reach further back.
changed as (

    select booking_key from {{ ref('int_booking_versions') }}
    where _load_id > {{ matched_load() }}
    union all
    select versions.booking_key from {{ ref('int_booking_versions') }} as versions
    inner join reaches on {{ same('versions', 'reaches') }}
    where reaches.from_load > {{ matched_load() }} and coalesce(reaches.first_date < reaches.reached_date, true)

),

sent as (

    select * from {{ ref('int_settlement_entries') }}
    where
        {{ has_imported(['bank-statement', 'gateway-settlement', 'gateway-events']) }} and account_role = 'clearing'
        and booking_key in (select changed.booking_key from changed)

),

-- Every version of the bookings that may have a payment within reach of the imported lines.
recent as (

    select * from {{ ref('int_booking_versions') }}
    where booking_key in (
        select sent.booking_key from sent
        where sent.occurred_date is null or sent.occurred_date >= (select min(starts.first_date) from starts)
    )

),

history as (

    {{ sequence_versions('recent') }}

),

dated as (

    select
        history.organization_id,
        history.booking_id,
        history.booking_reference,
        history._next_load_id,
        sent.booking_key,
        sent._load_id,
        sent.transaction_id,
        sent.detail,
        sent.occurred_at,
        sent.currency_code,
        sent.amount,
        sent.foreign_currency_code,
        sent.foreign_amount,
        -- A payment with no time takes the date of the version that first sent it, as it does in the journal.
        coalesce(sent.occurred_date, min(case when sent.occurred_date is null then history.changed_date end) over (
            partition by sent.booking_key, sent.transaction_id order by sent._load_id
        )) as occurred_date
    from sent
    inner join history on sent.booking_key = history.booking_key and sent._load_id = history._load_id

),

-- All of a booking's payments are numbered, however old. Otherwise importing older lines would change their keys.
entries as (

    select
        *,
        row_number() over (
            partition by booking_key, _load_id, transaction_id, case when transaction_id is null then occurred_date end
            order by occurred_at nulls last, amount, detail nulls last, currency_code nulls last
        ) as occurrence
    from dated

),

routes as (

    {{ per_organization(ref('settlement_routes'), ['method'], ['route', 'days_before', 'days_after']) }}

),

versions as (

    select
        {{ item_key('entries.organization_id', 'payment', [
            'entries.booking_id',
            'coalesce(entries.transaction_id, cast(entries.occurred_date as string))',
            'entries.occurrence'
        ]) }} as item_key,
        entries.organization_id,
        entries.booking_id,
        entries.booking_reference,
        entries.transaction_id,
        coalesce(entries.detail, '') as method_name,
        entries.occurred_date,
        entries.occurred_at,
        entries.currency_code,
        entries.amount,
        entries.foreign_currency_code,
        {{ in_minor_units(foreign_amount, 'entries.foreign_currency_code') }} as foreign_amount,
        greatest(entries._load_id, reaches.from_load) as from_load,
        coalesce(entries._next_load_id, {{ forever() }}) as to_load
    from entries
    inner join reaches on {{ same('entries', 'reaches') }} and entries.occurred_date >= reaches.first_date
    where
        coalesce(reaches.first_date < reaches.reached_date, true)
        and coalesce(entries.occurred_date < reaches.reached_date, true)
        and reaches.from_load < coalesce(entries._next_load_id, {{ forever() }})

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
