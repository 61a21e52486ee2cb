-- Turns a mark of debit or credit, in a column or after the figure, into the amount's sign.

create or replace temp macro side(word) as
case
    when lower(rtrim(word, '.')) in (
        'd', 'dr', 'db', 'dbit', 'debit', 'débit', 'debet', 'debe', 'cargo', 's', 'soll', 'af', 'out', '-'
    ) then 'debit'
    when lower(rtrim(word, '.')) in (
        'c', 'cr', 'crdt', 'credit', 'crédit', 'haber', 'abono', 'h', 'haben', 'bij', 'in', '+'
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

-- The column of transaction types gives the direction if all its values are marks and no amount is negative.
update staged set direction = transaction_code
where (
    select bool_and(direction is null and side(transaction_code) is not null and not is_negative(amount))
    from staged
    where amount is not null
);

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
where direction is null and amount is not null;

update staged set amount = negated(amount)
where
    direction = 'debit'
    and regexp_matches(amount, '[1-9]')
    and not exists (
        select 1 from staged
        where direction = 'debit' and is_negative(amount)
    );

-- If nothing gave a sign, look for marks in the columns that were not recognised.
with cells as (
    select
        _line,
        trim(unnest(_cells)) as cell,
        generate_subscripts(_cells, 1) as place,
        count(*) over () as line_count
    from staged
    where
        amount is not null
        and not exists (
            select 1 from staged as other
            where other.direction is not null or is_negative(other.amount)
        )
)

select
    format(
        'No amount is negative, but column {} marks line {} as a debit or a credit. '
        || 'Name that column as `direction` in a mapping.',
        place, min(_line)
    ) as finding
from cells
where side(cell) is not null and cell != '-'
group by place
having bool_or(side(cell) = 'debit') or (count(*) < max(line_count) and bool_or(lower(cell) in ('cr', 'bij', '+')))
order by place
limit 1
