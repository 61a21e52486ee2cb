-- The spellings of a memo's type and status. An unknown word is left as it is, so its row is quarantined.
-- The `travel_statuses` seed says which statuses post to the journal.

create or replace temp macro adm_or_acm(word) as
case document_kind(dish_code(word)) when 'debit memo' then 'adm' when 'credit memo' then 'acm' else word end;

create or replace temp macro memo_status(word) as
case
    when word in (
        'new', 'issued', 'pending', 'pending billing', 'unbilled', 'active', 'accepted', 'approved', 'unpaid',
        'dispute rejected', 'dispute denied'
    ) then 'open'
    when word in ('paid', 'settled', 'processed', 'reported', 'invoiced') then 'billed'
    when word in ('dispute', 'in dispute', 'under dispute', 'dispute pending', 'pending dispute') then 'disputed'
    when word in (
        'canceled', 'deleted', 'withdrawn', 'void', 'voided', 'waived', 'deactivated', 'dispute approved',
        'dispute accepted'
    ) then 'cancelled'
    else word
end;
