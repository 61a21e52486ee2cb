models:
  - name: data_quality
    description: >
      One row per finding about a booking. Whatever is listed here still counts in the other marts. Zaui
      exports only employees as agents, so unresolved agents are to be expected.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: booking_key, data_type: string, description: '{{ doc("booking_key") }}'}
      - {name: booking_id, data_type: string, description: Zaui's ID of the booking.}
      - name: category
        data_type: string
        description: "`amount`, `date`, `unmapped` (add the word to a seed) or `unresolved`."
      - {name: check_name, data_type: string, description: What was checked.}
      - {name: found_value, data_type: string, description: "The word, key or ID at issue."}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: stated_amount
        data_type: decimal(38, 12)
        description: "The amount that Zaui states, or that is affected."
      - {name: computed_amount, data_type: "decimal(38, 12)", description: What the other figures imply.}
      - {name: is_historical, data_type: boolean, description: '{{ doc("is_historical") }}'}
