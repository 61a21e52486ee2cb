{#
Fails for each booking whose totals or row count differ from those in a canonical table. A total may be off by
less than 0.0001 for each amount that had to be rounded, and by nothing otherwise.

Grouping by booking is costly, so it is done only for organizations whose own totals are not exactly equal.
#}
{% test ties_to(model, to, sums, same_rows=true) %}

{% set grains = {'organizations': 'organization_id', 'bookings': 'organization_id, booking_id'} %}

with
{% for name, grain in grains.items() %}
differing_{{ name }} as (

    select {{ grain }}
    from (
        {% for relation, sign, columns in [(model, 1, sums.keys()), (to, -1, sums.values())] %}
            select
                {{ grain }},
                {% for column in columns %}
                    {{ bridgehead.widened('%s * coalesce(sum(%s), 0)' % (sign, column)) }} as amount_{{ loop.index }},
                    {{ bridgehead.count_where(bridgehead.needs_rounding(column)) if name == 'bookings' else 0 }}
                        as rounded_count_{{ loop.index }},
                {% endfor %}
                {{ sign if same_rows else 0 }} * count(*) as row_count
            from (select * from {{ relation }}) as compared
            {% if name == 'bookings' %}
                where organization_id in (select organization_id from differing_organizations)
            {% endif %}
            group by {{ grain }}
            {{ 'union all' if loop.first }}
        {% endfor %}
    ) as sides
    group by {{ grain }}
    having
        sum(row_count) != 0
        {% for _ in sums %}
            or (
                sum(amount_{{ loop.index }}) != 0
                and abs(sum(amount_{{ loop.index }})) >= cast(sum(rounded_count_{{ loop.index }}) as integer) * 0.000100
            )
        {% endfor %}

){{ ',' if not loop.last }}
{% endfor %}

select * from differing_bookings

{% endtest %}
