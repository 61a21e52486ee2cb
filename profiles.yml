bridgehead:
  target: duckdb
  outputs:
    duckdb: &production
      type: duckdb
      path: "{{ env_var('LOADER_DATA_DIR', '') or 'data' }}/warehouse.duckdb"
      threads: 2
      plugins:
        - module: loader.project.dbt_plugin
      retries:
        # `loader status` can hold the file for a moment.
        connect_attempts: 3
        retryable_exceptions: [IOException]
      config_options:
        memory_limit: "{{ env_var('LOADER_MEMORY_LIMIT', '3GB') }}"
        preserve_insertion_order: false
        write_buffer_row_group_count: 1
        checkpoint_threshold: 128MB
      settings:
        TimeZone: UTC
    # Reads the same loaded data, and builds into `dev`, `dev_bi` and so on. See docs/developing.md.
    dev:
      <<: *production
      schema: dev
    # Builds from the lake that LOADER_LAKE names. See docs/scaling.md.
    spark:
      type: spark
      method: session
      host: localhost
      schema: analytics
      threads: 2
      server_side_parameters:
        spark.sql.session.timeZone: UTC
        spark.sql.decimalOperations.allowPrecisionLoss: "false"
