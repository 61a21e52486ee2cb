{# The names to screen: all of them after a watchlist changes, and otherwise those loaded since the last build. #}
{% macro parties_to_screen() %}

{%- set is_refreshed = bridgehead.has_unapplied_import(['watchlist']) %}

with imported_customers as (

    select * from ({{ bridgehead.imported_to_screen('customers', 'customer_id', is_refreshed) }}) as onboarded
    where not exists (
        select 1 from {{ ref('customers') }} as sent where {{ bridgehead.same('onboarded', 'sent', ['customer_id']) }}
    )

)

select
    organization_id,
    customer_id,
    cast(null as string) as supplier_id,
    concat_ws(' ', first_name, last_name) as screened_name
from {{ ref('customers') }}
where _load_id > {{ 0 if is_refreshed else bridgehead.applied_load() }}
union all
select organization_id, customer_id, null, concat_ws(' ', first_name, last_name) from imported_customers
union all
select organization_id, customer_id, null, customer_name from imported_customers where customer_name is not null
union all
select organization_id, null, supplier_id, supplier_name
from ({{ bridgehead.imported_to_screen('suppliers', 'supplier_id', is_refreshed) }}) as suppliers

{% endmacro %}


{% macro imported_to_screen(kind, id, is_refreshed) %}
    {%- set is_changed = bridgehead.was_imported_again(kind, id, 'party') %}
    select * from {{ ref('input_' ~ kind) }} as party
    where {{ 'true' if is_refreshed else is_changed }}
{% endmacro %}


{# SQL for whether a run that was committed or reversed since the last build names this ID. #}
{% macro was_imported_again(kind, id, party) -%}
    {%- set rows = bridgehead.imported(source('imports', 'import_' ~ kind), reversed=true) -%}
    {%- if bridgehead.has_unapplied_import([kind]) -%}
        exists (
            select 1 from ({{ rows }}) as sent
            where
                {{ bridgehead.same('sent', party, [id]) }}
                and coalesce(sent._reversed_load_id, sent._load_id) > {{ bridgehead.applied_load() }}
        )
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}


{# Declares whose stored matches a build replaces: those whom `parties_to_screen` returns, and those who are gone. #}
{% macro replace_screened_parties() -%}
    {%- set is_imported_again %}
        {{ bridgehead.was_imported_again('suppliers', 'supplier_id', 'stored') }}
        or (
            {{ bridgehead.was_imported_again('customers', 'customer_id', 'stored') }}
            and not exists (
                select 1 from {{ ref('customers') }} as sent
                where {{ bridgehead.same('sent', 'stored', ['customer_id']) }}
            )
        )
    {% endset -%}
    {%- set is_list_unchanged = bridgehead.last_import(['watchlist']) and not bridgehead.has_unapplied_import(['watchlist']) -%}
    {%- do bridgehead.replace_keys(bridgehead.unapplied(ref('customers'))) -%}
    {%- do bridgehead.replace_rows_where(is_imported_again if is_list_unchanged else 'true') -%}
{%- endmacro %}
