-- Matches a line to a payment or payout of the same amount, when the line is dated within the days that the record's
-- route allows. A gateway line settles only a card payment, and a bank line only the others. It declines when either
-- has a second candidate, and it never sees the items that `int_amount_candidates` leaves out.
-- A pair that lacks the evidence which `int_pair_evidence` looks for is left for a person.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

select
    line_key,
    record_key,
    'amount and date' as rule_name,
    from_load,
    to_load
from {{ ref('int_pair_evidence') }}
where is_supported and route != 'daily'
