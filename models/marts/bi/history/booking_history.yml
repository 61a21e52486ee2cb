models:
  - name: booking_history
    description: >
      One row per version of a booking: each time that a package sent it. The state as of a past cursor is
      the rows with `valid_from` at or before it, and `valid_to` null or after it.
    config: {meta: {primary_key: [booking_key, version_number]}}
    columns:
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - name: version_number
        data_type: bigint
        description: "1 for the first version that a package sent. Zaui may have had earlier ones."
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: package_id, data_type: string, description: '{{ doc("package_id") }}'}
      - {name: _version_load_id, data_type: integer, description: The load that brought this version.}
      - {name: _previous_load_id, data_type: integer, description: The load that brought the version before it.}
      - {name: _next_load_id, data_type: integer, description: The load that brought the version after it.}
      - name: valid_from
        data_type: timestamptz
        description: "The cursor at which this version became the current one."
      - name: valid_to
        data_type: timestamptz
        description: "The cursor at which the next version replaced it. Null for the current version."
      - {name: observed_date, data_type: date, description: The last local day of the package that brought it.}
      - name: changed_date
        data_type: date
        description: The day of booking for a first version. For a later one, the day on which Zaui changed it.
      - {name: next_changed_date, data_type: date, description: "The `changed_date` of the next version."}
      - name: is_estimated
        data_type: boolean
        description: "It came in a bootstrap, so it arose at some unknown time before `observed_date`."
      - name: changes
        data_type: string
        description: "`first seen`, or those of status, currency, total, balance, travel date, guests and lines that differ from the version before."
      - name: booking_status
        data_type: string
        description: "Status in Zaui's own words. The `statuses` seed gives it meaning."
      - name: is_cancelled
        data_type: boolean
        description: "It has a cancellation time, or a status that means cancelled or unsold."
      - {name: booked_date, data_type: date, description: Local day on which the booking was made.}
      - {name: travel_date, data_type: date, description: First day of travel that is not cancelled.}
      - {name: line_count, data_type: bigint, description: Lines and options that are not cancelled.}
      - {name: guest_count, data_type: bigint, description: '{{ doc("guest_count") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: subtotal_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_subtotal") }}'}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_tax") }}'}
      - {name: total_amount, data_type: "decimal(18, 4)", description: '{{ doc("earned_total") }}'}
      - name: balance_due_amount
        data_type: decimal(18, 4)
        description: What is still to be paid. Negative when the customer is owed money.
      - name: total_change_amount
        data_type: decimal(18, 4)
        description: The total less that of the version before. Null if the currency changed.
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
