{#
The materialization of a matching step that needs no table of its own. DuckDB runs it as a CTE of the model that
reads it. Spark stores it, because Spark copies a CTE's plan into every place that reads it.
#}
{% macro ephemeral_on_duckdb() %}
    {{ return('bridgehead_view' if target.type == 'spark' else 'ephemeral') }}
{% endmacro %}


{# The line and the record of each match as separate rows, which is what `unless_taken` expects. #}
{% macro matched_items(matches) -%}
    select case when sides.is_line then line_key else record_key end as item_key, from_load, to_load
    from {{ matches }} as matches
    {{ both_sides('is_line', 'true', 'false') }}
{%- endmacro %}


{#
Keeps each candidate pair for the loads during which neither its line nor its record has another candidate that is
as close or closer. So no item is matched twice, and a tie is left for a person. `closeness` runs from 1, the closest,
to `furthest`. `weight` is the number of pairs that a row stands for.
#}
{% macro without_rivals(pairs, furthest=1) -%}
    with claims as (
        select
            {#- The key is one column. With two, the planner may join on closeness first, which is quadratic. #}
            concat(levels.closeness, case when sides.is_line then pairs.line_key else pairs.record_key end) as claim,
            pairs.weight,
            pairs.from_load,
            pairs.to_load
        from {{ pairs }} as pairs
        {{ both_sides('is_line', 'true', 'false') }}
        inner join (select {{ each_number(1, furthest) }} as closeness) as levels on pairs.closeness <= levels.closeness
    ),

    alone as (
        select * from ({{ spans('claims', ['claim'], {'weight': 'weight'}) }}) as claimed
        where weight = 1
    )

    select pairs.line_key, pairs.record_key, {{ common_span(['pairs', 'line', 'record']) }}
    from {{ pairs }} as pairs
    inner join alone as line on concat(pairs.closeness, pairs.line_key) = line.claim
    inner join alone as record on concat(pairs.closeness, pairs.record_key) = record.claim
    where {{ overlap(['pairs', 'line', 'record']) }}
{%- endmacro %}


{#
Pairs the lines and records that are each other's only candidate. A line is a candidate for a record when they have
the same `match_key`, and the line's `period` is at most `periods_before` earlier or `periods_after` later than the
record's. A period is a whole number, such as a day's.

Identical items are counted in one bucket, and buckets are joined in place of items. This avoids a quadratic join
when many payments have the same price.
#}
{% macro only_candidates(items) -%}
    with placed as (
        select *, concat_ws('|', match_key, is_line, period, periods_before, periods_after) as bucket
        from {{ items }}
    ),

    buckets as (
        {{ spans('placed', ['bucket', 'match_key', 'is_line', 'period', 'periods_before', 'periods_after']) }}
    ),

    reach as (
        select *, {{ each_number('period - periods_before', 'period + periods_after') }} as reached from buckets
        where not is_line
    ),

    bucket_pairs as (
        select
            buckets.bucket as line_key,
            reach.bucket as record_key,
            1 as closeness,
            buckets.weight * reach.weight as weight,
            {{ common_span(['buckets', 'reach']) }}
        from buckets
        inner join reach on buckets.match_key = reach.match_key and buckets.period = reach.reached
        where buckets.is_line and {{ overlap(['buckets', 'reach']) }}
    )

    select line.item_key as line_key, record.item_key as record_key, {{ common_span(['won', 'line', 'record']) }}
    from ({{ without_rivals('bucket_pairs') }}) as won
    inner join placed as line on won.line_key = line.bucket
    inner join placed as record on won.record_key = record.bucket
    where {{ overlap(['won', 'line', 'record']) }}
{%- endmacro %}


{# Reduces a reference to its letters and digits, in upper case, so that two spellings compare equal. #}
{% macro bare(text) -%}
    {{ replace_all('upper(' ~ text ~ ')', '[^A-Z0-9]', '') }}
{%- endmacro %}


{# The key of a line or record. It is readable text, because people copy it into their decisions. #}
{% macro item_key(organization, type, parts) -%}
    {{ make_key([organization, "'" ~ type ~ "'"] + parts) }}
{%- endmacro %}


{# The words of a text in lower case, each with one space before and after it, so that `contains` finds whole words. #}
{% macro spaced_words(text) -%}
    concat(' ', trim({{ replace_all('lower(' ~ text ~ ')', '[^\\p{L}\\p{M}0-9]+', ' ') }}), ' ')
{%- endmacro %}
