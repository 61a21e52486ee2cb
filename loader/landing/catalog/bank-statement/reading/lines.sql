-- The staged rows in the form of `Line`. Figures are whole ten-thousandths, which Python adds exactly and quickly.
create or replace temp view bank_figures as
select
    *,  -- noqa: AM04
    coalesce(
        in_units(amount), coalesce(abs(in_units(money_in)), 0) - coalesce(abs(in_units(money_out)), 0)
    ) as units,
    lower(coalesce(narrative, counterparty, transaction_code, '')) as first_text
from staged;

select
    hash(account_id, currency_code, statement_number) as book,
    _row,
    _line,
    cast(entry_date as date) - date '1970-01-01' as day_number,
    units,
    coalesce(in_units(fee_amount), 0) as fee,
    in_units(balance_amount) as balance,
    case
        when status in ('balance', 'balance note')
            then if(regexp_matches(
                lower(array_to_string(_cells, ' ')),
                'opening|begin|starting|previous|brought|b/f|anfang|alter|ancien|ini[tc]ial|précédent|anterior'
            ), 'opening', 'balance')
        when entry_date is null or is_unbooked(status) then 'unbooked'
        when
            status = 'memo'
            or regexp_full_match(
                lower(transaction_code), '((general|card|payment).)?authori[sz]ation(.hold)?|hold|memo'
            )
            then 'memo'
    end as role_name,
    coalesce(direction = 'unknown', false) as lacks_sign
from bank_figures
order by _row
