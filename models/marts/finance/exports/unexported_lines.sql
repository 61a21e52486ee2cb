-- The next batch as voucher lines, in files. A voucher with too many lines is split, and each part is balanced on a
-- clearing account whose lines add up to zero. No voucher is split between files.
{% set voucher = 'target, organization_id, voucher, posting_date, currency_code, description, is_reclassification' %}

with targets as (

    select * from {{ ref('export_targets') }}

),

described as (

    select
        *,
        concat(
            case
                when is_reclassification then 'Reclassified '
                when entry_type in ('sale', 'release', 'payment', 'commission', 'balance') then 'Zaui '
                else 'Imported '
            end,
            case entry_type
                when 'release' then 'revenue earned'
                when 'balance' then 'balance differences'
                when 'manual' then 'manual journals'
                else concat(replace(entry_type, '_', ' '), 's')
            end,
            coalesce(', booking ' || split_part(booking_key, '|', 2), '')
        ) as description
    from {{ ref('unexported_amounts') }}
    where not is_held

),

-- `having` names its table, or Spark would read `amount` as the alias. -- noqa: disable=RF03
summed as (

    select
        {{ voucher }},
        account,
        offering_dimension,
        channel_dimension,
        {{ total('amount') }} as amount,
        count(*) over (partition by target, organization_id, voucher) as line_count,
        row_number() over (
            partition by target, organization_id, voucher
            order by account nulls last, offering_dimension, channel_dimension
        ) as place
    from described
    group by {{ voucher }}, account, offering_dimension, channel_dimension
    having sum(described.amount) != 0

),  -- noqa: enable=RF03

parted as (

    select
        summed.*,
        targets.split_voucher_account,
        targets.file_lines - targets.voucher_lines + 1 as stride,
        case
            when summed.line_count <= targets.voucher_lines then 0
            else cast(floor((summed.place - 1) / greatest(targets.voucher_lines - 1, 1)) as integer) + 1
        end as part
    from summed
    inner join targets on {{ same('summed', 'targets', ['target']) }}

),

balanced as (

    select
        {{ voucher }},
        stride,
        part,
        place,
        account,
        offering_dimension,
        channel_dimension,
        amount,
        false as is_split_balance
    from parted
    union all
    select
        {{ voucher }},
        stride,
        part,
        max(place) + 1 as place,
        split_voucher_account as account,
        '' as offering_dimension,
        '' as channel_dimension,
        {{ total('-amount') }} as amount,
        true as is_split_balance
    from parted
    group by {{ voucher }}, stride, part, split_voucher_account
    having sum(amount) != 0

),

numbered as (

    select
        *,
        rank() over (partition by target, organization_id order by length(voucher), voucher, part) as first_line,
        row_number() over (partition by target, organization_id order by length(voucher), voucher, part, place)
            as line_number
    from balanced

)

select
    target,
    organization_id,
    cast(floor((first_line - 1) / greatest(stride, 1)) as integer) + 1 as file_number,
    line_number,
    voucher as whole_voucher,
    case when part = 0 then voucher else concat(voucher, '-', part) end as voucher,
    posting_date,
    {{ field_text('description', 60, also=',"') }} as description,
    account,
    offering_dimension,
    channel_dimension,
    currency_code,
    amount,
    is_reclassification,
    is_split_balance
from numbered
