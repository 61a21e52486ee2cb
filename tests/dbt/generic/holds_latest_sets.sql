{# Fails for each load whose rows in a child table differ from the latest sets in `raw`. #}
{% test holds_latest_sets(model, staged, dataset) %}

{% set mark = bridgehead.progress_marks().get(model.identifier) if execute and load_relation(model) %}
{% set audited = bridgehead.audited_load(model) %}
{% set loads = 'between %d and %d' % (audited + 1, mark['load_id'] if mark else 0) %}

with sides as (

    select _load_id, 1 as copies, _row from {{ model }} as stored
    {% if audited %}
        where exists (
            select 1 from ({{ bridgehead.emitted_bookings(dataset, loads) }}) as emitted
            where {{ bridgehead.same('stored', 'emitted', ['booking_id']) }}
        )
    {% endif %}
    union all
    select _load_id, -1 as copies, -_row as _row
    from ({{ bridgehead.latest_children(staged, dataset, loads) }}) as due

)

select _load_id, sum(copies) as surplus_rows
from sides
group by _load_id
having sum(copies) != 0 or sum(_row) != 0

{% endtest %}
