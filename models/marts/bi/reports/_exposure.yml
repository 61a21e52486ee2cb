exposures:
  - name: report
    label: Bookings report
    type: dashboard
    description: The offline HTML page that `loader report` writes.
    owner: {name: Bridgehead}
    depends_on:
      - ref('balances_due')
      - ref('booking_pace')
      - ref('data_quality')
      - ref('dim_channels')
      - ref('dim_customers')
      - ref('dim_offerings')
      - ref('dim_organizations')
      - ref('fct_booking_items')
      - ref('fct_bookings')
      - ref('package_history')
      - ref('reconciliation_exceptions')
      - ref('reconciliation_statements')
      - ref('removed_items')
