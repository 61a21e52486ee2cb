models:
  - name: dim_dates
    description: >
      One row per day, in whole years, from the first date in the facts to the last. The dbt variable
      `fiscal_year_start_month` sets the fiscal columns.
    config: {meta: {primary_key: [date_day], power_bi: {date_key: date_day}}}
    time_spine: {standard_granularity_column: date_day}
    columns:
      - {name: date_day, data_type: date, granularity: day, description: "The day, and this table's key."}
      - {name: calendar_year, data_type: integer, description: Calendar year.}
      - {name: calendar_quarter, data_type: integer, description: "Calendar quarter, 1 to 4."}
      - {name: month_number, data_type: integer, description: "Month, 1 to 12."}
      - name: month_name
        data_type: string
        description: Short English name of the month.
        config: {meta: {power_bi: {sort_by: month_number}}}
      - {name: year_month, data_type: string, description: "Year and month, as `2026-08`."}
      - name: month_start_date
        data_type: date
        description: First day of the month.
        config: {meta: {power_bi: {format: mmm yyyy}}}
      - {name: week_start_date, data_type: date, description: The Monday on or before the day.}
      - {name: weekday_number, data_type: integer, description: "1 for Monday to 7 for Sunday."}
      - name: weekday_name
        data_type: string
        description: Short English name of the weekday.
        config: {meta: {power_bi: {sort_by: weekday_number}}}
      - {name: is_weekend, data_type: boolean, description: It is a Saturday or Sunday.}
      - name: fiscal_year
        data_type: integer
        description: "Fiscal year, named for the calendar year in which it ends."
      - {name: fiscal_quarter, data_type: integer, description: "Quarter of the fiscal year, 1 to 4."}
      - {name: fiscal_month, data_type: integer, description: "Month of the fiscal year, 1 to 12."}
