-- One row per journal line in its own currency: the two legs of each booking's entries, and the lines of imports.
-- Opening balances hold everything up to their day. So a bank or gateway line of those days posts nothing, and any
-- other change that is made afterwards but dated in them posts the day after.
{% set voucher = 'organization_id, booking_key, booking_id, entry_type, posting_date, original_date, currency_code' %}
{% set is_foreign = 'not coalesce(lines.currency_code = books.home_currency_code, false)' %}

with legs as (

    select
        {{ voucher }},
        transaction_id,
        account_role,
        coalesce(detail, '') as detail,
        channel_id,
        amount,
        foreign_currency_code,
        foreign_amount,
        _load_id
    from {{ ref('int_journal_entries') }}

    union all

    select
        {{ voucher }},
        transaction_id,
        contra_role as account_role,
        {{ contra_detail() }} as detail,
        null as channel_id,
        cast(-sum(amount) as decimal(18, 4)) as amount,
        null as foreign_currency_code,
        null as foreign_amount,
        _load_id
    from {{ ref('int_journal_entries') }}
    group by {{ voucher }}, transaction_id, contra_role, {{ contra_detail() }}, _load_id
    having sum(amount) != 0

)

select
    lines.organization_id,
    concat_ws(
        '|', lines.booking_key, loads.package_number, lines.entry_type, lines.original_date, lines.currency_code
    ) as voucher_id,
    greatest(lines.posting_date, case
        when lines._load_id > books.opening_load_id and loads.first_date > books.cutover_date
            then books.cutover_date + 1
    end) as posting_date,
    lines.original_date,
    lines.entry_type,
    lines.booking_key,
    lines.booking_id,
    lines.transaction_id,
    cast(null as integer) as run_id,
    cast(null as string) as journal_id,
    cast(null as string) as description,
    lines.account_role,
    lines.detail,
    cast(null as string) as account_code,
    lines.channel_id,
    lines.currency_code,
    lines.amount,
    lines.foreign_currency_code,
    lines.foreign_amount,
    books.home_currency_code,
    lines._load_id,
    cast(null as date) as rate_date,
    {{ is_foreign }} as is_foreign
from legs as lines
inner join {{ ref('int_loads') }} as loads on lines._load_id = loads.load_id
inner join {{ ref('int_books') }} as books on {{ same('lines', 'books') }}

union all

select
    lines.organization_id,
    lines.voucher_id,
    greatest(lines.posting_date, case when lines._load_id > books.opening_load_id then books.cutover_date + 1 end)
        as posting_date,
    lines.original_date,
    lines.entry_type,
    null as booking_key,
    null as booking_id,
    null as transaction_id,
    lines.run_id,
    lines.journal_id,
    lines.description,
    lines.account_role,
    lines.detail,
    lines.account_code,
    null as channel_id,
    lines.currency_code,
    lines.amount,
    lines.foreign_currency_code,
    lines.foreign_amount,
    books.home_currency_code,
    lines._load_id,
    lines.rate_date,
    {{ is_foreign }} as is_foreign
from {{ ref('int_imported_entries') }} as lines
inner join {{ ref('int_books') }} as books on {{ same('lines', 'books') }}
where
    case lines.entry_type
        when 'opening' then lines._load_id = books.opening_load_id
        when 'manual' then true
        else coalesce(lines.original_date > books.cutover_date, true)
    end
