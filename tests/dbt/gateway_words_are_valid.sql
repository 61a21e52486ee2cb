-- A misspelled meaning would leave a gateway's lines out of the books. A word listed twice has no certain meaning.
with words as (

    select
        {{ trimmed('organization_id') }} as organization_id,
        lower({{ trimmed('word_list') }}) as word_list,
        {{ gateway_word(trimmed('word')) }} as word,
        lower({{ trimmed('meaning') }}) as meaning
    from {{ ref('gateway_words') }}
    where coalesce(word_list, word) is not null

),

judged as (

    select
        *,
        count(*) over (partition by organization_id, word_list, word) as copies,
        case
            when word_list = 'dispute_status' then meaning in ('counts', 'ignored', 'failed', 'won', 'lost')
            when word_list like '%status' then meaning in ('counts', 'ignored', 'failed')
            when word_list = 'event_object' then meaning in ('charge', 'refund', 'dispute', 'payout')
            when word_list = 'other_line'
                then meaning in (
                    'bank_transfer', 'reserve', 'advance', 'conversion', 'fee', 'dispute', 'adjustment', 'suspense'
                )
            else meaning in ('charge', 'refund', 'dispute', 'fee', 'payout', 'other')
        end as is_known
    from words

)

select
    word_list,
    word
from judged
where copies > 1 or word_list is null or word is null or not coalesce(is_known, false)
