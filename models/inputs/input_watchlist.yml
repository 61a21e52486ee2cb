# Generated from loader/landing/catalog/watchlist.toml by `make generate`.
sources:
- name: imports
  schema: raw
  loader: loader import
  tables:
  - name: import_watchlist
    description: A sanctions list, or any other list of names to screen against.
    columns:
    - {name: list_name, description: 'The list, such as ofac-sdn or un. Give your own with `--set`.'}
    - {name: listed_name, description: One name of the entry. A comma may follow the family name.}
    - {name: listing_id, description: 'The entry''s lasting ID, which its aliases share. If empty, the name.'}
    - {name: name_type, description: 'Which of the entry''s names it is. If empty, primary.'}
    - {name: listing_type, description: 'What is listed, such as individual, entity or vessel.'}
    - {name: programs, description: The sanctions that it falls under.}
    - {name: listing_remarks, description: 'What helps to tell it from a namesake, such as a date of birth.'}
    - {name: file_part, description: 'How much of the list the file replaces. If empty, the whole.'}
    - {name: published_date, description: The day of this edition.}
    - {name: stated_count, description: How many entries the file says that it has.}
    - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
    - {name: _row, description: The row's place in its file.}
    - {name: _line, description: The line of the file on which it starts.}
    - {name: _is_accepted, description: False if the row is quarantined.}
    - {name: _cells, description: 'The row as it was sent, before any value was normalized.'}
models:
- name: input_watchlist
  description: A sanctions list, or any other list of names to screen against. One row per accepted row of each committed
    run, except reversed runs.
  config: {schema: inputs, alias: watchlist}
  columns:
  - {name: organization_id, description: The organization that it was imported for.}
  - {name: list_name, data_type: string, description: 'The list, such as ofac-sdn or un. Give your own with `--set`.'}
  - {name: listed_name, data_type: string, description: One name of the entry. A comma may follow the family name.}
  - {name: listing_id, data_type: string, description: 'The entry''s lasting ID, which its aliases share. If empty, the name.'}
  - {name: name_type, data_type: string, description: 'Which of the entry''s names it is. If empty, primary.'}
  - {name: listing_type, data_type: string, description: 'What is listed, such as individual, entity or vessel.'}
  - {name: programs, data_type: string, description: The sanctions that it falls under.}
  - {name: listing_remarks, data_type: string, description: 'What helps to tell it from a namesake, such as a date of birth.'}
  - {name: file_part, data_type: string, description: 'How much of the list the file replaces. If empty, the whole.'}
  - {name: published_date, data_type: date, description: The day of this edition.}
  - {name: stated_count, data_type: integer, description: How many entries the file says that it has.}
  - {name: _run_id, description: The import that brought the row. See `ops.import_runs`.}
  - {name: _row, description: The row's place in its file.}
  - {name: _line, description: The line of the file on which it starts.}
  - {name: _load_id, description: The load that committed it.}
