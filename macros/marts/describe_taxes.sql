{#
One row per booking and tax name, for current bookings and past versions. Zaui may send a name twice; both rows count.
A cancelled booking's names share the tax that it earns.

Rows are rounded in order of name, so each name's total is the same however Zaui splits or sorts them.
#}
{% macro describe_taxes(taxes, bookings, matching='true') %}

{% set columns %}
    booking_load_id, booking_key, organization_id, booking_id, booked_date, currency_code, booking_currency_code,
    is_booking_cancelled, booking_tax_amount, tax_name
{% endset %}

with rounded as (

    select
        bookings._load_id as booking_load_id,
        bookings.booking_key,
        bookings.organization_id,
        bookings.booking_id,
        bookings.booked_date,
        bookings.currency_code,
        bookings.known_currency_code as booking_currency_code,
        bookings.is_cancelled as is_booking_cancelled,
        coalesce(bookings.tax_amount, 0) as booking_tax_amount,
        taxes.tax_name,
        taxes.last_date_modified_at,
        {{ rounded_in_order(
            'taxes.amount', among='bookings._load_id, bookings.booking_key', order='taxes.tax_name nulls last, taxes._row'
        ) }} as amount
    from {{ taxes }} as taxes
    inner join {{ bookings }} as bookings on {{ same('taxes', 'bookings', ['booking_id']) }} and {{ matching }}

),

named as (

    select {{ columns }}, {{ total('amount') }} as sent_tax_amount, max(last_date_modified_at) as modified_at
    from rounded
    group by {{ columns }}

)

select {{ columns }}, modified_at, sent_tax_amount, sent_tax_amount as tax_amount
from named
where not is_booking_cancelled

union all

select {{ columns }}, modified_at, sent_tax_amount, sent_tax_amount_share as tax_amount
from (
    {{ shared_out(
        '(select * from named where is_booking_cancelled)', {'sent_tax_amount': 'booking_tax_amount'}, 'tax_name nulls last'
    ) }}
) as shares

{% endmacro %}
