-- Formats 1 and 2 stored no lines with a close. This stores those that the journal shows, before dbt builds it again.
-- They get the home amounts that `finance.reporting_journal` showed: at the rate of their posting day, if it had one.
-- Each format had its own columns, so they are copied by name. -- noqa: disable=AM04,RF02
insert into ops.frozen_closes
select
    max(close_id) as close_id,
    organization_id
from ops.period_closes
group by organization_id;

insert into ops.frozen_lines by name
with rated as (

    select
        closes.close_id,
        lines.* exclude (_load_id),
        lines._load_id as load_id,
        organizations.currency_code as home_currency_code,
        case when lines.currency_code = organizations.currency_code then 1 else rates.rate end as exchange_rate,
        -- Rounding the voucher's running total keeps it in balance.
        sum(lines.debit_amount - lines.credit_amount) over (
            partition by lines.voucher_id, lines.posting_date order by lines.rowid
        ) as running_amount
    from finance.journal_lines as lines
    inner join ops.frozen_closes as frozen on lines.organization_id = frozen.organization_id
    inner join ops.period_closes as closes on frozen.close_id = closes.close_id
    left join core.organizations on lines.organization_id = organizations.organization_id
    left join temp.old_rates as rates
        on
            lines.organization_id = rates.organization_id
            and lines.currency_code = rates.currency_code
            and lines.posting_date = rates.date_day
            and organizations.currency_code = rates.reporting_currency_code
    where lines.posting_date <= closes.closed_through

),

valued as (

    select
        * exclude (running_amount),
        round(running_amount * exchange_rate, 4)
        - round((running_amount - debit_amount + credit_amount) * exchange_rate, 4) as home_amount
    from rated

)

select
    * exclude (home_amount),
    case when home_amount <= 0 then 0 else home_amount end as home_debit_amount,
    case when home_amount >= 0 then 0 else -home_amount end as home_credit_amount
from valued;
