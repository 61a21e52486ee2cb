-- Matches a bank line to all the open records that its text names, when there are several and they add up to its
-- amount. Card payments, records in another currency and records that a second bank line names are left out of the
-- sum. It declines when the rest do not add up exactly: it never looks for a subset that does.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

select
    line_key,
    record_key,
    'references in a batch' as rule_name,
    from_load,
    to_load
from {{ ref('int_batch_candidates') }}
where record_count > 1 and total_amount = line_amount
