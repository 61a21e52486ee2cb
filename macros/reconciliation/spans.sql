{#
A later load can undo a match. The journal then posts a reversal, and a rebuild must post the same one. So every row
of the reconciliation has a validity range, called its span: it is valid from `from_load` up to, but not including,
`to_load`. Which rows are valid at a load never depends on a later load.
#}

{# The `to_load` of a row that is still valid. #}
{% macro forever() -%}
    2147483647
{%- endmacro %}


{# An imported row is valid from the load that imported it until the load that reversed it, if any. #}
{% macro imported_span(rows) -%}
    {{ rows }}._load_id as from_load, coalesce({{ rows }}._reversed_load_id, {{ forever() }}) as to_load
{%- endmacro %}


{# A join condition: the rows of these aliases are all valid at some load. #}
{% macro overlap(aliases) -%}
    greatest({{ aliases | join('.from_load, ') }}.from_load) < least({{ aliases | join('.to_load, ') }}.to_load)
{%- endmacro %}


{# The `from_load` and `to_load` of the span in which the rows of these aliases are all valid. #}
{% macro common_span(aliases) -%}
    greatest({{ aliases | join('.from_load, ') }}.from_load) as from_load,
    least({{ aliases | join('.to_load, ') }}.to_load) as to_load
{%- endmacro %}


{#
Groups the rows by `columns`, and gives the change in each of the `sums` at each load. A row is added at its
`from_load` and subtracted at its `to_load`. Loads that change nothing are left out.
#}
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


{#
A `group by` for rows with spans. It gives one row for each group and each span in which the group's `sums` stay the
same. The sums must include `weight`, which by default is the number of valid rows.
#}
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


{#
Splits each row's span wherever another row with the same key starts or ends. The pieces run from `since` to `till`,
so a window or a `group by` over the key and `since` sees exactly the rows that are valid together.
#}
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
For each key and load, keeps the valid row that comes first in `order`. A row that is sent again unchanged stays one
row. Lower-priority rows are first closed where an open-ended, higher-priority row starts, which avoids a quadratic
join when a row is sent many times.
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


{# An anti-join for rows with spans: keeps each item for the loads at which `taken` has no row with its `item_key`. #}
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


{# A cross join that doubles each row. `sides.<column>` is `first` in one copy and `second` in the other. #}
{% macro both_sides(column, first, second) -%}
    cross join (select {{ first }} as {{ column }} union all select {{ second }} as {{ column }}) as sides
{%- endmacro %}
