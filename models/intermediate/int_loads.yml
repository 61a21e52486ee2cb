models:
  - name: int_loads
    description: >
      The local days that each package covers. One row per committed package.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: load_id, description: '{{ doc("load_id") }}'}
      - {name: package_id, description: '{{ doc("package_id") }}'}
      - {name: period_end, description: The source's cursor after this package.}
      - {name: is_bootstrap, description: "It is a bootstrap, not a nightly package."}
      - {name: time_zone, description: "The organization's time zone at the time, or UTC if it had none."}
      - {name: currency_code, description: The organization's currency at the time.}
      - {name: cursor_date, description: Local day on which its cursor falls.}
      - {name: last_date, description: Last local day that its period touches.}
      - {name: first_date, description: Local day of the cursor before it. Null for the first.}
      - {name: package_number, description: "Its position among the organization's packages, from 1."}
