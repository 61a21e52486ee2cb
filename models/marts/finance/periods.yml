models:
  - name: periods
    description: >
      One row per organization and month, from its first posting up to its cursor or its last posting.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: posting_month, data_type: date, description: First day of the month.}
      - {name: is_closed, data_type: boolean, description: "It has been closed with `loader period close`."}
      - name: has_zaui_data
        data_type: boolean
        description: It lies between the first posting of a booking and the cursor. Only imports reach other months.
      - {name: month_end_date, data_type: date, description: Last day of the month.}
      - {name: close_id, data_type: integer, description: The close that froze it. Null while it is open.}
      - name: close_start_date
        data_type: date
        description: First day of the first month that the same close froze or, for an open month, that is open.
