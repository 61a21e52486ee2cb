-- One row per room and rate, from the newest snapshot of each supplier, hotel and stay.
with sent as (

    select
        rooms.*,
        coalesce(rooms.snapshot_at, runs.created_at) as stated_at
    from {{ ref('input_hotel_availability') }} as rooms
    inner join {{ ref('stg_import_runs') }} as runs on rooms._run_id = runs.run_id

),

rooms as (

    select
        *,
        coalesce(expires_at, {{ dbt.dateadd('second', 'ttl_seconds', 'stated_at') }}) as good_until,
        dense_rank() over (
            partition by organization_id, supplier_code, hotel_id, check_in_date, check_out_date
            order by stated_at desc, _load_id desc
        ) as recency
    from sent

)

select
    rooms.organization_id,
    rooms.supplier_code,
    rooms.hotel_id,
    rooms.hotel_name,
    rooms.check_in_date,
    rooms.check_out_date,
    rooms.room_type,
    rooms.rate_plan,
    rooms.room_count,
    rooms.currency_code,
    rooms.total_amount,
    rooms.stated_at as snapshot_at,
    rooms.good_until as expires_at,
    rooms.good_until <= organizations.cursor_at as is_expired,
    rooms._run_id
from rooms
left join {{ ref('dim_organizations') }} as organizations on {{ same('rooms', 'organizations') }}
where rooms.recency = 1
