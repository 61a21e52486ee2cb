{#
Pairs each word in `screened` with the similar words in `listed`. `likeness` is 3 for the same word, 2 for another
spelling, and 1 for a difference in a word so short that it may well be another name.

Comparing every word with every other would take hours. Two words that differ by one typing error become equal
when at most one letter is deleted from each, so an equality join on the shortened words finds them.
#}
{% macro similar_words(screened, listed) %}

with
{% for side, words in {'screened': screened, 'listed': listed}.items() %}
    {{ side }}_spellings as (

        select distinct word from {{ words }}
        where not is_joined and length(word) between 3 and 30 and not {{ bridgehead.matches('word', '.*[0-9].*') }}

    ),

    {{ side }}_keys as (

        select
            word,
            gap,
            case when gap > 0 then substring(word, gap, 1) end as lost,
            case gap
                when -1 then concat('~', {{ bridgehead.word_sound('word') }})
                when 0 then word
                else concat(substring(word, 1, gap - 1), substring(word, gap + 1))
            end as shortened
        from (select word, {{ bridgehead.each_number(-1, 'length(word)') }} as gap from {{ side }}_spellings) as gaps

    ),
{% endfor %}

near as (

    select
        ours.word,
        theirs.word as listed_word,
        greatest(length(ours.word), length(theirs.word)) as letters,
        case
            when ours.gap = -1 then 'sound'
            when ours.gap = 0 or theirs.gap = 0 then 'dropped'
            when ours.gap = theirs.gap then 'changed'
            when ours.lost = theirs.lost and abs(ours.gap - theirs.gap) = 1 then 'swapped'
            else 'two'
        end as slip
    from screened_keys as ours
    inner join listed_keys as theirs on ours.shortened = theirs.shortened
    where ours.word != theirs.word

)

select word, listed_word, max(case when letters > 5 then 2 else 1 end) as likeness
from near
where letters >= case slip when 'two' then 8 when 'sound' then 5 else 4 end
group by word, listed_word
union all
select distinct word, word, 3 from {{ listed }}

{% endmacro %}
