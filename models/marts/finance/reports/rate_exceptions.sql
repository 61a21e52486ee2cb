-- One row per organization, currency and day that has sales or postings which cannot be converted.
{% for mart, (day, _) in reported_marts().items() %}
    select
        organization_id,
        currency_code,
        {{ day }} as date_day,
        reporting_currency_code,
        problem,
        rate_date
    from ({{ at_rates(mart) }}) as rated
    where problem is not null
    {% if not loop.last %}union{% endif %}
{% endfor %}
