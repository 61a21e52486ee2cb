-- Whether each bank and gateway balance is proved at the month's end.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

with statements as (

    select
        *,
        -- An account that was emptied and is no longer used has nothing to prove.
        is_reconciled or (
            stated_date is null and is_anchored and closing_amount = 0 and in_amount = 0 and out_amount = 0
            and open_to_date_count = 0
        ) as is_settled
    from {{ ref('reconciliation_statements') }}

)

select
    {{ finding(
        "'balances'", 'statement', "case when is_settled then 'information' else 'problem' end",
        "case
            when is_reconciled then concat('The lines give the balance that was stated for ', cast(stated_date as string), '.')
            when is_settled then 'The account is empty, and nothing moved.'
            when difference_amount != 0 then concat('The balance stated for ', cast(stated_date as string), ' differs from the lines by this much.')
            else concat('This balance is not reconciled: ', problem, '.')
        end",
        "case
            when is_settled then null
            when difference_amount != 0 then 'Import the missing lines, or correct the stated or the opening balance.'
            when stated_date is not null and open_to_date_count > 0 then 'Decide the open items.'
            else concat(
                'Import the lines up to the last day, then run `loader balance ACCOUNT ', cast(last_day(posting_month) as string),
                ' AMOUNT', case when account_type = 'gateway' then ' --gateway' else '' end, '`.'
            )
        end",
        "concat_ws(' ', account_type, nullif(account_name, ''))", 'currency_code',
        'case when difference_amount != 0 then difference_amount else coalesce(stated_amount, closing_amount) end'
    ) }}
from statements as months

union all

select
    {{ finding(
        "'balances'", 'booked_elsewhere', "'information'", "'This much of its balance is booked elsewhere, and is not in this ledger.'",
        subject="concat_ws(' ', account_type, nullif(account_name, ''))", currency='currency_code', amount='elsewhere_to_date_amount'
    ) }}
from statements as months
where elsewhere_to_date_amount != 0

union all

select
    {{ finding(
        "'balances'", 'no_statements', "'information'",
        "'No statement is imported up to this month, so no balance is proved and payments stay in clearing.'",
        subject="'Banks and gateways'"
    ) }}
from {{ ref('periods') }} as months
where not exists (
    select 1 from {{ ref('reconciliation_items') }} as items
    where {{ up_to_month_end('items', 'item_date') }} and items.item_type in ('bank line', 'gateway line')
)
