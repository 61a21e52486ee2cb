-- Matches a bank line to all of one day's open payments by a method that is banked daily, such as cash, when they
-- add up to its amount. It declines when the line also fits another day, method or record, or when a second line
-- fits the same takings. It never matches part of a day.
-- A bank line that lacks the words which `int_pair_evidence` looks for is left for a person.
{{ config(materialized=bridgehead.ephemeral_on_duckdb()) }}

select
    line_key,
    record_key,
    'daily takings' as rule_name,
    from_load,
    to_load
from {{ ref('int_pair_evidence') }}
where is_supported and route = 'daily'
