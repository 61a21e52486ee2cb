models:
  - name: int_screening_matches
    description: >
      One row per possible match between a customer's or supplier's name and a listed entry.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: customer_id, description: "The customer, if it is one."}
      - {name: supplier_id, description: "The supplier, if it is one."}
      - {name: screened_name, description: The customer's or supplier's name., config: {tags: [personal]}}
      - name: folded_name
        description: "That name without its case, accents and punctuation."
        config: {tags: [personal]}
      - {name: name_number, description: Numbers the names that are listed now. It changes with the lists.}
      - name: match_score
        description: "From 80 to 100, where 100 means the same words. It ranks candidates and is not a probability."
      - {name: match_reason, description: How the two names compare.}
