sources:
  - name: ops
    description: What the loader records. dbt only reads it.
    loader: loader pull
    tables:
      - name: packages
        description: "The package log. One row per package, committed together with its rows."
        columns:
          - &load_id {name: load_id, description: '{{ doc("load_id") }}'}
          - &source_name {name: source_name, description: The name given to the source.}
          - &organization_id {name: organization_id, description: '{{ doc("organization_id") }}'}
          - &package_id {name: package_id, description: '{{ doc("package_id") }}'}
          - {name: run_id, description: Zaui's ID of the export run.}
          - &export_type {name: export_type, description: "`bootstrap` or `daily`."}
          - &schema_version {name: schema_version, description: The package's schema version.}
          - &sha256 {name: sha256, description: SHA-256 of the ZIP.}
          - {name: size_bytes, description: Size of the ZIP.}
          - &period_start {name: period_start, description: Start of the export period.}
          - &period_end {name: period_end, description: End of the export period.}
          - &previous_cursor {name: previous_cursor, description: The cursor that the package continues.}
          - {name: gap_start, description: "For a later bootstrap: the cursor from which nights were missed."}
          - {name: is_demo, description: Whether `loader demo` wrote the package.}
          - {name: committed_at, description: When it was committed.}

      - name: package_files
        description: One row per committed package and CSV file.
        columns:
          - *organization_id
          - *load_id
          - &dataset {name: dataset, description: The file's name without `.csv`.}
          - {name: dataset_version, description: The file's schema version.}
          - {name: sha256, description: SHA-256 of the file.}
          - {name: size_bytes, description: Size of the file.}
          - &source_count {name: source_count, description: Records that the manifest listed.}
          - &loaded_count {name: loaded_count, description: "Records accepted: neither repeated nor quarantined."}
          - {name: repeated_count, description: Keyed rows that repeated an earlier row exactly.}
          - {name: quarantined_count, description: Rows listed in `quarantine`.}

      - name: cursors
        description: "How far each source is loaded. It is a view of the package log, so it cannot be edited."
        columns:
          - *source_name
          - *organization_id
          - {name: cursor_at, description: End of the last committed package's period.}
          - *package_id
          - *load_id

      - name: attempts
        description: "One row per attempt to load a package, and per read of an index that failed or found nothing."
        config: {meta: {rows_read: package_id is not null}}
        columns:
          - {name: attempt_id, description: Attempts are numbered in order.}
          - *source_name
          - *package_id
          - *export_type
          - *schema_version
          - *sha256
          - *period_start
          - *period_end
          - *previous_cursor
          - {name: committed_cursor, description: The source's cursor after the attempt.}
          - {name: download_result, description: "`verified` or `failed`. Null if not reached."}
          - {name: validation_result, description: "`passed` or `failed`. Null if not reached."}
          - *source_count
          - *loaded_count
          - {name: processing_result, description: "`committed`, `nothing_new`, `failed`, `interrupted` or `started`."}
          - {name: error_code, description: "The error's code, if it failed."}
          - {name: error_message, description: The error as it was printed.}
          - {name: warnings, description: "Warnings, one a line."}
          - *load_id
          - {name: started_at, description: When the attempt began.}
          - {name: processed_at, description: When it ended. Null if it was interrupted.}

      - name: quarantine
        description: One row per row of `raw` that is kept but not applied.
        columns:
          - *organization_id
          - *load_id
          - *dataset
          - {name: file_row, description: '{{ doc("file_row") }}'}
          - {name: reason, description: Why it is not applied.}

      - name: publications
        description: One row per time that the marts were published.
        columns:
          - {name: publication_id, description: Publications are numbered in order.}
          - {name: load_id, description: The last load that the published marts reflect.}
          - {name: published_at, description: When the file was swapped in.}
          - {name: contents, description: What the next publication needs in order to copy only changes.}

      - name: erasures
        description: One row per customer whose details are erased, and are blanked in later packages.
        columns:
          - *organization_id
          - {name: customer_id, description: Zaui's ID of the customer.}
          - {name: erased_at, description: When they were erased.}
          - {name: followed_load_id, description: The last built load whose matches erasure has followed.}

      - name: audit
        description: One row per thing done to the warehouse, other than loading a package.
        columns:
          - {name: occurred_at, description: When it was done.}
          - {name: account, description: "Who did it: an operating-system account, or an authenticated user or sender."}
          - {name: action, description: "What was done, such as `erase`, `period_close` or `backup`."}
          - *organization_id
          - {name: details, description: "Its particulars, as JSON. Never personal details."}

      - name: loads
        description: One row per committed package, import and reversal.
        columns:
          - {name: load_id, description: '{{ doc("load_id") }}'}
          - *organization_id

      - name: period_closes
        description: "One row per time that a period was closed or reopened. The latest row applies."
        columns:
          - {name: close_id, description: They are numbered in order.}
          - *organization_id
          - {name: closed_through, description: The last closed day from then on.}
          - name: after_load_id
            description: "The last load at the time. The close or reopening applies only to later loads."

      - name: frozen_closes
        description: One row per close whose journal lines are stored.
        columns:
          - &close_id {name: close_id, description: The row of `period_closes`.}
          - *organization_id

      - name: frozen_lines
        config: {meta: {append_only: true}}
        description: >
          The lines of `finance.journal_lines` that each close stored. They stay after a reopening, so that the
          earlier close can still be read.
        columns:
          - *close_id
          - *organization_id
          - {name: load_id, description: The load that posted the line.}
          - {name: voucher_id, description: &as_closed As in the journal at the close.}
          - {name: posting_date, description: *as_closed}
          - {name: original_date, description: *as_closed}
          - {name: restated_date, description: *as_closed}
          - {name: entry_type, description: *as_closed}
          - {name: booking_key, description: *as_closed}
          - {name: booking_id, description: *as_closed}
          - {name: transaction_id, description: *as_closed}
          - {name: run_id, description: *as_closed}
          - {name: journal_id, description: *as_closed}
          - {name: description, description: *as_closed}
          - {name: account_role, description: *as_closed}
          - {name: detail, description: *as_closed}
          - {name: account_code, description: *as_closed}
          - {name: account_name, description: *as_closed}
          - {name: offering_dimension, description: *as_closed}
          - {name: channel_dimension, description: *as_closed}
          - {name: currency_code, description: *as_closed}
          - {name: debit_amount, description: *as_closed}
          - {name: credit_amount, description: *as_closed}
          - {name: foreign_currency_code, description: *as_closed}
          - {name: foreign_amount, description: *as_closed}
          - {name: home_currency_code, description: *as_closed}
          - {name: exchange_rate, description: *as_closed}
          - {name: home_debit_amount, description: *as_closed}
          - {name: home_credit_amount, description: *as_closed}

      - name: closed_balances
        config: {meta: {append_only: true}}
        description: The rows of `finance.trial_balance` for the months that each close froze. They stay after a reopening.
        columns:
          - *close_id
          - *organization_id
          - {name: currency_code, description: &as_shown As the trial balance showed it at the close.}
          - {name: posting_month, description: *as_shown}
          - {name: account_code, description: *as_shown}
          - {name: account_name, description: *as_shown}
          - {name: debit_amount, description: *as_shown}
          - {name: credit_amount, description: *as_shown}
          - {name: closing_amount, description: *as_shown}
          - {name: account_class, description: *as_shown}
          - {name: home_currency_code, description: *as_shown}
          - {name: home_debit_amount, description: *as_shown}
          - {name: home_credit_amount, description: *as_shown}
          - {name: home_closing_amount, description: *as_shown}
          - {name: is_profit_and_loss, description: *as_shown}
          - {name: is_retained_earnings, description: *as_shown}
          - {name: year_start_date, description: *as_shown}

      - name: export_choices
        description: One row per target and organization, with what was chosen on the command line.
        columns:
          - &target {name: target, description: The name given to `loader export`.}
          - *organization_id
          - {name: start_date, description: Earlier amounts are already in the target's books.}
          - {name: start_load_id, description: The last load that had landed when the start date was set.}
          - {name: is_by_booking, description: "Vouchers are per booking, not per day."}
          - {name: is_by_month, description: "Vouchers are per month, not per day."}
          - {name: end_date, description: The last day of the batch that is being recorded. Null at any other time.}
          - {name: earlier_foreign_load_id, description: The last load that a release before 0.3.0 exported.}
          - {name: has_earlier_foreign, description: Whether the books have its foreign amounts. Null until the user says.}
          - {name: start_import_load_id, description: "If set, it takes the place of `start_load_id` for imports."}
          - {name: first_batch_id, description: The lowest number that a batch may have since a restore.}

      - name: export_batches
        description: One row per batch of files for an accounting system.
        columns:
          - &batch_id {name: batch_id, description: Batches are numbered in order.}
          - *target
          - *organization_id
          - {name: customers_after_load_id, description: It holds the customers that changed after this load.}
          - {name: customers_through_load_id, description: And up to this one.}
          - {name: contents, description: "Its columns, settings, totals and checksums, as JSON."}
          - {name: created_at, description: When it was recorded.}
          - {name: written_at, description: When its files were complete.}
          - {name: voided_at, description: When it was voided. Its amounts are then due again.}

      - name: export_amounts
        config: {meta: {append_only: true}}
        description: What each batch took from the journal. Its columns are those of `unexported_amounts`.
        columns:
          - *batch_id
          - {name: voucher, description: "The voucher that it was exported in. Null if it netted to zero there."}
          - *load_id
          - {name: journal_date, description: Its posting date in the journal.}
          - {name: posting_date, description: Its date in the file.}
          - {name: is_reclassification, description: It corrects an earlier batch.}
          - {name: currency_code, description: Its currency.}
          - {name: entry_type, description: The kind of entry.}
          - {name: booking_key, description: "The booking, in a batch by booking."}
          - {name: account_role, description: The role of its account.}
          - {name: detail, description: "The method, tax name, offering or reseller."}
          - {name: account, description: The account as the target knows it.}
          - {name: offering_dimension, description: "Its code by offering, or empty."}
          - {name: channel_dimension, description: "Its code by channel, or empty."}
          - {name: amount, description: Debit less credit.}
          - {name: home_amount, description: The same in the home currency. Null in batches from before release 0.3.0.}
          - {name: journal_account, description: The account before a setting replaced it.}
          - {name: restated_date, description: "For a restatement, the day that it restates."}

      - name: import_runs
        description: One row per attempt to import a file or to reverse an import.
        columns:
          - &run_id {name: run_id, description: '{{ doc("run_id") }}'}
          - *organization_id
          - {name: kind, description: The input.}
          - {name: status, description: "`committed`, `staged` for approval, `declined` or `rejected`."}
          - {name: reverses_run_id, description: "For a reversal, the run that it takes back."}
          - {name: sha256, description: SHA-256 of the file.}
          - {name: sheet, description: The worksheet that was read.}
          - {name: layout, description: The format and layout that it was read as.}
          - {name: header, description: The file's own names for its cells.}
          - {name: read_count, description: Rows in the file.}
          - {name: accepted_count, description: Rows that passed every check.}
          - {name: quarantined_count, description: Rows that were set aside.}
          - {name: warnings, description: What was worth knowing but no fault.}
          - {name: mismatches, description: The cross-row and cross-file checks that failed.}
          - {name: reason, description: "Why the mismatches were accepted, or why it is reversed."}
          - {name: needs_approval_for, description: Why a second person must approve it.}
          - {name: error_code, description: Why it was rejected.}
          - {name: error_message, description: The error as it was shown.}
          - {name: created_by, description: The account that made it.}
          - {name: created_at, description: When it was made.}
          - {name: decided_by, description: The account that committed or declined it.}
          - {name: decided_at, description: When that was.}
          - *load_id
