-- The three best candidates of each open bank or gateway line, with the reasons. A candidate has one row for each of
-- its records, so a day's takings have several. Nothing here posts until a person confirms it.
with amounts as (

    select * from {{ ref('open_amounts') }}

),

explained as (

    select
        *,
        concat_ws(
            ' ',
            case
                when has_reference then 'The text has its reference.'
                when is_mistyped then 'The text has nearly its reference.'
            end,
            case when has_name then 'The text has the name of a customer on its booking.' end,
            case when has_usual_words then concat('The text has the usual words for ', detail, '.') end,
            case
                when difference is null then 'It is in another currency.'
                when difference = 0 and offer_type = 'takings' then 'The amount equals these takings.'
                when difference = 0 and offer_type = 'rest' then 'The amount is what its confirmed lines leave unpaid.'
                when difference = 0 then concat('The amounts are equal in ', currency_code, '.')
                when is_rest and not has_reference
                    then 'The amount is what the open lines that name it leave unpaid.'
                when sign(difference) != sign(amount) then 'The line is smaller, so it may be a part or net of a fee.'
                else 'The line is larger.'
            end,
            concat(
                'The line is dated ',
                case
                    when delay = 0 then 'the same day'
                    else concat(
                        cast(abs(delay) as string), case when abs(delay) = 1 then ' day' else ' days' end,
                        case when delay > 0 then ' later' else ' earlier' end
                    )
                end,
                case when seconds_apart > 600 and delay = 0 then ', at another time' else '' end,
                case when is_due then '.' else ', which is outside the usual days.' end
            ),
            case
                when not (has_reference or is_mistyped or has_name or has_usual_words)
                    then 'Nothing in the text points to it.'
            end
        ) as reasons
    from {{ ref('ranked_candidates') }}
    where choice <= 3

),

records as (

    select * from {{ ref('reconciliation_items') }}
    where not is_line

),

members as (

    select
        offer_key,
        offer_key as record_key
    from explained
    where offer_type != 'takings'
    union
    select
        takings.offer_key,
        payments.offer_key as record_key
    from (
        select
            *,
            {{ each_day('first_date', 'item_date') }} as taken_date
        from amounts
        where offer_type = 'takings' and offer_key in (select explained.offer_key from explained)
    ) as takings
    inner join amounts as payments
        on
            {{ same('takings', 'payments', ['route', 'detail', 'currency_code']) }}
            and takings.taken_date = payments.item_date
    where payments.offer_type = 'whole' and payments.is_as_paid

)

select
    line.organization_id,
    line.item_key as line_key,
    cast(explained.choice as integer) as choice,
    record.item_key as record_key,
    explained.reasons,
    line.account_name,
    line.item_date as line_date,
    line.currency_code,
    line.amount as line_amount,
    line.narrative,
    explained.currency_code as candidate_currency_code,
    explained.amount as candidate_amount,
    cast(explained.difference as decimal(18, 4)) as difference_amount,
    record.item_type as record_type,
    record.account_name as record_name,
    record.item_date as record_date,
    record.amount as record_amount,
    record.booking_id,
    record.item_reference
from explained
inner join members on explained.offer_key = members.offer_key
inner join {{ ref('reconciliation_items') }} as line on explained.line_key = line.item_key
inner join records as record on members.record_key = record.item_key
