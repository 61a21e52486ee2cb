models:
  - name: int_gateway_lines
    description: >
      One row per gateway line and span of loads.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: gateway, description: The gateway.}
      - {name: line_type, description: "`charge`, `refund`, `dispute`, `fee`, `payout` or `other`."}
      - {name: line_date, description: The line's local day.}
      - {name: created_at, description: "When it happened, if the time zone is known."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: gross_amount, description: Money in is positive.}
      - {name: fee_amount, description: What the gateway keeps.}
      - {name: net_amount, description: The gross less the fee.}
      - {name: charged_amount, description: "What the customer paid, if it was converted."}
      - {name: charged_currency_code, description: The currency that the customer paid in.}
      - {name: source_id, description: "The charge, refund, dispute or payout."}
      - {name: narrative, description: The line's own text., config: {tags: [personal]}}
      - {name: payout_id, description: The gateway's ID of the payout.}
      - {name: payout_date, description: The day on which the payout is due at the bank.}
      - {name: payout_reference, description: The bank's reference for the payout.}
      - {name: provider_type, description: The gateway's own word for the line.}
      - {name: has_more, description: "True if its payout may have more lines than its file had, and false if the file had the last."}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
      - {name: posts_to, description: "The account role that the gross of a fee, dispute or `other` line posts against."}
