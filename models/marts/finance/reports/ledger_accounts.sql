-- One row per account that an organization's chart lists or its `accounts` seed maps, checked against each other.
{% set classes = {
    'asset': [
        'asset', 'assets', 'bank', 'cash', 'current asset', 'current assets', 'fixed asset', 'fixed assets',
        'non-current asset', 'other asset', 'other assets', 'other current asset', 'other current assets',
        'accounts receivable', 'accounts receivable (a/r)', 'inventory', 'prepayment'
    ],
    'liability': [
        'liability', 'liabilities', 'current liability', 'current liabilities', 'non-current liability',
        'long term liability', 'long term liabilities', 'other current liability', 'other current liabilities',
        'accounts payable', 'accounts payable (a/p)', 'credit card', 'vat', 'gst', 'sales tax',
        'unpaid expense claims', 'wages payable', 'historical', 'rounding', 'tracking'
    ],
    'equity': ['equity', 'capital', 'retained earnings'],
    'revenue': ['revenue', 'revenues', 'income', 'sales', 'other income'],
    'expense': [
        'expense', 'expenses', 'cost of sales', 'cost of goods sold', 'direct costs', 'overhead', 'depreciation',
        'other expense'
    ]
} %}

{# The classes that accountants give each role. A role that is not here may have any. #}
{% set fitting = [
    (['receivable', 'clearing', 'on_account', 'tax_payable', 'commission_payable'], ['asset', 'liability']),
    (['deferred_revenue', 'gift_liability'], ['liability']),
    (['revenue'], ['revenue']),
    (['discount', 'commission_expense'], ['revenue', 'expense'])
] %}

with chart as (

    select
        organization_id,
        account_code,
        account_name,
        account_type,
        case
            {% for class, words in classes.items() -%}
                when account_type in {{ listed(words) }} then '{{ class }}'
            {% endfor %}
        end as account_class
    from {{ ref('input_chart_of_accounts') }}

),

mapped as (

    {{ seeded_accounts() }}

),

paired as (

    select
        coalesce(chart.organization_id, mapped.organization_id) as organization_id,
        coalesce(chart.account_code, mapped.account_code) as account_code,
        coalesce(chart.account_name, mapped.account_name) as account_name,
        chart.account_type,
        chart.account_class,
        chart.account_code is not null as is_in_chart,
        case
            {% for names, allowed in fitting -%}
                when
                    mapped.account_role in {{ listed(names) }}
                    and chart.account_class not in {{ listed(allowed) }}
                    then mapped.account_role
            {% endfor %}
        end as contradicted_role
    from chart
    full join mapped on {{ same('chart', 'mapped', ['account_code']) }}

)

select
    organization_id,
    account_code,
    max(account_name) as account_name,
    account_class,
    is_in_chart,
    max(is_in_chart) over (partition by organization_id) as has_chart,
    min(contradicted_role) as contradicted_role,
    max(account_type) as account_type
from paired
where account_code != ''
group by organization_id, account_code, account_class, is_in_chart
