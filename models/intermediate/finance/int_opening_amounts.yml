models:
  - name: int_opening_amounts
    description: >
      One row per opening balance, and per account and currency that earlier loads had posted to by its date.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: original_date, description: The day that the file gave it.}
      - {name: entry_type, description: '{{ doc("entry_type") }}'}
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: journal_id, description: '{{ doc("journal_id") }}'}
      - {name: description, description: '{{ doc("line_description") }}'}
      - {name: account_role, description: '{{ doc("account_role") }}'}
      - {name: detail, description: "What narrows the role or, where the line names its account, that code."}
      - {name: account_code, description: Your code for the account.}
      - {name: account_name, description: "Its name, if the `accounts` seed chose it."}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Debit less credit.}
      - {name: _load_id, description: The load that posts the line.}
      - {name: _reversed_load_id, description: The load that takes it back.}
