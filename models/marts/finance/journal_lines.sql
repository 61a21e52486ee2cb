-- One row per voucher and account: the two legs of each booking's entries, with your accounts and dimensions,
-- and the lines that imports post.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with entries as (

    {{ unapplied(ref('int_journal_entries')) }}

),

{% set voucher = 'booking_key, organization_id, booking_id, entry_type, posting_date, original_date, currency_code' %}

legs as (

    select
        {{ voucher }},
        account_role,
        coalesce(detail, '') as detail,
        channel_id,
        transaction_id,
        amount,
        foreign_currency_code,
        foreign_amount,
        _load_id
    from entries

    union all

    select
        {{ voucher }},
        contra_role as account_role,
        {{ contra_detail() }} as detail,
        null as channel_id,
        transaction_id,
        cast(-sum(amount) as decimal(18, 4)) as amount,
        null as foreign_currency_code,
        null as foreign_amount,
        _load_id
    from entries
    group by {{ voucher }}, contra_role, {{ contra_detail() }}, transaction_id, _load_id
    having sum(amount) != 0

),

{% set roles %}
    select organization_id, account_role, coalesce(detail, '') as detail from entries
    union
    select organization_id, contra_role, {{ contra_detail() }} from entries
{% endset %}

{% set members %}
    select organization_id, 'offering' as dimension, coalesce(detail, '') as detail from entries where account_role = 'revenue'
    union
    select organization_id, 'channel', coalesce(channel_id, '') from entries where account_role = 'revenue'
{% endset %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

dimensions as (

    {{ best_match(members, ref('dimensions'), 'dimension', 'zaui_id', ['code']) }}

),

imported as (

    {{ unapplied(ref('int_imported_entries')) }}
    union all
    {{ unapplied(ref('int_opening_entries')) }} and {{ has_unapplied_import(['opening-balances']) | lower }}

)

select
    legs.organization_id,
    concat_ws(
        '|', legs.booking_key, loads.package_number, legs.entry_type, legs.original_date, legs.currency_code
    ) as voucher_id,
    legs.posting_date,
    legs.original_date,
    legs.entry_type,
    legs.booking_key,
    legs.booking_id,
    legs.transaction_id,
    legs.account_role,
    legs.detail,
    accounts.account_code,
    accounts.account_name,
    offerings.code as offering_dimension,
    channels.code as channel_dimension,
    legs.currency_code,
    greatest(legs.amount, 0) as debit_amount,
    greatest(-legs.amount, 0) as credit_amount,
    legs.foreign_currency_code,
    legs.foreign_amount,
    legs._load_id,
    null as run_id,
    null as journal_id,
    null as description
from legs
inner join {{ ref('int_loads') }} as loads on legs._load_id = loads.load_id
left join accounts on {{ same('legs', 'accounts', ['account_role', 'detail']) }}
left join dimensions as offerings
    on
        {{ same('legs', 'offerings') }}
        and offerings.dimension = 'offering'
        and offerings.detail = case when legs.account_role = 'revenue' then legs.detail end
left join dimensions as channels
    on
        {{ same('legs', 'channels') }}
        and channels.dimension = 'channel'
        and channels.detail = case when legs.account_role = 'revenue' then coalesce(legs.channel_id, '') end

union all

select
    organization_id,
    voucher_id,
    posting_date,
    original_date,
    entry_type,
    null as booking_key,
    null as booking_id,
    null as transaction_id,
    account_role,
    detail,
    account_code,
    account_name,
    null as offering_dimension,
    null as channel_dimension,
    currency_code,
    greatest(amount, 0) as debit_amount,
    greatest(-amount, 0) as credit_amount,
    null as foreign_currency_code,
    null as foreign_amount,
    _load_id,
    run_id,
    journal_id,
    description
from imported
