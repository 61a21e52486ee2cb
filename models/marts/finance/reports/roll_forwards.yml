models:
  - name: roll_forwards
    description: >
      How receivables, deferred revenue, gift certificates and tax moved, in the organization's own currency. One
      row per month, role, currency and source. The opening amount and the six movements add up to the closing
      amount. Debits are positive.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - name: account_role
        data_type: string
        description: "`receivable`, `deferred_revenue`, `gift_liability` or `tax_payable`."
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - name: is_from_bookings
        data_type: boolean
        description: False for manual journals and opening balances on the role's accounts.
      - {name: home_opening_amount, data_type: "decimal(18, 4)", description: The balance at the start of the month.}
      - {name: home_sale_amount, data_type: "decimal(18, 4)", description: "Sales, net of changes and cancellations."}
      - {name: home_release_amount, data_type: "decimal(18, 4)", description: Released to revenue on travel.}
      - {name: home_payment_amount, data_type: "decimal(18, 4)", description: "Payments and redemptions, net of refunds."}
      - name: home_revaluation_amount
        data_type: decimal(18, 4)
        description: "This month end's revaluation, less the last one's."
      - {name: home_restatement_amount, data_type: "decimal(18, 4)", description: Restatements of closed months.}
      - name: home_other_amount
        data_type: decimal(18, 4)
        description: "Manual journals, opening balances, and differences from Zaui's balances."
      - {name: home_closing_amount, data_type: "decimal(18, 4)", description: The balance at the end of the month.}
      - {name: closing_amount, data_type: "decimal(18, 4)", description: "That balance in `currency_code`."}
      - name: is_converted
        data_type: boolean
        description: False while a line lacks its rate. The home amounts then leave that line out.
