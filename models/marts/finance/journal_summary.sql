-- The journal summed over bookings, which makes it small enough for reports and exports to read in full.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

{% set grain %}
    organization_id, posting_date, entry_type, account_role, detail, account_code, account_name,
    offering_dimension, channel_dimension, currency_code
{% endset %}

with lines as (

    {{ unapplied(ref('journal_lines')) }}

)

select
    {{ grain }},
    {{ total('debit_amount') }} as debit_amount,
    {{ total('credit_amount') }} as credit_amount,
    {{ total(in_minor_units('debit_amount - credit_amount', 'currency_code')) }} as rounded_amount,
    _load_id
from lines
group by {{ grain }}, _load_id
