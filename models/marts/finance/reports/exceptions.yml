models:
  - name: exceptions
    description: >
      Amounts that do not add up, and words that no seed maps. One row per booking and problem, until the booking or
      a seed is corrected. A row with no booking is an account in the `accounts` seed that the chart lacks, or whose
      class does not fit its role.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: problem, data_type: string, description: What is wrong.}
      - name: found_value
        data_type: string
        description: "The account that holds the difference or does not fit the chart, or the word that a seed lacks."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: amount
        data_type: decimal(18, 4)
        description: "The difference as debit less credit, or the amount of the transaction."
