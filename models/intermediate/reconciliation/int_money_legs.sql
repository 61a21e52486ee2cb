-- The debits and credits that the books should hold for each line, while the line is valid. `amount` is debited to
-- `account_role` and credited to `contra_role`. A matched line and its records each post against
-- `settlement_difference`, so that account is left with only the difference between them.
{{ config(materialized='bridgehead_view') }}

with items as (

    select * from {{ ref('int_settlement_items') }}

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
        matches.record_key,
        {{ common_span(['matches', 'line']) }}
    from {{ ref('int_matches') }} as matches
    inner join items as line on matches.line_key = line.item_key
    where matches.rule_name not in ('held', 'ignored') and {{ overlap(['matches', 'line']) }}

),

{% set columns = [
    'item_key', 'organization_id', 'entry_type', 'item_date', 'account_role', 'detail', 'contra_role', 'currency_code',
    'amount'
] %}

{# Entries that need no match: the model and its filter, then type, date, account, detail, contra account, amount. #}
{% set sources = [
    ('int_gateway_lines', 'true', "'gateway_fee'", 'line_date', "'gateway_fees'", 'gateway', 'gateway_balance',
        'fee_amount'),
    ('int_gateway_lines', "line_type in ('fee', 'dispute', 'other')",
        "case line_type when 'fee' then 'gateway_fee' when 'dispute' then 'dispute' else 'gateway_adjustment' end",
        'line_date', 'posts_to', 'gateway', 'gateway_balance', '-gross_amount'),
    ('int_payouts', 'true', "'payout'", 'payout_date', "'payouts_in_transit'", 'gateway', 'gateway_balance', 'amount'),
    ('int_memos', 'true', "'memo'", 'issue_date', "'airline_memos'", "''", 'bsp_payable', 'amount')
] %}

lines as (

    {{ spans('matched', columns) }}

)

select
    {{ columns | join(', ') }},
    from_load,
    to_load
from lines

union all

select
    matched.item_key,
    matched.organization_id,
    matched.entry_type,
    matched.item_date,
    record.account_role,
    record.detail,
    matched.contra_role,
    record.currency_code,
    -record.amount as amount,
    {{ common_span(['matched', 'record']) }}
from matched
inner join items as record on matched.record_key = record.item_key
where {{ overlap(['matched', 'record']) }}
{% for model_name, condition, entry_type, day, role, detail, contra_role, amount in sources %}
    union all
    select
        item_key,
        organization_id,
        {{ entry_type }} as entry_type,
        {{ day }} as item_date,
        {{ role }} as account_role,
        {{ detail }} as detail,
        '{{ contra_role }}' as contra_role,
        currency_code,
        {{ amount }} as amount,
        from_load,
        to_load
    from {{ ref(model_name) }}
    where {{ condition }}
{% endfor %}
