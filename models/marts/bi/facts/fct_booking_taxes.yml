models:
  - name: fct_booking_taxes
    description: >
      One row per booking and tax name. Where Zaui sends a name twice, both amounts count. A cancelled booking's
      names share the tax that it earns.
    config:
      meta:
        primary_key: [tax_key]
        power_bi:
          measures:
            - name: Tax
              description: Tax charged. Every filter on bookings reaches it.
              dax: SUM(fct_booking_taxes[tax_amount])
              currency: currency_code
    data_tests:
      - ties_to:
          name: fct_booking_taxes_ties_to_core
          arguments:
            to: ref('taxes')
            sums: {sent_tax_amount: amount}
            same_rows: false
    columns:
      - {name: tax_key, data_type: string, description: The booking's key and the tax's name.}
      - name: booking_key
        data_type: string
        description: '{{ doc("booking_key") }}'
        config: {meta: {references: fct_bookings.booking_key}}
      - name: organization_id
        data_type: string
        description: '{{ doc("organization_id") }}'
        config: {meta: {references: dim_organizations.organization_id, power_bi: {relationship: none}}}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: booked_date
        data_type: date
        description: Local day on which the booking was made.
        config: {meta: {references: dim_dates.date_day, power_bi: {relationship: none}}}
      - {name: tax_name, data_type: string, description: Name of the tax.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: tax_amount, data_type: "decimal(18, 4)", description: Tax charged under that name.}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: sent_tax_amount, data_type: "decimal(18, 4)", description: "The tax as Zaui sent it, also on a cancelled booking."}
      - {name: modified_at, data_type: timestamptz, description: When Zaui last changed a row of that name.}
