{# The detail of an entry's other side: commission is owed to the reseller that earned it. #}
{% macro contra_detail() -%}
    coalesce(case when entry_type = 'commission' then detail end, '')
{%- endmacro %}


{#
Posts imported lines in their own load, and with the opposite sign in `_reversed_load_id`. A line that is dated in a
closed period posts on the first open day. A reversal is never dated before the line that it reverses.
#}
{% macro posted_and_reversed(lines) %}

select
    lines.organization_id,
    concat_ws(
        '|', lines.organization_id, concat('run ', {{ own_run('lines.run_id') }}), lines.journal_id, lines.entry_type,
        lines.original_date, lines.currency_code, case when sides.sign = -1 then 'reversal' end
    ) as voucher_id,
    greatest(lines.original_date, at_import.first_open_date, at_reversal.first_open_date) as posting_date,
    lines.original_date,
    lines.entry_type,
    lines.run_id,
    lines.journal_id,
    lines.description,
    lines.account_role,
    lines.detail,
    lines.account_code,
    lines.account_name,
    lines.currency_code,
    cast(sides.sign * lines.amount as decimal(18, 4)) as amount,
    case when sides.sign = 1 then lines._load_id else lines._reversed_load_id end as _load_id
from {{ lines }} as lines
inner join (select 1 as sign union all select -1 as sign) as sides
    on sides.sign = 1 or lines._reversed_load_id is not null
left join {{ ref('int_open_periods') }} as at_import on lines._load_id = at_import.load_id
left join {{ ref('int_open_periods') }} as at_reversal
    on at_reversal.load_id = case when sides.sign = -1 then lines._reversed_load_id end

{% endmacro %}
