{#
For each `key` and each row of `days` (an organization and an `as_of_date`), the rule that is valid on that day.
If validity ranges overlap, the one that starts latest applies.
#}
{% macro in_force(rules, key, days) %}

select * from (
    select
        rules.*,
        days.as_of_date,
        row_number() over (
            partition by rules.organization_id, days.as_of_date, rules.{{ key | join(', rules.') }}
            order by rules.valid_from desc, rules._load_id desc, rules._row
        ) as _precedence
    from {{ rules }} as rules
    inner join {{ days }} as days
        on
            {{ same('rules', 'days') }}
            and days.as_of_date between rules.valid_from and coalesce(rules.valid_to, days.as_of_date)
) as ranked
where _precedence = 1

{% endmacro %}
