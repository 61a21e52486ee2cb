-- The return of a failed payout counts only if the payout itself does.
create or replace temp macro returns_a_sent_payout(word, payout) as
coalesce(word = 'payout_failure', false) and exists (
    select 1 from held_gateway_settlement as held
    where payout in (held.payout_id, held.source_id)
);
