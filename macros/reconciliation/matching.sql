{# Both items of each match, as rows for `unless_taken`. #}
{% macro taken_by(matches) -%}
    select case when sides.is_line then line_key else record_key end as item_key, from_load, to_load
    from {{ matches }} as matches
    {{ both_sides('is_line', 'true', 'false') }}
{%- endmacro %}


{#
The pairs, for as long as neither side has a rival that is as close. So no item is used twice, and a tie is
left for a person. `closeness` runs from 1, the closest, and `weight` is how many pairs a row stands for.
#}
{% macro unrivalled(pairs, furthest=1) -%}
    with claims as (
        select
            {#- One column, or the planner may join all the claims on their closeness first. #}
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
Lines and records of one `pool` that are each other's only candidate. A record is a candidate from `earlier`
before its `moment` to `later` after it. Items that are alike are counted and never paired, so that a popular
price does not cost its square.
#}
{% macro only_candidates(items) -%}
    with placed as (
        select *, concat_ws('|', pool, is_line, moment, earlier, later) as bucket from {{ items }}
    ),

    buckets as ({{ spans('placed', ['bucket', 'pool', 'is_line', 'moment', 'earlier', 'later']) }}),

    reach as (
        select *, {{ each_number('moment - earlier', 'moment + later') }} as reached from buckets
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
        inner join reach on buckets.pool = reach.pool and buckets.moment = reach.reached
        where buckets.is_line and {{ overlap(['buckets', 'reach']) }}
    )

    select line.item_key as line_key, record.item_key as record_key, {{ common_span(['won', 'line', 'record']) }}
    from ({{ unrivalled('bucket_pairs') }}) as won
    inner join placed as line on won.line_key = line.bucket
    inner join placed as record on won.record_key = record.bucket
    where {{ overlap(['won', 'line', 'record']) }}
{%- endmacro %}


{# A reference as it is compared: letters and digits only, in upper case. #}
{% macro bare(text) -%}
    {{ replace_all('upper(' ~ text ~ ')', '[^A-Z0-9]', '') }}
{%- endmacro %}


{# The key of an item. People copy it into a file, so it says what it is. #}
{% macro item_key(organization, type, parts) -%}
    {{ make_key([organization, "'" ~ type ~ "'"] + parts) }}
{%- endmacro %}
