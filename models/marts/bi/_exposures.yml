exposures:
  - name: power_bi
    label: Power BI project
    type: dashboard
    description: The semantic model and Parquet files that `loader export power-bi` writes.
    owner: {name: Bridgehead}
    depends_on:
      - ref('fct_bookings')
      - ref('fct_booking_items')
      - ref('fct_booking_taxes')
      - ref('fct_transactions')
      - ref('dim_dates')
      - ref('dim_organizations')
      - ref('dim_customers')
      - ref('dim_offerings')
      - ref('dim_price_codes')
      - ref('dim_channels')
      - ref('dim_portals')
      - ref('dim_agents')
      - ref('booking_pace')
      - ref('deferred_revenue')
      - ref('journal_lines')
      - ref('receivables_ageing')
