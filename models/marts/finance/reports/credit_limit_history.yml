models:
  - name: credit_limit_history
    description: >
      One row per version of a customer's credit limit in a currency, with who approved it and when it
      held.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: customer_key, data_type: string, description: "Key of `dim_customers`."}
      - {name: customer_id, data_type: string, description: The customer.}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: credit_limit, data_type: "decimal(18, 4)", description: The most that the customer may owe.}
      - name: valid_from
        data_type: date
        description: "Its effective date or, with none, the organization's `as_of_date` when it was approved."
      - name: valid_to
        data_type: date
        description: "Its last day, if a later limit follows. Null too if it is replaced or reversed."
      - name: limit_state
        data_type: string
        description: "`in force`, `scheduled`, `ended`, `replaced` (by a later version for the same day) or `reversed`."
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: requested_by, data_type: string, description: The account that imported it.}
      - {name: approved_by, data_type: string, description: The account that approved it.}
      - {name: approved_at, data_type: timestamptz, description: When it was approved.}
      - {name: reversed_at, data_type: timestamptz, description: When its import was reversed.}
