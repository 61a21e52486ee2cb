-- Every voucher balances, in its own currency and at home. A nightly build checks only the lines that are new.
select
    voucher_id,
    posting_date,
    currency_code
from {{ ref('journal_lines') }}
where _load_id > {{ audited_load(ref('journal_lines')) }}
group by voucher_id, posting_date, currency_code
having sum(debit_amount) != sum(credit_amount) or sum(home_debit_amount) != sum(home_credit_amount)
