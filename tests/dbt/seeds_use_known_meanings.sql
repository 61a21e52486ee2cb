-- A misspelled meaning in a seed would count a cancelled booking as a sale, or drop a payment.
select
    'statuses' as seed,
    status as word
from {{ ref('int_statuses') }}
where
    not coalesce(
        (applies_to in ('booking', 'item') and meaning in ('active', 'cancelled'))
        or (applies_to = 'booking' and meaning in ('cancelled_billed', 'unsold'))
        or (applies_to = 'transaction' and meaning in ('completed', 'pending', 'failed')),
        false
    )
union all
select
    'travel_statuses' as seed,
    status as word
from {{ ref('travel_statuses') }}
where
    status is not null and concat_ws(': ', lower(trim(applies_to)), lower(trim(meaning))) not in (
        'document: sale', 'document: refund', 'document: debit memo', 'document: credit memo', 'document: other',
        'memo word: open', 'memo word: billed', 'memo word: disputed', 'memo word: cancelled',
        'memo: posted', 'memo: not posted', 'booking: active', 'booking: cancelled', 'flight: flown', 'flight: no show',
        'flight: confirmed', 'flight: waitlisted', 'flight: requested', 'flight: cancelled', 'ticket: issued',
        'ticket: void', 'ticket: refunded', 'ticket: exchanged'
    )
union all
select
    'ledger_entries' as seed,
    ledger_entry as word
from {{ ref('int_ledger_entries') }}
where coalesce(direction, '') not in ('in', 'out')
union all
select
    'payment_methods' as seed,
    method as word
from {{ ref('int_payment_methods') }}
where coalesce(method_type, '') not in ('money', 'gift_certificate', 'discount', 'on_account', 'pay_later')
union all
select
    'accounts' as seed,
    account_role as word
from {{ ref('accounts') }}
where
    lower(trim(account_role)) not in (
        'clearing', 'on_account', 'discount', 'revenue', 'tax_payable', 'commission_expense', 'commission_payable',
        'gateway_reserve', 'gateway_advance', 'suspense',
        'bank', 'gateway_balance', 'payouts_in_transit', 'gateway_fees', 'chargebacks', 'gateway_adjustments',
        'exchange_difference'
    )
    -- These have one account each, so a row for a detail would never be used.
    and not (
        trim(detail) = '*' and lower(trim(account_role)) in (
            'receivable', 'deferred_revenue', 'gift_liability', 'unallocated_sales', 'unexplained_balance',
            'rounding', 'split_voucher', 'bank_charges', 'interest', 'settlement_difference', 'airline_memos',
            'bsp_payable', 'retained_earnings'
        )
    )
union all
select
    'dimensions' as seed,
    dimension as word
from {{ ref('dimensions') }}
where lower(trim(dimension)) not in ('offering', 'channel')
union all
select
    'settlement_routes' as seed,
    method as word
from {{ ref('settlement_routes') }}
where
    method is not null and not coalesce(
        lower(trim(route)) in ('gateway', 'bank', 'daily', 'none')
        and try_cast(days_before as integer) between 0 and 60
        and try_cast(days_after as integer) between 0 and 60,
        false
    )
union all
select
    'bank_rules' as seed,
    words as word
from {{ ref('bank_rules') }}
where
    words is not null and not coalesce(
        lower(trim(looks_at)) in ('code', 'text')
        and lower(trim(posts_as)) in ('bank_charges', 'interest', 'elsewhere')
        and try_cast(coalesce(largest_amount, '0') as decimal(18, 4)) >= 0,
        false
    )
union all
select
    'bank_words' as seed,
    words as word
from {{ ref('bank_words') }}
where
    words is not null and not coalesce(
        lower(trim(placement)) in ('anywhere', 'alone')
        and case lower(trim(applies_to))
            when 'route' then lower(trim(name)) in ('bank', 'daily')
            else lower(trim(applies_to)) in ('method', 'gateway') and trim(name) != ''
        end,
        false
    )
