{# The names that are listed now, each with its entry's details. `rows` holds every imported watchlist file. #}
{% macro listed_names(rows) %}

with editions as (

    select
        organization_id,
        list_name,
        max(case when file_part != 'aliases' then _load_id else 0 end) as entries_load_id,
        max(case when file_part != 'entries' then _load_id else 0 end) as aliases_load_id
    from {{ rows }}
    group by organization_id, list_name

),

standing as (

    select
        sent.*,
        editions.entries_load_id,
        {% for column in ['name_type', 'listed_name', 'listing_type', 'programs', 'listing_remarks'] %}
            first_value(sent.{{ column }}) over (
                partition by sent.organization_id, sent.list_name, sent.listing_id
                order by sent.name_type != 'primary', sent._row
            ) as entry_{{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ rows }} as sent
    inner join editions
        on
            {{ bridgehead.same('sent', 'editions', ['list_name']) }}
            and sent._load_id
            = case when sent.name_type = 'primary' then editions.entries_load_id else editions.aliases_load_id end

)

-- The UN writes several aliases in one field, separated by semicolons.
select
    *,
    {{ bridgehead.each_match('listed_name', '[^;]+') }} as written_name
from standing
-- Drop the aliases of an entry that a later file no longer lists.
where entry_name_type = 'primary' or _load_id >= entries_load_id

{% endmacro %}


{#
Runs a model's `query` only if `is_due`, and otherwise returns no rows. These queries are slow to plan, even
on a night with nothing to screen. A model that is being rebuilt always runs its query, to get its columns.
#}
{% macro only_if(is_due, query) %}
    {% if is_due or not bridgehead.applied_load() %}
        {{ query }}
    {% else %}
        select * from {{ this }} where false
    {% endif %}
{% endmacro %}
