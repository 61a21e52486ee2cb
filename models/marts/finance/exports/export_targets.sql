-- One row per organization and accounting system, with its settings side by side.
{{ config(materialized=bridgehead.for_target('table')) }}

with settings as (

    {{ per_organization(ref('export_settings'), key=['target', 'setting'], values=['value'], keep_case=true) }}

),

{% set roles %}
    select organization_id, 'rounding' as account_role, '' as detail from {{ ref('organizations') }}
    union all
    select organization_id, 'split_voucher', '' from {{ ref('organizations') }}
    union all
    select organization_id, 'retained_earnings', '' from {{ ref('organizations') }}
{% endset %}

accounts as (

    {{ best_match(roles, ref('accounts'), 'account_role', 'detail', ['account_code', 'account_name']) }}

),

{% set setting_value = "max(case when setting = '%s' then value end)" %}

pivoted as (

    select
        organization_id,
        target,
        {% for name, column in export_setting_columns().items() %}
            {{ column % (setting_value % name) }} as {{ name }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from settings
    where target in {{ listed(export_target_names()) }}
    group by organization_id, target

)

select
    pivoted.*,
    organizations.currency_code as home_currency_code,
    case when pivoted.target = 'quickbooks' then rounding.account_name else rounding.account_code end
        as rounding_account,
    case when pivoted.target = 'quickbooks' then splitting.account_name else splitting.account_code end
        as split_voucher_account,
    rounding.account_code as rounding_account_code,
    splitting.account_code as split_voucher_account_code,
    case when pivoted.target = 'quickbooks' then retained.account_name else retained.account_code end
        as retained_account,
    retained.account_code as retained_account_code
from pivoted
inner join {{ ref('organizations') }} as organizations on {{ same('pivoted', 'organizations') }}
left join accounts as rounding on {{ same('pivoted', 'rounding') }} and rounding.account_role = 'rounding'
left join accounts as splitting on {{ same('pivoted', 'splitting') }} and splitting.account_role = 'split_voucher'
left join accounts as retained on {{ same('pivoted', 'retained') }} and retained.account_role = 'retained_earnings'
