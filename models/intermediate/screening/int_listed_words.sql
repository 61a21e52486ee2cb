-- One row per word of each name that is listed now. It is rebuilt only when a list changes.
{{ config(
    materialized=bridgehead.for_target('incremental'),
    incremental_strategy='replace_by_key',
    unique_key=['name_number'],
    tags=['imports']
) }}
{{ replace_rows_where('true' if has_unapplied_import(['watchlist']) else 'false') }}

{% set query %}

with folded as (

    select
        *,
        row_number() over (order by _load_id, _row, written_name) as name_number,
        {{ folded_name('written_name') }} as folded_name,
        {{ folded_name("split_part(written_name, ',', 1)") }} as before_comma
    from ({{ listed_names(ref('input_watchlist')) }}) as standing

),

named as (

    select
        *,
        {{ plain_name('folded_name') }} as plain_name,
        coalesce(entry_listing_type, '') not in ('entity', 'vessel', 'aircraft') as is_person,
        cast(power(2, least({{ count_words(plain_name('before_comma')) }}, 31)) as bigint) as comma_bit
    from folded

),

words as (

    select
        named.*,
        spelled.word,
        spelled.word_count,
        spelled.places,
        spelled.is_joined,
        {{ word_sound('spelled.word') }} as sound,
        case when not spelled.is_joined then spelled.places end as own_bit
    from named
    inner join ({{ name_words('named') }}) as spelled on named.plain_name = spelled.plain_name

),

usage as (

    select
        organization_id,
        sound,
        greatest(15 - length(bin(count(distinct listing_id))), 0) as rarity
    from words
    group by organization_id, sound

),

weighed as (

    select
        words.*,
        usage.rarity,
        max(case when not words.is_joined then usage.rarity end) over (partition by words.name_number) as top_rarity
    from words
    inner join usage on {{ same('words', 'usage', ['sound']) }}

),

ends as (

    select
        name_number,
        min(own_bit) as first_bit,
        max(own_bit) as last_bit,
        min(case when own_bit >= comma_bit then own_bit end) as bit_after_comma,
        bit_or(case when rarity = top_rarity then own_bit end) as rarest_places
    from weighed
    group by name_number

)

select
    words.organization_id,
    words.list_name,
    words.listing_id,
    words.entry_listed_name as listed_name,
    words.entry_listing_type as listing_type,
    words.entry_programs as programs,
    case when words.own_bit = ends.first_bit then words.entry_listing_remarks end as listing_remarks,
    words.name_number,
    trim(words.written_name) as matched_name,
    words.name_type,
    words.word_count,
    words.is_person,
    case when words.is_person then coalesce(ends.bit_after_comma, ends.first_bit) else ends.first_bit end
        as given_places,
    case when words.is_person then coalesce(ends.bit_after_comma - 1, ends.last_bit) else ends.rarest_places end
        as family_places,
    words.word,
    words.places,
    words.is_joined,
    coalesce(words.own_bit = ends.first_bit, false) as is_first,
    words.rarity
from weighed as words
inner join ends on words.name_number = ends.name_number

{% endset %}

{{ only_if(has_unapplied_import(['watchlist']), query) }}
