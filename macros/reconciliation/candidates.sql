{#
Finds whether each line and record has one candidate or several, without listing the pairs. That list would be
quadratic when many items share a price, a reference or a payer.

A line and a record are candidates of each other when they have the same `match_key`, and the line's `period` is at
most `periods_before` earlier or `periods_after` later than the record's. A period is a whole number, such as a day's.
An item may have several rows, one for each of its keys. A pair has the greater `closeness` of its two rows, where
1 is the closest. A pair that is outside the record's periods but within `reach` still counts, one step less close.
Both are expressions on the items' columns.

The result has a row for each item, `closeness` up to `furthest`, and span in which the item has a candidate that is
as close or closer. `only_key` is that candidate, or null if there are several.
#}
{% macro candidates_of(items, closeness='1', reach='0', furthest=1) -%}
    {%- set bucket = ['match_key', 'is_line', 'period', 'periods_before', 'periods_after', 'closeness', 'reach'] -%}
    with keyed as (
        select
            item_key, is_line, match_key, period, periods_before, periods_after, from_load, to_load,
            {{ closeness }} as closeness,
            {{ reach }} as reach
        from {{ items }} as items
    ),

    placed as (
        select
            *,
            concat_ws('|', {{ bucket | join(', ') }}) as bucket,
            cast(dense_rank() over (order by item_key) as bigint) as item_number
        from keyed
        where match_key in (select match_key from keyed group by match_key having min(is_line) != max(is_line))
    ),

    {#- Equal items are counted in one bucket, and buckets are joined in place of items. #}
    buckets as (
        select
            bucket, {{ bucket | join(', ') }}, from_load, to_load,
            count(*) as weight,
            sum(item_number) as numbers,
            sum(cast(item_number * item_number as decimal(28, 0))) as squares
        from placed
        group by bucket, {{ bucket | join(', ') }}, from_load, to_load
    ),

    {#- A record meets only the lines in the blocks of 64 periods that it reaches. #}
    reaching as (
        select *, {{ each_number(
            'cast(floor((period - greatest(periods_before, reach)) / 64) as bigint)',
            'cast(floor((period + greatest(periods_after, reach)) / 64) as bigint)'
        ) }} as block
        from buckets
        where not is_line
    ),

    faced as (
        select
            case when sides.is_line then line.bucket else record.bucket end as bucket,
            greatest(line.closeness, record.closeness) + case
                when line.period - record.period between -record.periods_before and record.periods_after then 0 else 1
            end as closeness,
            {% for name in ['weight', 'numbers', 'squares'] -%}
                case when sides.is_line then record.{{ name }} else line.{{ name }} end as {{ name }},
            {% endfor -%}
            {{ common_span(['line', 'record']) }}
        from buckets as line
        inner join reaching as record
            on line.match_key = record.match_key and cast(floor(line.period / 64) as bigint) = record.block
        {{ both_sides('is_line', 'true', 'false') }}
        where
            line.is_line and {{ overlap(['line', 'record']) }}
            and line.period - record.period
            between -greatest(record.periods_before, record.reach) and greatest(record.periods_after, record.reach)
    ),

    totals as (
        select
            bucket, level, from_load, to_load, sum(weight) as weight, sum(numbers) as numbers, sum(squares) as squares
        from (select *, {{ each_number('closeness', furthest) }} as level from faced) as levelled
        group by bucket, level, from_load, to_load
    ),

    seen as (
        select placed.item_number, totals.level, totals.weight, totals.numbers, totals.squares,
            {{ common_span(['placed', 'totals']) }}
        from placed
        inner join totals on placed.bucket = totals.bucket
        where {{ overlap(['placed', 'totals']) }}
    ),

    {#-
    A candidate that shares two keys with the item is counted twice. The candidates are all one item exactly when
    their numbers do not vary, which their count, sum and sum of squares tell.
    #}
    counted as (
        select
            item_number, level, from_load, to_load,
            case
                when cast(weight as decimal(38, 0)) * squares = cast(numbers as decimal(38, 0)) * numbers
                    then cast(numbers / nullif(weight, 0) as bigint)
            end as only_number
        from ({{ spans('seen', ['item_number', 'level'], {
            'weight': 'weight', 'numbers': 'numbers', 'squares': 'squares'
        }) }}) as summed
    ),

    numbered as (
        select distinct item_number, item_key, is_line from placed
    )

    select
        own.item_key, own.is_line, counted.level as closeness, other.item_key as only_key,
        counted.from_load, counted.to_load
    from counted
    inner join numbered as own on counted.item_number = own.item_number
    left join numbered as other on counted.only_number = other.item_number
{%- endmacro %}


{#
From `candidates_of`: the lines and records that are each other's only candidate at some closeness. So no item is
matched twice, the closest candidate wins, and a tie is left for a person.
#}
{% macro mutual_pairs(candidates) -%}
    {%- set pairs -%}
        (
            select line.item_key as line_key, record.item_key as record_key, {{ common_span(['line', 'record']) }}
            from {{ candidates }} as line
            inner join {{ candidates }} as record
                on line.only_key = record.item_key and line.item_key = record.only_key and line.closeness = record.closeness
            where line.is_line and {{ overlap(['line', 'record']) }}
        )
    {%- endset -%}
    select line_key, record_key, from_load, to_load from ({{ spans(pairs, ['line_key', 'record_key']) }}) as merged
{%- endmacro %}


{# Both steps in one, for a rule that needs only the pairs. #}
{% macro only_candidates(items, closeness='1', reach='0', furthest=1) -%}
    with found as ({{ candidates_of(items, closeness, reach, furthest) }})
    {{ mutual_pairs('found') }}
{%- endmacro %}
