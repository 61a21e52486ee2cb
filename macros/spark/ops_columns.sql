{#
The `ops` tables that a lake carries, with their types in Spark.
What an older loader lacks is read as empty.
Generated from loader/warehouse/migrations/ by `make generate`.
#}
{% macro ops_columns() %}
    {{ return({
        "packages": {
            "load_id": "integer",
            "source_name": "string",
            "organization_id": "string",
            "package_id": "string",
            "run_id": "string",
            "export_type": "string",
            "schema_version": "string",
            "sha256": "string",
            "size_bytes": "bigint",
            "period_start": "timestamp",
            "period_end": "timestamp",
            "previous_cursor": "timestamp",
            "gap_start": "timestamp",
            "is_demo": "boolean",
            "committed_at": "timestamp"
        },
        "package_files": {
            "organization_id": "string",
            "load_id": "integer",
            "dataset": "string",
            "dataset_version": "string",
            "sha256": "string",
            "size_bytes": "bigint",
            "source_count": "bigint",
            "loaded_count": "bigint",
            "repeated_count": "bigint",
            "quarantined_count": "bigint"
        },
        "quarantine": {
            "organization_id": "string",
            "load_id": "integer",
            "dataset": "string",
            "file_row": "integer",
            "reason": "string"
        },
        "import_runs": {
            "run_id": "integer",
            "organization_id": "string",
            "kind": "string",
            "status": "string",
            "reverses_run_id": "integer",
            "sha256": "string",
            "sheet": "string",
            "layout": "string",
            "header": "array<string>",
            "read_count": "bigint",
            "accepted_count": "bigint",
            "quarantined_count": "bigint",
            "warnings": "array<string>",
            "mismatches": "array<string>",
            "reason": "string",
            "needs_approval_for": "string",
            "error_code": "string",
            "error_message": "string",
            "created_by": "string",
            "created_at": "timestamp",
            "decided_by": "string",
            "decided_at": "timestamp",
            "load_id": "integer"
        },
        "export_amounts": {
            "batch_id": "integer",
            "voucher": "string",
            "load_id": "integer",
            "journal_date": "date",
            "posting_date": "date",
            "is_reclassification": "boolean",
            "currency_code": "string",
            "entry_type": "string",
            "booking_key": "string",
            "account_role": "string",
            "detail": "string",
            "account": "string",
            "offering_dimension": "string",
            "channel_dimension": "string",
            "amount": "decimal(18,4)"
        },
        "frozen_lines": {
            "close_id": "integer",
            "organization_id": "string",
            "load_id": "integer",
            "voucher_id": "string",
            "posting_date": "date",
            "original_date": "date",
            "restated_date": "date",
            "entry_type": "string",
            "booking_key": "string",
            "booking_id": "string",
            "transaction_id": "string",
            "run_id": "integer",
            "journal_id": "string",
            "description": "string",
            "account_role": "string",
            "detail": "string",
            "account_code": "string",
            "account_name": "string",
            "offering_dimension": "string",
            "channel_dimension": "string",
            "currency_code": "string",
            "debit_amount": "decimal(18,4)",
            "credit_amount": "decimal(18,4)",
            "foreign_currency_code": "string",
            "foreign_amount": "decimal(38,18)",
            "home_currency_code": "string",
            "exchange_rate": "decimal(38,18)",
            "home_debit_amount": "decimal(18,4)",
            "home_credit_amount": "decimal(18,4)"
        },
        "attempts": {
            "attempt_id": "integer",
            "source_name": "string",
            "package_id": "string",
            "export_type": "string",
            "schema_version": "string",
            "sha256": "string",
            "period_start": "timestamp",
            "period_end": "timestamp",
            "previous_cursor": "timestamp",
            "committed_cursor": "timestamp",
            "download_result": "string",
            "validation_result": "string",
            "source_count": "bigint",
            "loaded_count": "bigint",
            "processing_result": "string",
            "error_code": "string",
            "error_message": "string",
            "warnings": "string",
            "load_id": "integer",
            "started_at": "timestamp",
            "processed_at": "timestamp"
        },
        "erasures": {
            "organization_id": "string",
            "customer_id": "string",
            "erased_at": "timestamp"
        },
        "period_closes": {
            "close_id": "integer",
            "organization_id": "string",
            "closed_through": "date",
            "after_load_id": "integer"
        },
        "frozen_closes": {
            "close_id": "integer",
            "organization_id": "string"
        },
        "export_choices": {
            "target": "string",
            "organization_id": "string",
            "start_date": "date",
            "start_load_id": "integer",
            "is_by_booking": "boolean"
        },
        "export_batches": {
            "batch_id": "integer",
            "target": "string",
            "organization_id": "string",
            "customers_after_load_id": "integer",
            "customers_through_load_id": "integer",
            "contents": "string",
            "created_at": "timestamp",
            "written_at": "timestamp",
            "voided_at": "timestamp"
        }
    }) }}
{% endmacro %}
