-- Every voucher balances. Lines never change, so a nightly build checks only those since the last passing build.
select
    voucher_id,
    posting_date,
    currency_code
from {{ ref('journal_lines') }}
where _load_id > {{ audited_load(ref('journal_lines')) }}
group by voucher_id, posting_date, currency_code
having sum(debit_amount) != sum(credit_amount)
