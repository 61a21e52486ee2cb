# These are steps towards the reconciliation's marts. They are not published.
models:
  - name: account_days
    description: One row per bank account or gateway, currency and day on which it moved.
  - name: account_starts
    description: One row per bank account or gateway and currency, with its balance before its first line.
  - name: open_amounts
    description: One row per open line or offer that could settle one, and currency.
  - name: candidate_pairs
    description: One row per open line and offer that may fit it.
  - name: ranked_candidates
    description: One row per open line and offer that may fit it, with its rank.
  - name: overdue_records
    description: One row per payment, payout or transfer that is missing from the days that its account's files cover.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: item_key, description: The record's key.}
      - {name: due_date, description: The last day on which its line was expected.}
      - {name: account_type, description: "`bank` or `gateway`."}
      - {name: account_name, description: The account in which it was expected.}
      - {name: currency_code, description: That account's currency.}
