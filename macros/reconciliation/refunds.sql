{#
Stripe's `charge.refunded` event gives only the total refunded so far, so each rise in that total is one refund. This
returns the rises for which no refund event of the same amount was received.
#}
{% macro unnamed_refunds(events) -%}
    select rises.*
    from (
        select *, row_number() over (partition by charge_key, since, rise order by event_at, refunded_amount) as place
        from (
            select
                *,
                refunded_amount - coalesce(
                    refunded_before_amount,
                    lag(refunded_amount) over (partition by charge_key, since order by refunded_amount),
                    0
                ) as rise
            from (
                select
                    *,
                    row_number() over (
                        partition by charge_key, since, refunded_amount order by event_at, event_id, _load_id, _row
                    ) as repetition
                from {{ events }}
                where refunded_amount is not null and has_moved
            ) as totals
            where repetition = 1
        ) as steps
    ) as rises
    left join (
        select *, row_number() over (partition by charge_key, since, amount order by source_id) as place
        from {{ events }}
        where line_type = 'refund' and recency = 1
    ) as named on {{ same('rises', 'named', ['charge_key', 'since', 'place']) }} and rises.rise = named.amount
    where rises.rise > 0 and named.place is null
{%- endmacro %}
