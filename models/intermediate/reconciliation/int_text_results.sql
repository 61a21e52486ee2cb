-- The results of people's decisions and of the rules that read a line's text, from the strongest evidence to the
-- weakest. Each rule sees only the items that the rules above it have left. Where several lines settle one record,
-- each has its share of the record in both currencies, and the latest line takes what is left.
{{ replaces_changed(['item_key']) }}

with single as (

    select * from {{ ref('int_rule_confirmed') }}
    where rule_name != 'confirmed'
    union all
    select * from {{ ref('int_rule_reference') }}
    union all
    select * from {{ ref('int_rule_references_in_a_batch') }}
    union all
    select * from {{ ref('int_rule_charges_and_interest') }}
    union all
    select * from {{ ref('int_rule_payer_name') }}

),

shared as (

    select * from {{ ref('int_rule_confirmed') }}
    where rule_name = 'confirmed'
    union all
    select * from {{ ref('int_rule_paid_in_parts') }}

),

parts as (

    select
        shared.line_key,
        shared.record_key,
        shared.rule_name,
        line.item_date,
        abs(line.amount) as line_size,
        {{ amount_in('line', 'record.paid_currency_code') }} as paid_part,
        {{ amount_in('line', 'record.currency_code') }} as own_part,
        record.currency_code,
        record.amount,
        record.paid_currency_code,
        record.paid_amount,
        {{ common_span(['shared', 'line', 'record']) }}
    from shared
    inner join {{ ref('int_items_to_match') }} as line on shared.line_key = line.item_key
    inner join {{ ref('int_items_to_match') }} as record on shared.record_key = record.item_key
    where {{ overlap(['shared', 'line', 'record']) }}

),

-- Lines in a third currency share the record in proportion to their own amounts.
weighed as (

    select
        *,
        coalesce(paid_part, own_part, line_size) as part,
        nullif(case
            when paid_part is not null then paid_amount
            when own_part is not null then amount
            else sum(line_size) over (partition by record_key, since)
        end, 0) as whole,
        count(*) over (partition by record_key, since) as line_count,
        row_number() over (partition by record_key, since order by item_date desc, line_key desc) as recency
    from ({{ over_time('parts', 'record_key') }}) as timed

),

shares as (

    select
        *,
        case
            when recency > 1 then {{ in_minor_units(scaled('amount', 'part', 'whole'), 'currency_code') }}
        end as share,
        case
            when recency > 1 then {{ in_minor_units(scaled('paid_amount', 'part', 'whole'), 'paid_currency_code') }}
        end as paid_share
    from weighed

)

select
    coalesce(line_key, record_key) as item_key,
    line_key,
    record_key,
    rule_name,
    cast(null as decimal(18, 4)) as share_amount,
    cast(null as decimal(18, 4)) as share_paid_amount,
    from_load,
    to_load
from single
union all
select
    line_key as item_key,
    line_key,
    record_key,
    rule_name,
    {% for side in ['', 'paid_'] -%}
        cast(case
            when recency > 1 then coalesce({{ side }}share, 0)
            when line_count > 1
                then {{ side }}amount - coalesce(sum({{ side }}share) over (partition by record_key, since), 0)
        end as decimal(18, 4)) as share_{{ side }}amount,
    {% endfor -%}
    since as from_load,
    till as to_load
from shares
