-- A layout gives this status to a row that does not change the gateway's balance.
create or replace temp table unmoved as
select _line from staged
where provider_status = 'no movement';

delete from staged
where provider_status = 'no movement';

select
    format(
        'Rows that move no money at the gateway, such as authorizations, cash sales and footers, were left out: {}, '
        || 'from line {}.',
        count(*), min(_line)
    ) as finding
from unmoved
having count(*) > 0
