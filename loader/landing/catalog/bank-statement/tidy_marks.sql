-- Turns a mark of debit or credit, in a column or after the figure, into the amount's sign.

create or replace temp macro side(word) as
case
    when lower(rtrim(word, '.')) in (
        'd', 'dr', 'db', 'dbit', 'debit', 'débit', 'debet', 'debe', 'cargo', 's', 'soll', 'af', 'out', '-', '−', '–',
        'expense', 'expenses', 'withdrawal', 'outgoing', 'outflow', 'money out', 'paid out', 'sent', 'spent',
        'ausgabe', 'ausgang', 'belastung', 'dépense', 'sortie', 'gasto', 'egreso', 'débito', 'debito', 'despesa',
        'saída', 'uscita', 'addebito', 'dare', 'uitgave'
    ) then 'debit'
    when lower(rtrim(word, '.')) in (
        'c', 'cr', 'crdt', 'credit', 'crédit', 'haber', 'abono', 'h', 'haben', 'bij', 'in', '+',
        'income', 'deposit', 'incoming', 'inflow', 'money in', 'paid in', 'received', 'einnahme', 'eingang',
        'gutschrift', 'recette', 'entrée', 'ingreso', 'crédito', 'credito', 'receita', 'entrada', 'entrata',
        'accredito', 'avere', 'inkomsten'
    ) then 'credit'
end;

create or replace temp macro mark(figure) as
regexp_extract(figure, '(?i)[0-9] *\(?(cr|dr|db|[cdsh])\)?\.?$', 1);

create or replace temp macro unmarked(figure) as
regexp_replace(figure, '(?i)([0-9]) *\(?(cr|dr|db|[cdsh])\)?\.?$', '\1');

create or replace temp macro is_negative(figure) as
regexp_matches(figure, '[-(−–—]') and regexp_matches(figure, '[1-9]');

create or replace temp macro negated(figure) as
regexp_replace(figure, '^(=?)\+?', '\1-');

update staged set amount = unmarked(amount), direction = mark(amount)
where mark(amount) != '';
update staged set money_in = unmarked(money_in)
where side(mark(money_in)) = 'credit';
update staged set money_out = unmarked(money_out)
where side(mark(money_out)) = 'debit';

update staged set
    balance_amount = if(
        side(mark(balance_amount)) = 'debit' and not is_negative(balance_amount),
        negated(unmarked(balance_amount)),
        unmarked(balance_amount)
    )
where mark(balance_amount) != '';

-- If nothing gave a sign, any column of marks does, whatever its header. Marks of one side alone must be on every row
-- or leave the other rows blank, and a single letter could then mean anything.
create or replace temp table bank_marks as
with cells as (
    select
        nullif(trim(unnest(_cells)), '') as cell,
        generate_subscripts(_cells, 1) as place
    from staged
    where
        amount is not null
        and status is distinct from 'balance'
        and not exists (
            select 1 from staged as other
            where other.direction is not null or (is_negative(other.amount) and other.status is distinct from 'balance')
        )
),

spellings as (
    select
        place,
        cell,
        side(cell) as cell_side,
        count(*) as times
    from cells
    where cell is null or length(cell) < 12
    group by all
),

sized as (
    select count(*) as row_count from cells
    where place = 1
)

select place
from spellings
cross join sized
group by place
having
    case count(distinct cell_side)
        when 2
            then 2 * sum(times) filter (where cell_side is not null) >= any_value(row_count)
        when 1
            then
                sum(times) filter (where cell_side is not null or cell is null) = any_value(row_count)
                and bool_and(
                    cell is null or lower(cell) in ('cr', 'dr', 'debit', 'credit', 'expense', 'income', 'withdrawal')
                )
    end
order by count(distinct cell_side) desc, sum(times) filter (where cell_side is not null) desc, place asc
limit 1;

update staged set direction = nullif(trim(_cells[place]), '')
from bank_marks
where amount is not null and status is distinct from 'balance';

update staged set direction = coalesce(side(direction), 'unknown')
where direction is not null;

-- If the file marks only one side, the unmarked lines are on the other.
update staged set direction = unmarked_side
from (
    select
        case list(distinct direction) filter (where direction is not null)
            when ['credit'] then 'debit' when ['debit'] then 'credit' else 'unknown'
        end as unmarked_side
    from staged
    having count(direction) > 0 and not bool_or(is_negative(amount))
) as marks
where direction is null and amount is not null and status is distinct from 'balance';

update staged set amount = negated(amount)
where
    direction = 'debit'
    and regexp_matches(amount, '[1-9]')
    and not exists (
        select 1 from staged
        where direction = 'debit' and is_negative(amount)
    );

select format('The marks in column {} gave each amount its sign.', place) as finding
from bank_marks
where not exists (
    select 1 from staged
    where transaction_code is not null and transaction_code = _cells[place]
)
