-- The debits and credits of each match. A line and its records each post against `settlement_difference`, so that
-- account is left with only the difference between them. Where money changed currency, each side is first exchanged
-- into the currency that the customer paid in, and the gain or loss stays in `exchange_difference`.
-- Where several lines settle one record, each posts against its own share of it.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

{% set line = ['item_key', 'organization_id', 'entry_type', 'item_date'] %}
{% set side = line + [
    'account_role', 'detail', 'contra_role', 'currency_code', 'amount', 'rate_date', 'foreign_currency_code',
    'foreign_amount'
] %}

with items as (

    select
        *,
        item_date as rate_date,
        nullif(paid_currency_code, currency_code) as foreign_currency_code,
        case when paid_currency_code != currency_code then paid_amount end as foreign_amount
    from {{ ref('int_settlement_items') }}

),

changed as (

    select items.item_key from items
    where {{ is_changed('items') }}

),

-- The lines whose match has changed, or whose own or record's details have.
changed_lines as (

    select matches.line_key from {{ ref('int_matches') }} as matches
    where
        {{ is_changed('matches') }}
        or matches.line_key in (select changed.item_key from changed)
        or matches.record_key in (select changed.item_key from changed)

),

matched as (

    select
        line.item_key,
        line.organization_id,
        replace(line.item_type, ' ', '_') as entry_type,
        line.item_date,
        line.account_role,
        line.detail,
        case
            when matches.rule_name in ('bank_charges', 'interest') then matches.rule_name
            else 'settlement_difference'
        end as contra_role,
        line.currency_code,
        line.amount,
        line.rate_date,
        line.foreign_currency_code,
        line.foreign_amount,
        line.paid_currency_code,
        matches.record_key,
        matches.share_amount,
        matches.share_paid_amount,
        {{ common_span(['matches', 'line']) }}
    from {{ ref('int_matches') }} as matches
    inner join items as line on matches.line_key = line.item_key
    where
        matches.line_key in (select changed_lines.line_key from changed_lines)
        and matches.rule_name not in ('held', 'ignored', 'booked elsewhere') and {{ overlap(['matches', 'line']) }}

),

records as (

    select
        matched.item_key,
        matched.organization_id,
        matched.entry_type,
        matched.item_date,
        record.account_role,
        record.detail,
        matched.contra_role,
        record.currency_code,
        -coalesce(matched.share_amount, record.amount) as amount,
        record.rate_date,
        record.foreign_currency_code,
        case when record.foreign_amount is not null then -coalesce(matched.share_paid_amount, record.foreign_amount) end
            as foreign_amount,
        {{ common_span(['matched', 'record']) }},
        record.foreign_currency_code = matched.paid_currency_code as is_exchanged,
        matched.paid_currency_code in (record.currency_code, record.paid_currency_code) as is_comparable
    from matched
    inner join items as record on matched.record_key = record.item_key
    where {{ overlap(['matched', 'record']) }}

),

halves as (

    select
        {{ side | join(', ') }},
        from_load,
        to_load,
        foreign_currency_code is not null as is_exchanged
    from ({{ spans('matched', side) }}) as lines
    union all
    select
        {{ side | join(', ') }},
        from_load,
        to_load,
        is_exchanged
    from records

),

-- If a record has no amount in the payer's currency, the whole difference of its match is taken to be exchange.
incomparable as (

    {{ spans('(select * from records where not is_comparable)', ['item_key']) }}

),

exchanges as (

    select
        moved.*,
        case when sides.is_own then moved.currency_code else moved.foreign_currency_code end as exchanged_currency_code,
        case when sides.is_own then moved.amount else -moved.foreign_amount end as exchanged_amount
    from halves as moved
    {{ both_sides('is_own', 'true', 'false') }}
    where moved.is_exchanged

),

exchanged as (

    select
        {{ line | join(', ') }},
        exchanged_currency_code as currency_code,
        exchanged_amount as amount,
        from_load,
        to_load
    from exchanges
    union all
    select
        halves.{{ line | join(', halves.') }},
        case when halves.is_exchanged then halves.foreign_currency_code else halves.currency_code end as currency_code,
        case when halves.is_exchanged then halves.foreign_amount else halves.amount end as amount,
        {{ common_span(['halves', 'incomparable']) }}
    from halves
    inner join incomparable on halves.item_key = incomparable.item_key
    where {{ overlap(['halves', 'incomparable']) }}

)

select
    {{ side | join(', ') }},
    from_load,
    to_load
from halves

union all

select
    {{ line | join(', ') }},
    'settlement_difference' as account_role,
    '' as detail,
    'exchange_difference' as contra_role,
    currency_code,
    amount,
    item_date as rate_date,
    null as foreign_currency_code,
    null as foreign_amount,
    from_load,
    to_load
from exchanged
