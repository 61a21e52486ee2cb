models:
  - name: close_findings
    description: >
      What `loader period check` says about closing a month. One row per month and finding. It reads the whole
      journal, so filter it by month. The command adds what the loader has not loaded or built.
    columns: &finding
      - &organization_id {name: organization_id, description: '{{ doc("organization_id") }}'}
      - &posting_month {name: posting_month, description: First day of the month.}
      - {name: question, description: "`loaded`, `mapped`, `ties`, `balances` or `clearing`."}
      - {name: check_name, description: The check that found it.}
      - name: severity
        description: "A `blocker` can never be accepted, a `problem` can, and `information` needs nothing."
      - {name: subject, description: "The role, account, method or word that it is about."}
      - {name: currency_code, description: The currency of the amount.}
      - {name: amount, description: "Its amount, positive for a debit or for money in."}
      - {name: item_count, description: "How many bookings, lines or days it covers."}
      - {name: oldest_date, description: The date of the oldest of them.}
      - {name: finding, description: What was found.}
      - {name: advice, description: What to do about it.}

  - {name: findings_on_mapping, description: "Missing accounts, meanings and rates.", columns: *finding}
  - {name: findings_on_accounts, description: Accounts that do not fit the chart or have no class., columns: *finding}
  - {name: findings_on_ties, description: The ledger against what the bookings posted., columns: *finding}
  - {name: findings_on_bookings, description: The journal against Zaui's bookings., columns: *finding}
  - {name: findings_on_statements, description: Each bank and gateway balance., columns: *finding}
  - {name: findings_on_opening, description: Foreign money that the opening balances give only in the home currency., columns: *finding}
  - {name: findings_on_clearing, description: "Payments, payouts and lines that are open.", columns: *finding}
  - {name: findings_on_suspense, description: The clearing and suspense accounts., columns: *finding}

  - name: account_classes
    description: One row per account that the chart lists, the seed maps or a role has posted to.
    columns:
      - *organization_id
      - {name: account_code, description: "Your code for the account or, if it has none, its role."}
      - {name: account_name, description: "Its name in the chart or, failing that, in the seed."}
      - {name: account_class, description: '{{ doc("account_class") }}'}
      - {name: main_role, description: The role that a manual or opening line on it counts towards.}
      - {name: is_suspense, description: It has only roles that hold differences.}
      - name: is_profit_and_loss
        description: "From the chart's class or, failing that, from its roles. Null if it has no role, or roles of both kinds."

  - name: fiscal_months
    description: One row per month whose trial balance is not stored.
    columns:
      - *organization_id
      - *posting_month
      - {name: month_end_date, description: Last day of the month.}
      - {name: close_start_date, description: As in `periods`.}
      - {name: home_currency_code, description: The organization's own currency.}
      - {name: year_start_date, description: As in `trial_balance`.}
      - {name: cutover_date, description: "The day of the opening balances, if it is not after the month."}
      - {name: retained_code, description: The account of retained earnings.}
      - {name: retained_name, description: Its name in the seed.}

  - name: taxable_sales
    description: >
      Sales and the tax on them in the home currency, net of changes. One row per tax name and month. A booking with
      two taxes counts under both, so do not add up the sales of different taxes.
    columns:
      - *organization_id
      - *posting_month
      - {name: tax_name, description: "Name of the tax, or `(no tax)` for sales that had none."}
      - {name: sales_amount, description: "The month's sales, before tax, of the bookings that were charged it in the month."}
      - {name: tax_amount, description: "Tax charged, less what was taken back. Both amounts are null while a rate is missing."}
      - {name: rate_percent, description: "The tax's rate in `tax-rules` on the month's last day."}
      - {name: taxable_amount, description: The sales that give this tax at that rate.}
