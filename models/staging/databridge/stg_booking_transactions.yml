# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_booking_transactions
  description: Every version of every row of `booking_transactions.csv`, typed and renamed.
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: transaction_id, description: Zaui's ID of the transaction.}
  - {name: booking_id, description: The booking that is settled.}
  - {name: line_item_id, description: 'The booking item that it is for, if it is for one.'}
  - {name: reseller_agent_id, description: The reseller involved. Resellers are not found in `agents`.}
  - {name: reseller_booking_reference, description: The reseller's own reference for the booking.}
  - {name: reseller_rate_name, description: Name of the reseller's rate.}
  - {name: reseller_rate, description: The reseller's rate.}
  - {name: reseller_rate_amount, description: What the reseller's rate comes to.}
  - {name: transaction_method_name, description: 'Method, as the operator named it. Not every method is cash.'}
  - {name: ledger_entry, description: 'Debit or credit. This, not the sign of the amount, gives the direction.'}
  - {name: transaction_status, description: Status in Zaui's own words.}
  - {name: amount, description: 'Amount, in `currency_code`.'}
  - {name: currency_code, description: Currency of the amount.}
  - {name: processed_amount, description: 'The amount times the exchange rate, where it was converted.'}
  - {name: processed_currency_code, description: Currency that it was processed in.}
  - {name: exchange_rate, description: Units of the processed currency for one unit of `currency_code`.}
  - {name: occurred_at, description: When the transaction took place.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
