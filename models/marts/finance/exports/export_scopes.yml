models:
  - name: export_scopes
    description: >
      The start date and other limits of the next batch. One row per organization and accounting system.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: target, description: "The accounting system, as named to `loader export`."}
      - {name: home_currency_code, description: The organization's own currency.}
      - {name: rounding_account, description: The account for rounding differences.}
      - {name: start_date, description: Earlier amounts are already in the target's books.}
      - {name: start_load_id, description: The last package whose amounts before the start date are left out.}
      - {name: chosen_load_id, description: The last load when the start was chosen. No later import is left out.}
      - {name: first_open_date, description: The first day that is not in a closed period.}
      - {name: is_by_booking, description: "Vouchers are per booking, not per day."}
      - {name: batch_id, description: The number that the next batch will have.}
