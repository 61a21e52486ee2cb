# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: booking_items
  description: Sold lines, their options and their guest-detail rows. A cancelled item stays; a removed item is absent. One
    row per row of each booking's latest set.
  data_tests:
  - holds_latest_sets:
      name: booking_items_holds_latest_sets
      arguments: {staged: ref('stg_booking_items'), dataset: booking_items}
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: line_item_id, description: 'Zaui''s ID of the line. Null on legacy items, and it can repeat.'}
  - {name: parent_line_item_id, description: The line that this option belongs to.}
  - {name: booking_id, description: The booking that holds the line.}
  - name: customer_id
    description: The customer on this row.
    data_tests:
    - refers_to:
        name: booking_items_find_their_customers
        arguments: {to: ref('customers'), field: customer_id}
        config: {severity: warn}
  - {name: customer_sequence, description: 1 for the purchaser or lead customer; 2 and above for further guests.}
  - {name: package_id, description: 'The Zaui product package that the line was sold in. Not an export package, and not a
      unique sale.'}
  - name: offering_id
    description: What was sold, as `type:id`.
    data_tests:
    - refers_to:
        name: booking_items_find_their_offerings
        arguments: {to: ref('offerings'), field: offering_id}
        config: {severity: warn}
  - {name: commissioned_agent_id, description: The agent who earns commission. Only employees are found in `agents`.}
  - name: channel_id
    description: The channel that made the sale.
    data_tests:
    - refers_to:
        name: booking_items_find_their_channels
        arguments: {to: ref('channels'), field: channel_id}
        config: {severity: warn}
  - {name: portal_id, description: 'The Zaui portal that made the sale, if any.'}
  - {name: portal_name, description: Name of that portal.}
  - {name: internet_booked, description: Whether the sale came through the internet booking flow.}
  - name: price_code_id
    description: The price code that the line was sold at.
    data_tests:
    - refers_to:
        name: booking_items_find_their_price_codes
        arguments: {to: ref('price_codes'), field: price_code_id}
        config: {severity: warn}
  - {name: item_status, description: 'Status of the line, such as `cancelled`.'}
  - {name: quantity, description: Units sold.}
  - {name: seniors, description: Senior places sold.}
  - {name: adults, description: Adult places sold.}
  - {name: students, description: Student places sold.}
  - {name: children, description: Child places sold.}
  - {name: infants, description: Infant places sold.}
  - {name: travel_date, description: Local day of travel.}
  - {name: travel_time, description: Local wall-clock time of departure.}
  - {name: service_start_at, description: When the service starts.}
  - {name: currency_code, description: Currency of the line's amounts.}
  - {name: subtotal_amount, description: Value of the line before tax.}
  - {name: tax_amount, description: Tax on the line.}
  - {name: cancelled_at, description: 'When the line was cancelled, if it was.'}
  - {name: source_created_at, description: When the line was created in Zaui.}
  - {name: last_date_modified_at, description: When Zaui last changed the line.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
