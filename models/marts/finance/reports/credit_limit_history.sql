-- One row per version of a customer's credit limit in a currency, reversed ones included.
with sent as (

    {{ bridgehead.imported(source('imports', 'import_credit_limits'), reversed=true) }}

),

runs as (

    select * from {{ source('ops', 'import_runs') }}

),

-- A limit with no effective date starts on the day of the organization's cursor when it was approved.
approvals as (

    select
        runs.run_id,
        coalesce(max(case when loads.load_id < runs.load_id then loads.cursor_date end), min(loads.cursor_date))
            as cursor_date,
        max(loads.cursor_date) as as_of_date
    from runs
    inner join {{ ref('int_loads') }} as loads on {{ same('runs', 'loads') }}
    where runs.kind = 'credit-limits'
    group by runs.run_id

),

versions as (

    select distinct
        sent.organization_id,
        sent.customer_id,
        sent.currency_code,
        cast(sent.credit_limit as decimal(18, 4)) as credit_limit,
        coalesce(cast(sent.effective_date as date), approvals.cursor_date) as valid_from,
        approvals.as_of_date,
        sent._load_id,
        sent._reversed_load_id,
        sent.effective_date is not null as is_dated
    from sent
    inner join approvals on sent._run_id = approvals.run_id

),

sequenced as (

    select
        *,
        lead(valid_from) over (
            partition by organization_id, customer_id, currency_code, _reversed_load_id
            order by valid_from, _load_id, is_dated
        ) as next_from
    from versions

)

select
    limits.organization_id,
    {{ make_key(['limits.organization_id', 'limits.customer_id']) }} as customer_key,
    limits.customer_id,
    limits.currency_code,
    limits.credit_limit,
    limits.valid_from,
    case when limits._reversed_load_id is null and limits.next_from > limits.valid_from then limits.next_from - 1 end
        as valid_to,
    case
        when limits._reversed_load_id is not null then 'reversed'
        when limits.next_from = limits.valid_from then 'replaced'
        when limits.valid_from > limits.as_of_date then 'scheduled'
        when limits.next_from <= limits.as_of_date then 'ended'
        else 'in force'
    end as limit_state,
    runs.run_id,
    runs.created_by as requested_by,
    runs.decided_by as approved_by,
    runs.decided_at as approved_at,
    reversals.decided_at as reversed_at
from sequenced as limits
inner join runs on limits._load_id = runs.load_id
left join runs as reversals on limits._reversed_load_id = reversals.load_id
