-- One row per balance that a bank, a gateway or a person has stated for the end of a day. Where the same file lists
-- the lines that lead to it, the row also has the first day of those lines and the balance before them.
{% set account = ['account_name', 'currency_code'] %}

with lines as (

    select
        *,
        {{ bank_account('account_id') }} as account_name
    from {{ ref('input_bank_statement') }}
    where _reversed_load_id is null

),

sent as (

    select
        statements.organization_id,
        {{ bank_account('statements.account_id') }} as account_name,
        statements.currency_code,
        statements._run_id,
        statements._load_id,
        statements._row,
        statements.statement_number,
        least(statements.opening_date + 1, statements.period_start_date, min(lines.entry_date)) as first_date,
        -- OFX has no opening balance, and its closing one is often that of the day of the download. The lines lead
        -- to it only if their period reaches that day.
        coalesce(statements.opening_amount, case
            when statements.closing_date <= coalesce(statements.period_end_date, last_day(max(lines.entry_date)))
                then
                    statements.closing_amount
                    - {{ total('case when lines.entry_date <= statements.closing_date then lines.amount end') }}
        end) as opening_amount,
        greatest(
            statements.closing_date, case when statements.opening_amount is not null then max(lines.entry_date) end
        ) as closing_date,
        statements.closing_amount
    from {{ ref('input_bank_statement_statements') }} as statements
    left join lines on statements._run_id = lines._run_id and statements.statement_number = lines.statement_number
    where statements._reversed_load_id is null and statements.closing_amount is not null
    group by
        statements.organization_id, statements.account_id, statements.currency_code, statements._run_id,
        statements._load_id, statements._row, statements.statement_number, statements.opening_date,
        statements.opening_amount, statements.closing_date, statements.closing_amount, statements.period_start_date,
        statements.period_end_date

),

-- The lines dated after a day take a statement's closing balance back to that day.
stated as (

    select
        days.organization_id,
        days.account_name,
        days.currency_code,
        'statement' as stated_by,
        days.first_date,
        days.opening_amount,
        days.stated_date,
        days.closing_amount - {{ total('lines.amount') }} as stated_amount,
        days._load_id,
        days._row
    from (
        select
            *,
            {{ each_day(
                'case when opening_amount is null then closing_date else least(first_date, closing_date) end',
                'closing_date'
            ) }} as stated_date
        from sent
    ) as days
    left join lines
        on
            days._run_id = lines._run_id
            and days.statement_number = lines.statement_number
            and days.stated_date < lines.entry_date
            and days.closing_date >= lines.entry_date
    where days.stated_date in (days.closing_date, last_day(days.stated_date))
    group by
        days.organization_id, days.account_name, days.currency_code, days.first_date, days.opening_amount,
        days.stated_date, days.closing_amount, days._load_id, days._row

    union all

    select * from {{ ref('int_running_balances') }}

),

every_source as (

    select
        organization_id,
        'bank' as account_type,
        account_name,
        currency_code,
        stated_by,
        case when opening_amount is not null then coalesce(first_date, stated_date + 1) end as first_date,
        opening_amount,
        stated_date,
        stated_amount,
        _load_id,
        _row
    from stated
    union all
    select
        organization_id,
        account_type,
        case when account_type = 'bank' then {{ bank_account('account_id') }} else lower(account_id) end
            as account_name,
        currency_code,
        'person' as stated_by,
        null as first_date,
        null as opening_amount,
        balance_date as stated_date,
        amount as stated_amount,
        _load_id,
        _row
    from {{ ref('input_stated_balances') }}

),

earlier as (

    select distinct
        organization_id,
        account_name,
        currency_code,
        stated_date,
        stated_amount as amount
    from every_source
    where opening_amount != stated_amount

),

later as (

    select distinct
        organization_id,
        account_name,
        currency_code,
        stated_date,
        opening_amount as amount
    from every_source
    where opening_amount != stated_amount

)

-- Statements of one day are put in order by their balances: one follows another if it opens at the other's close.
-- These are joins, because Spark's optimizer fails on `exists` in the select list over a union.
select
    balances.organization_id,
    balances.account_type,
    balances.account_name,
    balances.currency_code,
    balances.stated_by,
    balances.first_date,
    cast(balances.opening_amount as decimal(18, 4)) as opening_amount,
    balances.stated_date,
    cast(balances.stated_amount as decimal(18, 4)) as stated_amount,
    earlier.stated_date is not null as follows_another,
    later.stated_date is not null as is_followed,
    cast(balances._load_id as bigint) * 100000000 + balances._row as place
from every_source as balances
{% for other, own in [('earlier', 'opening'), ('later', 'stated')] %}
    left join {{ other }}
        on
            {{ same('balances', other, account + ['stated_date']) }}
            and balances.{{ own }}_amount = {{ other }}.amount
            and balances.opening_amount is not null
{% endfor %}
