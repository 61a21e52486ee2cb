{#
A match can be undone by a later load, and the journal must then reverse it on any rebuild too. So every row
of the reconciliation holds for a span of loads, from `from_load` up to but not including `to_load`, and what
holds at one load depends on no later one.
#}

{% macro forever() -%}
    2147483647
{%- endmacro %}


{# The span of an imported row. #}
{% macro imported_span(rows) -%}
    {{ rows }}._load_id as from_load, coalesce({{ rows }}._reversed_load_id, {{ forever() }}) as to_load
{%- endmacro %}


{% macro overlap(aliases) -%}
    greatest({{ aliases | join('.from_load, ') }}.from_load) < least({{ aliases | join('.to_load, ') }}.to_load)
{%- endmacro %}


{% macro common_span(aliases) -%}
    greatest({{ aliases | join('.from_load, ') }}.from_load) as from_load,
    least({{ aliases | join('.to_load, ') }}.to_load) as to_load
{%- endmacro %}


{# What each load adds to the sums, for each value of the columns. #}
{% macro steps(rows, columns, sums) -%}
    select
        {{ columns | join(', ') }},
        case when edges.sign = 1 then from_load else to_load end as load_id
        {%- for name, value in sums.items() %}, sum(edges.sign * {{ value }}) as {{ name }}{% endfor %}
    from {{ rows }} as spanned
    cross join (select 1 as sign union all select -1 as sign) as edges
    where edges.sign = 1 or to_load < {{ forever() }}
    group by {{ columns | join(', ') }}, case when edges.sign = 1 then from_load else to_load end
    having {% for value in sums.values() %}{{ ' or ' if not loop.first }}sum(edges.sign * {{ value }}) != 0{% endfor %}
{%- endmacro %}


{# For each value of the columns, the spans in which any rows hold, with their `weight` and other sums. #}
{% macro spans(rows, columns, sums={'weight': 1}) -%}
    select * from (
        select
            {{ columns | join(', ') }},
            {% for name in sums %}sum({{ name }}) over in_order as {{ name }}, {% endfor %}
            load_id as from_load,
            coalesce(lead(load_id) over in_order, {{ forever() }}) as to_load
        from ({{ steps(rows, columns, sums) }}) as steps
        window in_order as (partition by {{ columns | join(', ') }} order by load_id)
    ) as summed
    where weight > 0
{%- endmacro %}


{# Each row once for each period in which the rows of its key stay the same: `since` and `till`. #}
{% macro over_time(rows, key) -%}
    select spanned.*, periods.since, periods.till
    from {{ rows }} as spanned
    inner join (
        select {{ key }}, since, lead(since) over (partition by {{ key }} order by since) as till
        from (
            select {{ key }}, from_load as since from {{ rows }}
            union
            select {{ key }}, to_load as since from {{ rows }}
        ) as edges
    ) as periods
        on spanned.{{ key }} = periods.{{ key }} and periods.since >= spanned.from_load and periods.since < spanned.to_load
{%- endmacro %}


{#
For each key, the row that comes first in `order`, for as long as it does. A row that is sent again and again
stays one row, and does not cost its square: a better one that never ends ends all the worse.
#}
{% macro prevailing(rows, key, order, columns) -%}
    {%- set contenders -%}
        (
            select * from (
                select
                    {{ key }}, {{ columns | join(', ') }},
                    row_number() over (partition by {{ key }} order by {{ order }}) as precedence,
                    from_load,
                    least(to_load, min(case when to_load = {{ forever() }} then from_load end) over (
                        partition by {{ key }} order by {{ order }} rows between unbounded preceding and 1 preceding
                    )) as to_load
                from {{ rows }} as sent
            ) as cut
            where from_load < to_load
        )
    {%- endset -%}
    {%- set winners -%}
        (
            select {{ key }}, {{ columns | join(', ') }}, since as from_load, till as to_load
            from (
                select *, min(precedence) over (partition by {{ key }}, since) as best
                from ({{ over_time('contenders', key) }}) as timed
            ) as ranked
            where precedence = best
        )
    {%- endset -%}
    select {{ key }}, {{ columns | join(', ') }}, from_load, to_load
    from (
        with contenders as {{ contenders }}
        {{ spans(winners, [key] + columns) }}
    ) as prevailed
{%- endmacro %}


{# The items, cut down to the spans in which no row of `taken` has their `item_key`. #}
{% macro unless_taken(items, taken, columns) -%}
    select
        items.item_key,
        {% for column in columns %}items.{{ column }}, {% endfor %}
        {{ common_span(['items', 'gaps']) }}
    from {{ items }} as items
    left join (
        select
            item_key,
            coalesce(max(to_load) over (
                partition by item_key order by from_load rows between unbounded preceding and 1 preceding
            ), 0) as from_load,
            from_load as to_load
        from (
            select distinct
                item_key,
                case when ends.is_last then {{ forever() }} else from_load end as from_load,
                case when ends.is_last then {{ forever() }} else to_load end as to_load
            from {{ taken }} as taken
            cross join (select true as is_last union all select false as is_last) as ends
        ) as busy
    ) as gaps on items.item_key = gaps.item_key
    where {{ overlap(['items', 'gaps']) }}
{%- endmacro %}


{# A join that gives each row twice, with `column` as each of the values. #}
{% macro both_sides(column, first, second) -%}
    cross join (select {{ first }} as {{ column }} union all select {{ second }} as {{ column }}) as sides
{%- endmacro %}
