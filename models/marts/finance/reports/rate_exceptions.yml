models:
  - name: rate_exceptions
    description: >
      What cannot be converted to the reporting currency. One row per organization, currency and day that
      has such sales or postings.
    columns:
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: currency_code, data_type: string, description: '{{ doc("currency_code") }}'}
      - {name: date_day, data_type: date, description: The day of booking or posting.}
      - {name: reporting_currency_code, data_type: string, description: The currency that is reported in.}
      - name: problem
        data_type: string
        description: "The rate is `missing` or `stale`, or the result `too large` to hold."
      - {name: rate_date, data_type: date, description: "The date of the last rate, if there is one."}
