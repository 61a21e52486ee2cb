models:
  - name: int_documents
    description: >
      One row per BSP or ARC document, memo and supplier line.
    columns:
      - name: item_key
        description: The key of the line or record. It starts with the organization and says what the item is.
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - name: item_type
        description: "`bank line`, `gateway line`, `BSP document`, `memo`, `supplier line`, `payment` or `payout`."
      - {name: detail, description: "The bank account, gateway, method, airline or supplier."}
      - {name: item_date, description: Its day.}
      - {name: ticket_number, description: "Its own number, if it is a ticket."}
      - {name: related_number, description: The ticket that it is about.}
      - {name: item_reference, description: "The booking's reference, or the ID of the charge or payout."}
      - {name: is_sale, description: "It bills a price, as a refund, void or memo does not."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Positive when you owe.}
