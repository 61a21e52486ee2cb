-- Macros for the reports of Adyen, Square and PayPal. Their amounts and dates arrive typed.

-- Subtracts, taking a missing figure as zero. The result is null only if both are missing.
create or replace temp macro less(amount, other) as coalesce(amount - other, amount, -other);

-- One word can serve both directions, as PayPal's do for a sale and a purchase. The unusual direction is `other`.
create or replace temp macro type_by_sign(list_name, word, gross) as
if(not has_right_sign(line_type_of(list_name, word), gross), 'other', line_type_of(list_name, word));

create or replace temp macro clock_of(moment) as
try_cast(captured(moment, '[ T](\d\d?:\d\d(:\d\d)?)(\.\d+)?$') as time);

create or replace temp macro instant_of(day, clock, zone) as
strftime(timezone('UTC', timezone(zone_named(zone), day + clock)), '%Y-%m-%dT%H:%M:%SZ');

-- Adyen

create or replace temp macro is_adyen_payout(word, debit) as
coalesce(line_type_of('adyen_line', word) = 'payout' and debit > 0, false);

-- A line has no ID of its own, but it is in exactly one batch. Lines that belong to no payment are also numbered.
create or replace temp macro adyen_id(account, batch, code, word, payment, modification, place) as
concat_ws(
    ':', account, batch, word, coalesce(payment, code), modification,
    if(
        payment is null,
        row_number() over (partition by account, batch, code, word, payment, modification order by place),
        null
    )
);

-- Adyen gives the gross in the customer's currency. If that is not the settlement currency, or the line is not a
-- customer's, the gross is worked back from the net and the fees.
create or replace temp macro adyen_gross(word, paid, paid_in, net, settled_in, fees) as
case
    when
        line_type_of('adyen_line', word) in ('charge', 'refund', 'dispute')
        and paid is not null and net is not null and upper(coalesce(paid_in, settled_in)) = upper(settled_in)
        then paid
    else coalesce(net, 0) + coalesce(list_sum(fees), 0)
end;

-- A batch with no payout carries its balance to the next. One that is paid in several parts has an ID for each.
create or replace temp macro adyen_payout_id(account, batch, code, is_payout, place) as
case
    when bool_or(is_payout) over (partition by account, batch, code)
        then concat_ws(
            ' ', account, 'batch', batch,
            'part ' || if(
                is_payout,
                nullif(row_number() over (partition by account, batch, code, is_payout order by place), 1),
                null
            )
        )
end;

-- Square

-- Cash, gift cards and other tenders never reach Square. An other tender for which it charges a fee, such as Afterpay,
-- does.
create or replace temp macro square_gross(collected, cash, gift_card, other, net) as
collected - coalesce(cash, 0) - coalesce(gift_card, 0)
- if(collected != net and collected = coalesce(cash, 0) + coalesce(gift_card, 0) + other, 0, coalesce(other, 0));

create or replace temp macro square_status(state, gross, fee) as
case
    when gross = 0 and fee = 0 then 'no movement'
    when gateway_meaning('square_status', state) is distinct from 'counts' then state
end;

-- Both reports give a line the same ID. A refund or dispute may have its payment's, so more is added to tell it apart.
create or replace temp macro square_id(word, id, day, net, place) as
case
    when line_type_of('square_line', word) = 'charge' and net >= 0 then id
    else id || concat(':', day, ':', net, ':', row_number() over (partition by id, day, net order by place))
end;

-- PayPal

-- `Balance Impact` says whether the money moved. Without that column, the type and the status do. A payment that is
-- pending has not arrived, while a withdrawal or a hold that is pending has left the balance.
create or replace temp macro paypal_status(impact, word, state, gross) as
case
    when count(impact) over () > 0 then if(lower(impact) in ('credit', 'debit'), null, 'no movement')
    when
        gateway_meaning('paypal_status', word) != 'counts' or gateway_meaning('paypal_status', state) != 'counts'
        or (lower(state) = 'pending' and type_by_sign('paypal_line', word, gross) = 'charge')
        then 'no movement'
end;

-- `SB` marks a transaction. The other rows are the headers and footers of the report and its sections.
create or replace temp macro paypal_section_status(section) as
case
    when upper(section) in ('RH', 'FH', 'SH', 'SF', 'SC', 'RF', 'RC', 'FF') then 'no movement'
    when upper(section) is distinct from 'SB' then error('The row does not start with one of the row types of PayPal.')
end;

-- Amounts are unsigned, and in hundredths in every currency.
create or replace temp macro paypal_hundredths(section, side, amount) as
case
    when upper(section) != 'SB' or amount is null then null
    when upper(side) = 'CR' or whole_number(amount) = 0 then whole_number(amount) * 0.01
    when upper(side) = 'DR' then whole_number(amount) * -0.01
    else error('The amount is marked as neither DR nor CR.')
end;

create or replace temp macro paypal_currency(section, code, fee_code) as
if(upper(section) = 'SB' and fee_code != code, error('The fee is in another currency than the amount.'), code);
