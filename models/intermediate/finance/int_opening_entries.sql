-- The journal lines of opening balances, and their reversals.
with posted as (

    {{ posted_and_reversed(ref('int_opening_amounts')) }}

),

runs as (

    select distinct
        organization_id,
        _run_id as run_id,
        balance_date,
        _load_id,
        _reversed_load_id
    from {{ ref('input_opening_balances') }}

),

-- If opening balances are reversed after their month has closed, the reversal posts in a later month. When the
-- month is reopened and new balances are imported, that import moves the reversal back to the new balances' date.
successors as (

    select
        undone.run_id,
        undone._reversed_load_id,
        later.run_id as later_run_id,
        later._load_id,
        later.balance_date,
        min(later.balance_date) over (
            partition by undone.run_id order by later._load_id rows between unbounded preceding and 1 preceding
        ) as moved_date
    from runs as undone
    inner join runs as later on {{ same('undone', 'later') }} and undone._reversed_load_id < later._load_id

),

moves as (

    select
        posted.*,
        successors.later_run_id,
        successors._load_id as later_load_id,
        least(posted.posting_date, greatest(posted.original_date, coalesce(successors.moved_date, posted.posting_date)))
            as from_date,
        greatest(posted.original_date, successors.balance_date) as to_date
    from posted
    inner join successors on posted.run_id = successors.run_id and posted._load_id = successors._reversed_load_id

)

select * from posted
{% for side, amount in [('from', '-amount'), ('to', 'amount')] %}
    union all
    select
        organization_id,
        concat(voucher_id, '|run ', {{ own_run('later_run_id') }}, '|{{ side }}') as voucher_id,
        {{ side }}_date as posting_date,
        original_date,
        entry_type,
        run_id,
        journal_id,
        description,
        account_role,
        detail,
        account_code,
        account_name,
        currency_code,
        {{ amount }} as amount,
        later_load_id as _load_id
    from moves
    where to_date < from_date
{% endfor %}
