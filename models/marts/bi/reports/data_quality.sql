-- One row per finding about a booking. What is listed here still counts in the other marts.
{% set bookings, items = ref('fct_bookings'), ref('fct_booking_items') %}
{% set transactions = ref('fct_transactions') %}

{# Each check: its category and name, the fact, when it is a finding, and what to show. #}
{% set checks = [
    ('amount', 'total_against_subtotal_and_tax', bookings,
        'total_amount is distinct from subtotal_amount + coalesce(tax_amount, 0)',
        {'stated': 'total_amount', 'computed': 'subtotal_amount + coalesce(tax_amount, 0)'}),
    ('amount', 'subtotal_against_items', bookings,
        'subtotal_amount is distinct from item_sales_amount',
        {'stated': 'subtotal_amount', 'computed': 'item_sales_amount'}),
    ('amount', 'tax_against_tax_rows', bookings,
        'coalesce(tax_amount, 0) != named_tax_amount',
        {'stated': 'tax_amount', 'computed': 'named_tax_amount'}),
    ('amount', 'balance_against_transactions', bookings,
        'not is_limited_to_paid and balance_due_amount is distinct from total_amount - settled_amount - rounding_amount',
        {'stated': 'balance_due_amount', 'computed': 'total_amount - settled_amount'}),
    ('amount', 'processed_amount_against_rate', transactions,
        'abs(abs(processed_amount) - abs(_converted_amount)) > 0.005',
        {'value': 'transaction_id', 'currency': 'processed_currency_code', 'stated': 'processed_amount',
         'computed': '_converted_amount'}),
    ('amount', 'transaction_cannot_settle', transactions,
        'settled_amount is null and direction is not null',
        {'value': 'transaction_id', 'stated': 'sent_amount'}),
    ('date', 'booked_date', bookings, 'not coalesce(' ~ is_plausible_date('booked_date') ~ ', false)',
        {'value': 'booked_date'}),
    ('date', 'travel_date', items, 'not ' ~ is_plausible_date('travel_date'), {'value': 'travel_date'}),
    ('unmapped', 'booking_status', bookings, 'not is_status_mapped', {'value': 'booking_status'}),
    ('unmapped', 'item_status', items, 'not is_status_mapped', {'value': 'item_status'}),
    ('unmapped', 'transaction_status', transactions, 'status_meaning is null',
        {'value': 'transaction_status', 'stated': 'sent_amount'}),
    ('unmapped', 'ledger_entry', transactions, 'direction is null',
        {'value': 'ledger_entry', 'stated': 'sent_amount'}),
    ('unmapped', 'payment_method', transactions, 'method_type is null',
        {'value': 'method_name', 'stated': 'sent_amount'}),
    ('unresolved', 'parent_line', items, 'not is_parent_resolved',
        {'value': 'parent_line_item_id', 'stated': 'net_sales_amount'})
] %}

{# An old system's IDs are not expected to have records. #}
{% for noun in ['customer', 'offering', 'price_code', 'channel', 'agent'] %}
    {% do checks.append((
        'unresolved', noun, items,
        'not is_historical and %s_key in (select %s_key from %s where not is_resolved)'
            % (noun, noun, ref('dim_%ss' % noun)),
        {'value': noun ~ '_key', 'stated': 'net_sales_amount'}
    )) %}
{% endfor %}

{% for category, name, fact, condition, shown in checks %}
    select
        organization_id,
        booking_key,
        booking_id,
        '{{ category }}' as category,
        '{{ name }}' as check_name,
        cast({{ shown.get('value', 'null') }} as string) as found_value,
        {{ shown.get('currency', 'currency_code') }} as currency_code,
        cast({{ shown.get('stated', 'null') }} as decimal(38, 12)) as stated_amount,
        cast({{ shown.get('computed', 'null') }} as decimal(38, 12)) as computed_amount,
        {{ 'false' if fact is sameas transactions else 'is_historical' }} as is_historical
    from {{ fact }}
    where {{ condition }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
