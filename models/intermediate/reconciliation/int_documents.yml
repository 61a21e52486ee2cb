models:
  - name: int_documents
    description: >
      One row per BSP or ARC document, memo and supplier line.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - name: item_type
        description: "`BSP document`, `memo` or `supplier line`."
      - {name: detail, description: The airline or supplier.}
      - {name: item_date, description: The date of issue or of the statement line.}
      - {name: ticket_number, description: "Its own number, if it is a ticket."}
      - {name: related_number, description: The ticket that it is about.}
      - {name: item_reference, description: The record locator or booking reference.}
      - {name: is_sale, description: "True for a ticket, an EMD or a supplier's charge."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive when you owe.}
