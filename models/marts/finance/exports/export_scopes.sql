-- One row per organization and accounting system, with the first and last day and other limits of its next batch.
with choices as (

    select * from {{ source('ops', 'export_choices') }}

),

-- The accounting system has everything up to this load. A later load that is dated before the start is a late
-- change, and must still be exported.
starts as (

    select
        choices.target,
        choices.organization_id,
        max(loads.load_id) as load_id
    from choices
    inner join {{ ref('int_loads') }} as loads
        on {{ same('choices', 'loads') }} and choices.start_date > loads.last_date
    group by choices.target, choices.organization_id

)

select
    targets.organization_id,
    targets.target,
    targets.home_currency_code,
    targets.rounding_account,
    targets.rounding_account_code,
    books.cutover_date,
    greatest(choices.start_date, books.cutover_date + 1) as start_date,
    choices.start_date as chosen_date,
    coalesce(choices.start_import_load_id, choices.start_load_id) as chosen_load_id,
    greatest(choices.start_load_id, starts.load_id) as start_load_id,
    choices.end_date,
    coalesce(choices.is_by_booking, false) as is_by_booking,
    coalesce(choices.is_by_month, false) as is_by_month,
    choices.earlier_foreign_load_id,
    choices.has_earlier_foreign,
    greatest({{ next_batch(source('ops', 'export_batches'), 'targets.organization_id') }}, choices.first_batch_id)
        as batch_id
from {{ ref('export_targets') }} as targets
inner join {{ ref('int_books') }} as books on {{ same('targets', 'books') }}
left join choices on {{ same('targets', 'choices', ['target']) }}
left join starts on {{ same('targets', 'starts', ['target']) }}
