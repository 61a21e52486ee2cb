-- One row per month and finding: what `loader period check` says about closing it.
{% for subject in ['mapping', 'accounts', 'ties', 'bookings', 'statements', 'opening', 'clearing', 'suspense'] %}
    select * from {{ ref('findings_on_' ~ subject) }}  -- noqa: AM04
    {{ 'union all' if not loop.last }}
{% endfor %}
