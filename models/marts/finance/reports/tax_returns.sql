-- One row per filed return, beside the journal's tax. Names match whatever their letter case.
with receipts as (

    select
        *,
        {{ seed_word('tax_name') }} as tax_word
    from {{ ref('input_vat_receipts') }}

),

period_ends as (

    select distinct
        organization_id,
        period_end as as_of_date
    from receipts

),

rates as (

    {{ tax_rates('period_ends') }}

),

posted as (

    select
        receipts._run_id,
        receipts._row,
        {{ total('journal.credit_amount - journal.debit_amount') }} as tax_amount
    from receipts
    left join {{ ref('journal_summary') }} as journal
        on
            {{ same('receipts', 'journal', ['currency_code']) }}
            and journal.account_role = 'tax_payable'
            and receipts.tax_word = {{ seed_word('journal.detail') }}
            and journal.posting_date between receipts.period_start and receipts.period_end
    group by receipts._run_id, receipts._row

)

select
    receipts.organization_id,
    receipts.tax_name,
    receipts.period_start,
    receipts.period_end,
    receipts.filed_reference,
    receipts.filed_date,
    receipts.currency_code,
    receipts.tax_amount as filed_amount,
    posted.tax_amount as journal_amount,
    cast(receipts.tax_amount - posted.tax_amount as decimal(18, 4)) as difference_amount,
    rates.rate_percent,
    receipts._run_id as run_id
from receipts
inner join posted on receipts._run_id = posted._run_id and receipts._row = posted._row
left join rates on {{ same('receipts', 'rates', ['tax_word']) }} and receipts.period_end = rates.as_of_date
