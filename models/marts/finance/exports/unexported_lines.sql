-- The next batch as voucher lines, in files. A voucher with too many lines is split, and each part is balanced on a
-- clearing account whose lines add up to zero. No voucher is split between files.
{% set voucher %}
    target, organization_id, voucher, posting_date, currency_code, home_currency_code, description, is_reclassification
{% endset %}

with targets as (

    select * from {{ ref('export_targets') }}

),

described as (

    select
        *,
        concat(
            case
                when is_reclassification then 'Reclassified '
                when restated_date is not null then 'Restated '
                when entry_type in ('sale', 'release', 'payment', 'commission', 'balance') then 'Zaui '
                when entry_type = 'revaluation' then 'Currency '
                else 'Imported '
            end,
            case entry_type
                when 'release' then 'revenue earned'
                when 'balance' then 'balance differences'
                when 'manual' then 'manual journals'
                else concat(replace(entry_type, '_', ' '), 's')
            end,
            case when currency_code != home_currency_code then ' in ' || currency_code else '' end,
            coalesce(', booking ' || split_part(booking_key, '|', 2), '')
        ) as description
    from {{ ref('unexported_amounts') }}

),

-- `having` names its table, or Spark would read `amount` as the alias. -- noqa: disable=RF03
summed as (

    select
        {{ voucher }},
        account,
        offering_dimension,
        channel_dimension,
        {{ total('amount') }} as amount,
        {{ total('home_amount') }} as home_amount,
        count(*) over (partition by target, organization_id, voucher) as line_count,
        row_number() over (
            partition by target, organization_id, voucher
            order by account nulls last, offering_dimension, channel_dimension
        ) as place
    from described
    group by {{ voucher }}, account, offering_dimension, channel_dimension
    having {{ makes_a_line('sum(described.amount)', 'sum(described.home_amount)') }}

),  -- noqa: enable=RF03

parted as (

    select
        summed.*,
        targets.split_voucher_account,
        targets.file_lines,
        targets.voucher_lines,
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
        file_lines,
        voucher_lines,
        part,
        place,
        account,
        offering_dimension,
        channel_dimension,
        amount,
        home_amount,
        false as is_split_balance
    from parted
    union all
    select
        {{ voucher }},
        file_lines,
        voucher_lines,
        part,
        max(place) + 1 as place,
        split_voucher_account as account,
        '' as offering_dimension,
        '' as channel_dimension,
        {{ total('-amount') }} as amount,
        {{ total('-home_amount') }} as home_amount,
        true as is_split_balance
    from parted
    group by {{ voucher }}, file_lines, voucher_lines, part, split_voucher_account
    having {{ makes_a_line('sum(parted.amount)', 'sum(parted.home_amount)') }}

),

written as (

    {{ in_written_currency('balanced') }}

),

numbered as (

    select
        *,
        file_lines + 1 - voucher_lines * max(line_parts) over (partition by target, organization_id) as stride,
        rank() over (partition by target, organization_id order by length(voucher), voucher, part) as first_line,
        row_number() over (
            partition by target, organization_id order by length(voucher), voucher, part, place, line_parts
        ) as line_number
    from written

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
    written_currency_code as currency_code,
    written_amount as amount,
    is_reclassification,
    is_split_balance,
    home_currency_code,
    written_home_amount as home_amount,
    case when exchange_rate is not null then currency_code end as foreign_currency_code,
    case when exchange_rate is not null then amount end as foreign_amount,
    exchange_rate
from numbered
