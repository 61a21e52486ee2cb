models:
  - name: int_gateway_lines
    description: >
      One row per gateway line and span of loads.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: line_type, description: What kind of line it is.}
      - {name: line_date, description: The line's local day.}
      - {name: created_at, description: "Its instant, if that is known."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: gross_amount, description: Money in is positive.}
      - {name: fee_amount, description: What the gateway keeps.}
      - {name: net_amount, description: The gross less the fee.}
      - {name: charged_amount, description: "What the customer paid, if it was converted."}
      - {name: charged_currency_code, description: The currency of that.}
      - {name: source_id, description: "The charge, refund, dispute or payout."}
      - {name: narrative, description: The line's own text., config: {tags: [personal]}}
      - {name: payout_id, description: The gateway's ID of the payout.}
      - {name: payout_date, description: The day on which the payout is due at the bank.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: provider_type, description: The gateway's own word for the line.}
      - {name: from_load, description: The first load at which the row holds.}
      - {name: to_load, description: "The first load at which it no longer does, or 2147483647."}
