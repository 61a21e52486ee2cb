-- One row per version of a booking: each time that a package sent it.
{{ config(incremental_strategy='replace_by_key', unique_key=['organization_id', 'booking_id']) }}
{{ replace_keys(unapplied(ref('int_bookings'))) }}

with changed as (

    {{ unapplied(ref('int_bookings')) }}

),

items as (

    select
        booking_key,
        _load_id,
        {{ count_where('not is_cancelled') }} as line_count,
        {{ tally('guest_count') }} as guest_count,
        min(case when not is_cancelled then travel_date end) as travel_date
    from {{ ref('booking_item_history') }}
    {% if applied_load() %}where booking_key in (select changed.booking_key from changed){% endif %}
    group by booking_key, _load_id

),

sent as (

    select
        versions.*,
        items.travel_date,
        changed._load_id as latest_load_id,
        coalesce(items.line_count, 0) as line_count,
        coalesce(items.guest_count, 0) as guest_count
    from {{ ref('int_booking_versions') }} as versions
    inner join changed on versions.booking_key = changed.booking_key
    left join items on versions.booking_key = items.booking_key and versions._load_id = items._load_id

),

{% set compared = {
    'booking_status': 'status', 'currency_code': 'currency', 'total_amount': 'total',
    'balance_due_amount': 'balance', 'travel_date': 'travel date', 'guest_count': 'guests', 'line_count': 'lines'
} %}

sequenced as (

    select
        *,
        {% for column in compared %}
            lag({{ column }}) over in_order as previous_{{ column }},
        {% endfor %}
        lag(_load_id) over in_order as _previous_load_id,
        lead(period_end) over in_order as valid_to
    from ({{ sequence_versions('sent') }}) as numbered
    window in_order as (partition by booking_key order by _load_id)

)

select
    booking_key,
    version_number,
    organization_id,
    booking_id,
    _package_id as package_id,
    _load_id as _version_load_id,
    _previous_load_id,
    _next_load_id,
    period_end as valid_from,
    valid_to,
    last_date as observed_date,
    changed_date,
    next_changed_date,
    is_bootstrap as is_estimated,
    case
        when version_number = 1 then 'first seen'
        else concat_ws(
            ', ',
            {% for column, word in compared.items() %}
                case when ({{ column }} is distinct from previous_{{ column }}) then '{{ word }}' end
                {{- ',' if not loop.last }}
            {% endfor %}
        )
    end as changes,
    booking_status,
    is_cancelled,
    booked_date,
    travel_date,
    line_count,
    guest_count,
    currency_code,
    subtotal_amount,
    tax_amount,
    total_amount,
    balance_due_amount,
    case
        when version_number = 1 or coalesce(currency_code, '') = coalesce(previous_currency_code, '')
            then cast(coalesce(total_amount, 0) - coalesce(previous_total_amount, 0) as decimal(18, 4))
    end as total_change_amount,
    latest_load_id as _load_id
from sequenced
