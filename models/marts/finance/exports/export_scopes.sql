-- One row per organization and accounting system, with the start date and other limits of its next batch.
with choices as (

    select
        choices.target,
        choices.organization_id,
        choices.start_date,
        choices.is_by_booking,
        choices.start_load_id as chosen_load_id,
        -- The accounting system has everything up to this load. A later load that is dated before the start
        -- is a late change, and must still be exported.
        greatest(choices.start_load_id, max(loads.load_id)) as start_load_id
    from {{ source('ops', 'export_choices') }} as choices
    left join {{ ref('int_loads') }} as loads
        on {{ same('choices', 'loads') }} and choices.start_date > loads.last_date
    group by
        choices.target, choices.organization_id, choices.start_date, choices.is_by_booking,
        choices.start_load_id

)

select
    targets.organization_id,
    targets.target,
    targets.home_currency_code,
    targets.rounding_account,
    choices.start_date,
    choices.start_load_id,
    choices.chosen_load_id,
    closes.first_open_date,
    coalesce(choices.is_by_booking, false) as is_by_booking,
    {{ next_batch(source('ops', 'export_batches'), 'targets.organization_id') }} as batch_id
from {{ ref('export_targets') }} as targets
left join choices on {{ same('targets', 'choices', ['target']) }}
left join {{ ref('int_open_periods') }} as closes on {{ same('targets', 'closes') }} and closes.load_id is null
