-- The Decisions sheet: one row per line that needs a decision, with its suggestions side by side.
-- The `workbook` layout of the `matches` input reads it back.
with candidates as (

    select
        line_key,
        choice,
        format(
            '{}, {} {}, {}.{}{}',
            case
                when count(*) > 1 then format('{} {} payments', count(*), min(record_name))
                else concat_ws(
                    ' ',
                    nullif(min(record_name), ''),
                    if(min(record_type) = 'payment' and min(record_amount) < 0, 'refund', min(record_type)),
                    min(item_reference)
                )
            end,
            min(candidate_currency_code),
            -- Two decimals, or as many as it has. `format` would turn a decimal into a float, and round it.
            concat(
                if(min(candidate_amount) < 0, '-', ''),
                format('{:,}', cast(trunc(abs(min(candidate_amount))) as bigint)),
                regexp_extract(cast(min(candidate_amount) as varchar), '(\.\d\d\d*?)0*$', 1)
            ),
            concat_ws(' to ', min(record_date), nullif(max(record_date), min(record_date))),
            chr(10),
            min(reasons)
        ) as said,
        string_agg(record_key, chr(10) order by record_key) as record_keys
    from suggestions
    group by line_key, choice

),

-- A cell holds 32,767 characters. A suggestion with more keys than fit must be confirmed with `loader confirm`.
offered as (

    select
        line_key,
        list(said order by choice) as said,
        list(if(length(record_keys) < 32000, record_keys, null) order by choice) as record_keys
    from candidates
    group by line_key

)

select
    cast(null as varchar) as decision,
    exceptions.item_date as line_date,
    concat_ws(' ', exceptions.account_name, exceptions.currency_code) as account,
    exceptions.open_amount as amount,
    exceptions.narrative as line_text,
    coalesce(offered.said[1], 'None, since ' || exceptions.problem || '.') as suggestion_1,
    offered.said[2] as suggestion_2,
    offered.said[3] as suggestion_3,
    cast(null as varchar) as record_key,
    cast(null as varchar) as note,
    exceptions.item_key as line_key,
    offered.record_keys[1] as keys_1,
    offered.record_keys[2] as keys_2,
    offered.record_keys[3] as keys_3
from exceptions
left join offered on exceptions.item_key = offered.line_key
where
    exceptions.item_type not in ('payment', 'payout', 'transfer')
    and exceptions.problem != 'the matched amounts differ'
order by exceptions.organization_id, account, line_date, exceptions.item_key
