-- One row per exported amount, in the batches that have not been voided. Batches from before release 0.3.0 recorded
-- no home amounts, and leave the newer columns of `ops.export_amounts` null.
select
    batches.target,
    batches.organization_id,
    amounts.batch_id,
    amounts.voucher,
    amounts.load_id,
    amounts.journal_date,
    amounts.posting_date,
    amounts.is_reclassification,
    amounts.currency_code,
    amounts.entry_type,
    amounts.booking_key,
    amounts.account_role,
    case when amounts.account_role = 'rounding' and amounts.home_amount is null then 'export' else amounts.detail end
        as detail,
    amounts.account,
    amounts.offering_dimension,
    amounts.channel_dimension,
    amounts.amount,
    books.home_currency_code,
    coalesce(amounts.home_amount, case when amounts.currency_code = books.home_currency_code then amounts.amount end)
        as home_amount,
    coalesce(amounts.journal_account, amounts.account) as journal_account,
    amounts.restated_date,
    -- Those batches could also export, after the cutover, a late change that the journal dated before it.
    case
        when
            amounts.home_amount is null and amounts.load_id > books.opening_load_id
            and amounts.journal_date <= books.cutover_date and amounts.posting_date > books.cutover_date
            then books.cutover_date + 1
    end as moved_date
from {{ source('ops', 'export_amounts') }} as amounts
inner join {{ source('ops', 'export_batches') }} as batches
    on amounts.batch_id = batches.batch_id and {{ same_loader('amounts', 'batches') }}
inner join {{ ref('int_books') }} as books on {{ same('batches', 'books') }}
where batches.voided_at is null
