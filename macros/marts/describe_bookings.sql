{#
Booking headers with their local dates and the meaning of their status, for current bookings and past versions.

The amounts are rounded here as parts of the total: the subtotal after the tax, and the balance after what
has been paid.

An unsold booking's amounts count as zero. If Zaui left a total on it, the balance that Zaui worked out from
that total is ignored too, so the booking's transactions alone say what the customer is owed.
#}
{% macro describe_bookings(bookings, zones, matching='true') %}

{% set tax = 'coalesce(bookings.tax_amount, 0)' %}
{% set sale = 'coalesce(bookings.total_amount, %s + %s)' % (widened('coalesce(bookings.subtotal_amount, 0)'), tax) %}

select
    bookings.organization_id,
    bookings.booking_id,
    bookings.booking_reference,
    bookings.booking_status,
    bookings.booked_at,
    bookings.cancelled_at,
    bookings.currency_code,
    {{ zero_if_unsold(rounded('bookings.subtotal_amount', after=tax)) }} as subtotal_amount,
    {{ zero_if_unsold(rounded('bookings.tax_amount')) }} as tax_amount,
    {{ zero_if_unsold(rounded('bookings.total_amount')) }} as total_amount,
    case
        when statuses.meaning = 'unsold' and {{ sale }} != 0 then null
        else {{ rounded('bookings.balance_due_amount', after=sale ~ ' - bookings.balance_due_amount') }}
    end as balance_due_amount,
    bookings.last_date_modified_at,
    bookings._load_id,
    bookings._package_id,
    bookings._row,
    {{ make_key(['bookings.organization_id', 'bookings.booking_id']) }} as booking_key,
    zones.time_zone,
    coalesce(bookings.currency_code, zones.currency_code) as known_currency_code,
    {{ local_date('bookings.booked_at', 'zones.time_zone') }} as booked_date,
    {{ local_date('bookings.cancelled_at', 'zones.time_zone') }} as cancelled_date,
    {{ zero_if_unsold('coalesce(%s, %s)' % (rounded('bookings.total_amount'), rounded(sale))) }} as sale_amount,
    bookings.cancelled_at is not null or coalesce(statuses.meaning in ('cancelled', 'unsold'), false) as is_cancelled,
    coalesce(statuses.meaning = 'unsold', false) as is_unsold,
    statuses.meaning is not null as is_status_mapped,
    bookings.tax_amount as exact_tax_amount
from {{ bookings }} as bookings
inner join {{ zones }} as zones on {{ same('bookings', 'zones') }} and {{ matching }}
left join {{ ref('int_statuses') }} as statuses
    on
        {{ same('bookings', 'statuses') }}
        and statuses.applies_to = 'booking'
        and statuses.status = {{ seed_word('bookings.booking_status') }}

{% endmacro %}


{# The query must join the booking's row of `int_statuses` as `statuses`. #}
{% macro zero_if_unsold(amount) -%}
    case when statuses.meaning = 'unsold' then 0 else {{ amount }} end
{%- endmacro %}
