-- What each load adds to the books, as debit and credit pairs. A version's entries post when it arrives, except
-- that revenue waits for its travel date. The next version reverses them, and only the net change is kept.
{{ config(materialized=bridgehead.for_target('incremental'), incremental_strategy='append_loads') }}

with travel_days as (

    -- For each day, the load whose cursor first reached it.
    select
        organization_id,
        load_id,
        {{ each_day('first_date + 1', 'cursor_date') }} as travel_date
    from {{ ref('int_loads') }}
    where cursor_date > first_date

),

affected as (

    -- Every version of the bookings that were sent again, or whose travel date has now been reached.
    select * from {{ ref('int_booking_versions') }}
    {% if applied_load() %}
        where booking_key in (
            select sent.booking_key from ({{ unapplied(ref('int_booking_versions')) }}) as sent
            union all
            select sold.booking_key from {{ ref('int_booking_entries') }} as sold
            where sold.entry_type = 'release' and sold.natural_date in (
                select travel_days.travel_date from travel_days
                where travel_days.load_id > {{ applied_load() }}
            )
        )
    {% endif %}

),

versions as (

    {{ sequence_versions('affected') }}

),

entries as (

    select * from {{ ref('int_booking_entries') }}
    {% if applied_load() %}where booking_key in (select affected.booking_key from affected){% endif %}

),

scheduled as (

    select
        entries.*,
        versions.organization_id,
        versions.booking_id,
        versions.version_number,
        versions.changed_date,
        versions._next_load_id,
        versions.next_changed_date,
        coalesce(entries.own_currency_code, versions.currency_code, loads.currency_code) as currency_code,
        case
            when entries.entry_type = 'release' and entries.natural_date > loads.cursor_date
                then travel_days.load_id
            else entries._load_id
        end as posted_load_id
    from entries
    inner join versions
        on entries.booking_key = versions.booking_key and entries._load_id = versions._load_id
    inner join {{ ref('int_loads') }} as loads on entries._load_id = loads.load_id
    left join travel_days
        on
            versions.organization_id = travel_days.organization_id
            and entries.natural_date = travel_days.travel_date

),

posted as (

    select * from scheduled
    where posted_load_id < coalesce(_next_load_id, posted_load_id + 1)

),

signed as (

    select
        *,
        1 as sign,
        posted_load_id as load_id,
        changed_date as load_date
    from posted
    where posted_load_id > {{ applied_load() }}
    union all
    select
        *,
        -1 as sign,
        _next_load_id as load_id,
        next_changed_date as load_date
    from posted
    where _next_load_id > {{ applied_load() }}

),

{% set identity = [
    'booking_key', 'organization_id', 'booking_id', 'entry_type', 'account_role', 'detail', 'contra_role',
    'channel_id', 'transaction_id', 'currency_code', 'foreign_currency_code'
] | join(', ') %}

-- `having` names its table, or Spark would read `amount` as the alias. -- noqa: disable=RF03
netted as (

    {# A first version reverses nothing, so its entries are spared the window. They are most of a bootstrap. #}
    {% for is_amendment in [false, true] %}
        select
            {{ identity }},
            load_id,
            natural_date,
            max(load_date) as load_date,
            max(version_number) = 1 as is_first_version,
            -- An amended transaction is not new: it is reversed and posted again on one day, so it never counts twice.
            {% if is_amendment -%}
                min(min(sign)) over (partition by booking_key, load_id, entry_type, transaction_id) = 1
            {%- else -%}
                true
            {%- endif %} as is_new,
            cast(sum(sign * amount) as decimal(18, 4)) as amount,
            sum(case when sign = 1 then foreign_amount else -foreign_amount end) as foreign_amount
        from signed
        where {{ 'not' if is_amendment }} (sign = 1 and version_number = 1)
        group by {{ identity }}, load_id, natural_date, foreign_amount
        having sum(signed.sign * signed.amount) != 0
        {{ 'union all' if not loop.last }}
    {% endfor %}

),  -- noqa: enable=RF03

dated as (

    select
        netted.*,
        least(
            loads.cursor_date,
            case
                when
                    netted.entry_type = 'release' and netted.natural_date > loads.first_date
                    and not netted.is_first_version
                    then netted.natural_date
                when netted.entry_type = 'release' then greatest(netted.natural_date, netted.load_date)
                when netted.is_new and {{ is_plausible_date('netted.natural_date') }} then netted.natural_date
                else netted.load_date
            end
        ) as original_date,
        closes.first_open_date
    from netted
    inner join {{ ref('int_loads') }} as loads on netted.load_id = loads.load_id
    left join {{ ref('int_open_periods') }} as closes on netted.load_id = closes.load_id

)

select
    {{ identity }},
    greatest(original_date, first_open_date) as posting_date,
    original_date,
    amount,
    foreign_amount,
    load_id as _load_id
from dated
