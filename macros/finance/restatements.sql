{#
What today's rules would post in frozen months (`ruled`), less what is frozen (`frozen`), dated on the first open day.
Once that day's month is frozen too, the restatement is among the frozen lines, and so it is not made again.
A restatement keeps the load of what it restates, so that each load can be applied by itself.
#}
{% macro restatements(ruled, frozen) %}

{% set voucher = 'organization_id, frozen_through, restated_voucher_id, restated_date, _load_id' %}
{% set line %}
    original_date, entry_type, booking_key, booking_id, transaction_id, run_id, journal_id, account_role, detail,
    account_code, offering_dimension, channel_dimension, currency_code, home_currency_code
{% endset %}

with sides as (

    select
        organization_id,
        frozen_through,
        voucher_id as restated_voucher_id,
        posting_date as restated_date,
        _load_id,
        {{ line }},
        description,
        account_name,
        exchange_rate,
        amount,
        home_amount,
        true as is_ruled
    from {{ ruled }}
    where posting_date <= frozen_through

    union all

    select
        organization_id,
        frozen_through,
        case
            when restated_date is null then voucher_id
            else left(voucher_id, length(voucher_id) - length('|restated YYYY-MM-DD'))
        end as restated_voucher_id,
        coalesce(restated_date, posting_date) as restated_date,
        _load_id,
        {{ line }},
        description,
        account_name,
        exchange_rate,
        -amount as amount,
        -home_amount as home_amount,
        false as is_ruled
    from {{ frozen }}

),

differences as (

    select
        {{ voucher }},
        {{ line }},
        max(description) as description,
        coalesce(max(case when is_ruled then account_name end), max(account_name)) as account_name,
        coalesce(max(case when is_ruled then exchange_rate end), max(exchange_rate)) as exchange_rate,
        {{ total('amount') }} as amount,
        {{ total('home_amount') }} as home_amount,
        max(is_ruled and sides.home_amount is null) as lacks_rate
    from sides
    group by {{ voucher }}, {{ line }}
    having sum(sides.amount) != 0 or coalesce(sum(sides.home_amount), 0) != 0 or max(is_ruled and sides.home_amount is null)

),

-- While a voucher lacks a rate, its frozen home amounts stand.
judged as (

    select
        *,
        max(lacks_rate) over (partition by {{ voucher }}) as is_unconverted
    from differences

)

select
    organization_id,
    concat(restated_voucher_id, '|restated ', frozen_through + 1) as voucher_id,
    frozen_through + 1 as posting_date,
    restated_date,
    _load_id,
    {{ line }},
    description,
    account_name,
    case when amount != 0 and not is_unconverted then exchange_rate end as exchange_rate,
    amount,
    case when not is_unconverted then home_amount end as home_amount,
    cast(null as string) as foreign_currency_code,
    cast(null as decimal(38, 18)) as foreign_amount
from judged
where amount != 0 or not is_unconverted

{% endmacro %}


{# One row per organization that has a frozen month, with its last frozen day. #}
{% macro last_frozen_days() -%}
    select
        organization_id,
        max(frozen_through) as frozen_through
    from {{ ref('int_frozen_closes') }}
    group by organization_id
{%- endmacro %}


{# Whether any close has stored its lines, as a SQL literal. #}
{% macro may_have_frozen_lines() -%}
    {%- set query = 'select 1 from ' ~ source('ops', 'frozen_closes') ~ ' limit 1' -%}
    {{ 'false' if execute and model.resource_type != 'unit_test' and not run_query(query) | length else 'true' }}
{%- endmacro %}


{#
The rows of `journal_summary` that meet `condition`, summed over accounts, for reports that show debits and credits
apart. A restatement takes an amount out of one account and puts it into another, so each restated day shows only its net.
#}
{% macro with_restatements_netted(condition) %}

{% set grain = 'organization_id, currency_code, posting_date, restated_date, account_role, detail' %}
{% set moved = 'case when restated_date is null then 0 else least(sum(summary.debit_amount), sum(summary.credit_amount)) end' %}

select
    {{ grain }},
    sum(summary.debit_amount) - {{ moved }} as debit_amount,
    sum(summary.credit_amount) - {{ moved }} as credit_amount,
    sum(summary.home_debit_amount) as home_debit_amount,
    sum(summary.home_credit_amount) as home_credit_amount,
    sum(summary.unconverted_count) as unconverted_count
from {{ ref('journal_summary') }} as summary
where {{ condition }}
group by {{ grain }}

{% endmacro %}
