models:
  - name: supplier_terms
    description: >
      The terms in force on the organization's `as_of_date`. One row per supplier, with no product, and
      one per product and currency that has terms of its own.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: supplier_id, data_type: string, description: The supplier.}
      - {name: supplier_name, data_type: string, description: Its trading name.}
      - {name: supplier_type, data_type: string, description: What it supplies.}
      - {name: product, data_type: string, description: The product. Null for everything else.}
      - name: commission_percent
        data_type: decimal(9, 6)
        description: "The product's commission or, failing that, the supplier's overall one."
      - name: currency_code
        data_type: string
        description: "The net rate's currency or, with none, the one that the supplier is paid in."
      - {name: net_amount, data_type: "decimal(18, 4)", description: The net price of one unit.}
      - {name: contract_reference, data_type: string, description: The agreement behind the net rate.}
      - {name: payment_terms_days, data_type: integer, description: Days from invoice to payment.}
      - {name: country_code, data_type: string, description: The supplier's country.}
      - {name: withholding_type, data_type: string, description: The kind of payment that it gets.}
      - name: withholding_percent
        data_type: decimal(9, 6)
        description: "The rate in `withholding-rates` for that country and kind of payment."
