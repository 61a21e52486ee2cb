-- What a transaction code means in the `travel_statuses` seed. The rules are in macros/shared/air_documents.sql.
create or replace temp macro document_kind(code) as (
    select kind_of_code(code, seed.status, seed.meaning)
    from seed_travel_statuses as seed
    where seed.applies_to = 'document'
);

create or replace temp macro is_memo(code) as is_memo_kind(document_kind(code));

create or replace temp macro is_credit_memo(code) as document_kind(code) = 'credit memo';

create or replace temp macro is_refund(code) as document_kind(code) = 'refund';
