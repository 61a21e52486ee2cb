seeds:
  - name: gateway_words
    description: >
      What payment gateways' own words mean: the type of a settlement line, the object of an event, and its status.
    config:
      schema: seeds
      tags: [imports]
      column_types: {organization_id: string, word_list: string, word: string, meaning: string}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: word_list
        description: >
          `stripe_line`, `razorpay_line`, `adyen_line`, `square_line` or `paypal_line` for the types in a settlement,
          or a list that your own mapping names. `square_status` for a sale's status. `paypal_status` for the types and
          statuses that move no money, in a download without `Balance Impact`.
          `other_line` for what a line of the type `other` is, at any gateway.
          `event_object` for what an event is about. `charge_status`, `refund_status`, `dispute_status` or
          `payout_status` for the status in an event.
      - name: word
        description: The gateway's word, in any letter case. Spaces, dashes and underscores count as the same.
      - name: meaning
        description: >
          For a settlement line: `charge`, `refund`, `dispute`, `fee`, `payout` or `other`, which is the default.
          In `other_line`: `bank_transfer`, `reserve`, `advance`, `conversion`, `fee`, `dispute`, `adjustment` or
          `suspense`, which is the default.
          For an event's object: `charge`, `refund`, `dispute` or `payout`. Events about other objects make no line.
          For a status: `counts`, `ignored` or `failed` and, for a dispute, `won` or `lost`. An unlisted status is
          ignored, except that of a dispute, which counts.
