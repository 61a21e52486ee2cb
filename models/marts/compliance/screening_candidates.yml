models:
  - name: screening_candidates
    description: >
      One row per possible match between a customer's or supplier's name and a listed entry, with the review decision.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: customer_id, data_type: string, description: "The customer, if it is one."}
      - {name: supplier_id, data_type: string, description: "The supplier, if it is one."}
      - name: screened_name
        data_type: string
        description: The customer's or supplier's name.
        config: {tags: [personal]}
      - name: match_score
        data_type: integer
        description: "From 80 to 100, where 100 means the same words. It ranks candidates and is not a probability."
      - {name: match_reason, data_type: string, description: How the two names compare.}
      - name: matched_name
        data_type: string
        description: The entry's name or alias that is most like it.
        config: {tags: [personal]}
      - {name: list_name, data_type: string, description: The list.}
      - {name: listing_id, data_type: string, description: The entry's ID on that list., config: {tags: [personal]}}
      - {name: listed_name, data_type: string, description: The entry's primary name., config: {tags: [personal]}}
      - {name: listing_type, data_type: string, description: "What is listed, such as individual, entity or vessel."}
      - {name: programs, data_type: string, description: The sanctions that it falls under.}
      - name: listing_remarks
        data_type: string
        description: "What the list says of it, such as a date of birth."
        config: {tags: [personal]}
      - name: review_decision
        data_type: string
        description: "`cleared` or `confirmed`. Null while it waits for review."
      - {name: reviewed_by, data_type: string, description: Who decided.}
      - {name: review_note, data_type: string, description: The reason for the decision., config: {tags: [personal]}}
