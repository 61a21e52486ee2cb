-- Imports that were approved, reversed or accepted with a failed check, since the last close or for this month.
-- Earlier reopenings of this month are listed too.
with own_approvals as (

    select cast(details ->> 'run_id' as integer) as run_id
    from ops.audit
    where action = 'import_approve' and (details ->> 'is_self_approval') = 'true'

),

last_loads as (

    select max(closes.after_load_id) as load_id
    from ops.period_closes as closes
    where closes.close_id = own_close()

),

posted as (

    select distinct run_id
    from finance.journal_lines
    where organization_id = own_organization() and posting_date between own_month() and last_day(own_month())

),

closes as (

    select
        *,
        cast(details ->> 'closed_through' as date) as closed_through,
        lag(cast(details ->> 'closed_through' as date)) over (order by occurred_at) as earlier_through
    from ops.audit
    where organization_id = own_organization() and action in ('period_close', 'period_reopen')

)

select
    date_trunc('second', runs.decided_at) as "When",
    concat_ws(' ', runs.kind, 'reversing run ' || runs.reverses_run_id) as "What",
    runs.run_id as "Run",
    runs.created_by as "Made by",
    if(runs.needs_approval_for is null, null, runs.decided_by) as "Approved by",
    if(own_approvals.run_id is null, null, 'Self-approval') as "Own approval",
    nullif(array_to_string(runs.mismatches, ' '), '') as "Failed checks accepted",
    runs.reason as "Reason"
from ops.import_runs as runs
cross join last_loads
left join own_approvals on runs.run_id = own_approvals.run_id
left join posted on runs.run_id = posted.run_id
where
    runs.organization_id = own_organization() and runs.status = 'committed'
    and (runs.needs_approval_for is not null or runs.reverses_run_id is not null or len(runs.mismatches) > 0)
    and (
        posted.run_id is not null
        or (runs.load_id > earlier_load() and coalesce(runs.load_id <= last_loads.load_id, true))
    )

union all

select
    date_trunc('second', occurred_at) as "When",
    concat('reopened from ', closed_through + 1) as "What",
    null as "Run",
    account as "Made by",
    null as "Approved by",
    null as "Own approval",
    null as "Failed checks accepted",
    details ->> 'reason' as "Reason"
from closes
where closed_through < own_month() and earlier_through >= own_month()

order by "When", "Run"
