exposures:
  - name: report
    label: Bookings report
    type: dashboard
    description: The offline HTML page that `loader report` writes.
    owner: {name: Bridgehead}
    depends_on:
      - ref('balances_due')
      - ref('booking_pace')
      - ref('cancellations')
      - ref('channel_performance')
      - ref('daily_sales')
      - ref('daily_travel_sales')
      - ref('data_quality')
      - ref('dim_organizations')
      - ref('offering_performance')
      - ref('package_history')
      - ref('reconciliation_exceptions')
      - ref('reconciliation_statements')
