{# The detail of an entry's other side: commission is owed to the reseller that earned it. #}
{% macro contra_detail() -%}
    coalesce(case when entry_type = 'commission' then detail end, '')
{%- endmacro %}


{# The voucher of a manual journal or of opening balances. #}
{% macro imported_voucher(lines, suffix='null') -%}
    concat_ws(
        '|', {{ lines }}.organization_id, concat('run ', {{ own_run(lines ~ '.run_id') }}), {{ lines }}.journal_id,
        {{ lines }}.entry_type, {{ lines }}.original_date, {{ lines }}.currency_code, {{ suffix }}
    )
{%- endmacro %}


{# The columns of `int_posted_lines` that every later step keeps. #}
{% macro posted_columns() -%}
    organization_id, voucher_id, posting_date, original_date, entry_type, booking_key, booking_id, transaction_id,
    run_id, journal_id, description, account_role, detail, account_code, channel_id, currency_code, amount,
    foreign_currency_code, foreign_amount, home_currency_code, _load_id
{%- endmacro %}


{#
An amount at a rate, in whole minor units of `home_currency_code`. It is rounded to 12 places first, so that an exact
half still rounds up when an inverse rate is slightly too small. An amount that would not fit counts as having no rate.
#}
{% macro at_home(amount, rate) -%}
    case
        when abs({{ amount }}) * cast({{ rate }} as double) < 1e13
            then {{ in_minor_units('cast((%s) * %s as decimal(38, 12))' % (amount, rate), 'home_currency_code') }}
    end
{%- endmacro %}


{# The debit and the credit of a signed amount. Both are null if the amount is. #}
{% macro debit_and_credit(amount, prefix='') -%}
    cast(case when {{ amount }} <= 0 then 0 else {{ amount }} end as decimal(18, 4)) as {{ prefix }}debit_amount,
    cast(case when {{ amount }} >= 0 then 0 else -{{ amount }} end as decimal(18, 4)) as {{ prefix }}credit_amount
{%- endmacro %}
