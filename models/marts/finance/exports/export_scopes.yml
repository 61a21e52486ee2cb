models:
  - name: export_scopes
    description: >
      The start date and other limits of the next batch. One row per organization and accounting system.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: target, description: "The accounting system, as named to `loader export`."}
      - {name: home_currency_code, description: The organization's own currency.}
      - {name: rounding_account, description: The account for rounding differences.}
      - {name: rounding_account_code, description: Its code.}
      - {name: cutover_date, description: The day of the opening balances. Nothing up to it is exported.}
      - {name: start_date, description: "The first day that a batch posts on: the chosen one, or the day after cutover."}
      - {name: chosen_date, description: The day that `--start-date` gave.}
      - {name: chosen_load_id, description: The last load when that was chosen. No later import is left out.}
      - {name: start_load_id, description: The last package whose amounts before the chosen day are left out.}
      - {name: end_date, description: The last day of the batch that is being recorded.}
      - {name: is_by_booking, description: "Vouchers are per booking, not per day."}
      - {name: is_by_month, description: "Vouchers are per month, not per day."}
      - {name: earlier_foreign_load_id, description: The last load that a release before 0.3.0 exported.}
      - {name: has_earlier_foreign, description: Whether the books have its foreign amounts. Null until the user says.}
      - {name: batch_id, description: The number that the next batch will have.}
