-- The journal summed over bookings, which makes it small enough for reports and exports to read in full.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}
{{ rewind_for_changed_rates() }}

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
    _load_id,
    restated_date,
    home_currency_code,
    {{ total('home_debit_amount') }} as home_debit_amount,
    {{ total('home_credit_amount') }} as home_credit_amount,
    {{ total(in_minor_units('home_debit_amount - home_credit_amount', 'home_currency_code')) }} as home_rounded_amount,
    {{ count_where('home_debit_amount is null') }} as unconverted_count
from lines
group by {{ grain }}, _load_id, restated_date, home_currency_code
