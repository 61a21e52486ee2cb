models:
  - name: export_targets
    description: >
      The `export_settings` seed with overrides resolved. One row per organization and accounting system.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: target, data_type: string, description: "The accounting system, as named to `loader export`."}
      - {name: journal_name, data_type: string, description: The journal that Dynamics 365 Finance loads into.}
      - name: account_format
        data_type: string
        description: How Dynamics 365 Finance spells an account with its dimensions.
      - {name: date_format, data_type: string, description: "`ymd`, `dmy` or `mdy`."}
      - {name: customer_group, data_type: string, description: The group of new customers in Dynamics 365 Finance.}
      - {name: customer_prefix, data_type: string, description: What customer numbers start with.}
      - name: source_format
        data_type: string
        description: The name of the data source format in Dynamics 365 Finance.
      - {name: tax_rate, data_type: string, description: The name of a zero rate in Xero.}
      - {name: offering_tracking, data_type: string, description: Xero's tracking category for the offering's code.}
      - {name: channel_tracking, data_type: string, description: Xero's tracking category for the channel's code.}
      - {name: voucher_lines, data_type: integer, description: The most lines in a voucher.}
      - {name: file_lines, data_type: integer, description: The most lines in a file.}
      - {name: rate_per, data_type: string, description: The foreign units that a rate is for in Dynamics 365 Finance.}
      - {name: home_currency_code, data_type: string, description: The organization's own currency.}
      - {name: rounding_account, data_type: string, description: "The account for rounding differences."}
      - name: split_voucher_account
        data_type: string
        description: The account that balances the parts of a split voucher.
      - {name: rounding_account_code, data_type: string, description: The code of the account for rounding.}
      - {name: split_voucher_account_code, data_type: string, description: The code of the account for split vouchers.}
      - {name: retained_account, data_type: string, description: The account for restatements of an earlier year's profit.}
      - {name: retained_account_code, data_type: string, description: The code of the account for retained earnings.}
