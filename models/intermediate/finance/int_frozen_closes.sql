-- One row per close whose lines are stored. They are in force up to `frozen_through`, which a later reopening
-- brings forward. The loader runs this model too, to know which lines a new close must store.
with closes as (

    select
        organization_id,
        close_id,
        min(closed_through) over (partition by organization_id order by close_id desc) as frozen_through
    from {{ source('ops', 'period_closes') }}

)

select closes.*
from closes
inner join {{ source('ops', 'frozen_closes') }} as frozen on {{ same('closes', 'frozen', ['close_id']) }}
