-- An unknown type or status is left as it is, so its row is quarantined.

create or replace temp macro adm_or_acm(word) as
case document_kind(dish_code(word)) when 'debit memo' then 'adm' when 'credit memo' then 'acm' else word end;

create or replace temp macro memo_status(word) as
coalesce(
    (
        select seed.meaning from seed_travel_statuses as seed
        where seed.applies_to = 'memo word' and seed.status = word
    ),
    word
);
