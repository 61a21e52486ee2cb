models:
  - name: exceptions
    description: >
      Amounts that do not add up, words that no seed maps, and what cancelled bookings did not earn or have not
      refunded. One row per booking and problem, until the booking or a seed is corrected. A row with no booking is
      an account in the `accounts` seed that the chart lacks, or whose class does not fit its role.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - {name: problem, data_type: string, description: What is wrong.}
      - name: found_value
        data_type: string
        description: "The account that holds the difference or does not fit the chart, the word that a seed lacks, or a cancelled booking's status."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: amount
        data_type: decimal(18, 4)
        description: "The difference as debit less credit, or the amount that the problem names."
      - name: needs_review
        data_type: boolean
        description: "False where the row only records the part of a cancelled booking's total that it did not earn."
      - name: cancelled_date
        data_type: date
        description: "For a problem with a cancellation, its day. If Zaui gave none, `changed_date`."
      - name: changed_date
        data_type: date
        description: >
          For a problem with a cancellation, its day, limited to the days covered by the last package that sent
          the booking. It moves when Zaui sends the booking again.
