-- One row per exported amount, in the batches that have not been voided.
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
    amounts.detail,
    amounts.account,
    amounts.offering_dimension,
    amounts.channel_dimension,
    amounts.amount
from {{ source('ops', 'export_amounts') }} as amounts
inner join {{ source('ops', 'export_batches') }} as batches
    on amounts.batch_id = batches.batch_id and {{ same_loader('amounts', 'batches') }}
where batches.voided_at is null
