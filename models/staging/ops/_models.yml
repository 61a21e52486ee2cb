models:
  - name: stg_packages
    description: One row per committed package.
    data_tests:
      - one_row_per:
          name: packages_are_committed_once
          arguments: {key: [source_name, package_id]}
    columns:
      - {name: load_id, description: '{{ doc("load_id") }}'}
      - {name: source_name, description: The named source that it came from.}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: package_id, description: '{{ doc("package_id") }}'}
      - {name: export_type, description: "`bootstrap` or `daily`."}
      - {name: period_end, description: The cursor that it moved its source to.}
      - {name: previous_cursor, description: The cursor that it continued.}

  - name: stg_package_files
    description: One row per committed package and dataset that it held, even with no rows.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: load_id, description: '{{ doc("load_id") }}'}
      - {name: dataset, description: The file's name without `.csv`.}

  - name: stg_import_runs
    description: One row per committed import, with the load of its reversal if it has one.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: kind, description: The input.}
      - {name: layout, description: The format that it was read as.}
      - {name: created_at, description: When the file was imported.}
      - {name: load_id, description: '{{ doc("load_id") }}'}
      - {name: reversed_load_id, description: The load that took it back.}
