models:
  - name: package_history
    description: >
      The outcome of each package. One row per source and package that the loader has tried, committed or
      not, as its last attempt left it.
    columns:
      - {name: source_name, data_type: string, description: The source that listed it.}
      - {name: package_id, data_type: string, description: '{{ doc("package_id") }}'}
      - {name: organization_id, data_type: string, description: "Its organization, once it is committed."}
      - {name: export_type, data_type: string, description: "`bootstrap` or `daily`."}
      - {name: schema_version, data_type: string, description: Its schema version.}
      - {name: sha256, data_type: string, description: The checksum that the index gave.}
      - {name: period_start, data_type: timestamptz, description: Start of its period.}
      - {name: period_end, data_type: timestamptz, description: End of its period.}
      - {name: previous_cursor, data_type: timestamptz, description: The cursor that it continues.}
      - {name: committed_cursor, data_type: timestamptz, description: The source's cursor after the attempt.}
      - {name: download_result, data_type: string, description: "`verified` or `failed`. Null if not reached."}
      - {name: validation_result, data_type: string, description: "`passed` or `failed`. Null if not reached."}
      - {name: processing_result, data_type: string, description: "`committed`, `failed` or `interrupted`."}
      - {name: source_count, data_type: bigint, description: Records that its manifest lists.}
      - {name: loaded_count, data_type: bigint, description: Records accepted.}
      - {name: repeated_count, data_type: bigint, description: Keyed rows that repeated another exactly.}
      - {name: quarantined_count, data_type: bigint, description: Rows kept but not applied.}
      - {name: attempt_count, data_type: bigint, description: How often it was tried.}
      - {name: last_error_code, data_type: string, description: "The last error that it met, even if it then loaded."}
      - {name: warnings, data_type: string, description: "Warnings, one a line."}
      - {name: first_attempted_at, data_type: timestamptz, description: When it was first tried.}
      - {name: committed_at, data_type: timestamptz, description: When it was committed.}
