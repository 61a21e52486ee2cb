-- The debits and credits that the books should hold for each line, while the line is valid. `amount` is debited to
-- `account_role` and credited to `contra_role`.
{{ config(materialized='bridgehead_view') }}

{# Entries that need no match: the model and its filter, then type, date, account, detail, contra account, amount. #}
{% set sources = [
    ('int_gateway_lines', 'true', "'gateway_fee'", 'line_date', "'gateway_fees'", 'gateway', 'gateway_balance',
        'fee_amount'),
    ('int_gateway_lines', "posts_to != 'exchange_difference'",
        "case line_type when 'fee' then 'gateway_fee' when 'dispute' then 'dispute' else 'gateway_adjustment' end",
        'line_date', 'posts_to', 'gateway', 'gateway_balance', '-gross_amount'),
    ('int_gateway_lines', "posts_to = 'exchange_difference'", "'gateway_adjustment'", 'line_date', "'gateway_balance'",
        'gateway', 'exchange_difference', 'gross_amount'),
    ('int_payouts', 'true', "'payout'", 'payout_date', "'payouts_in_transit'", 'gateway', 'gateway_balance', 'amount'),
    ('int_memos', 'true', "'memo'", 'issue_date', "'airline_memos'", "''", 'bsp_payable', 'amount')
] %}

select
    item_key,
    organization_id,
    entry_type,
    item_date,
    account_role,
    detail,
    contra_role,
    currency_code,
    amount,
    rate_date,
    foreign_currency_code,
    foreign_amount,
    from_load,
    to_load
from {{ ref('int_match_legs') }}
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
        {{ day }} as rate_date,
        null as foreign_currency_code,
        null as foreign_amount,
        from_load,
        to_load
    from {{ ref(model_name) }}
    where {{ condition }}
{% endfor %}
