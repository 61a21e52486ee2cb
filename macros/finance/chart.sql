{# Words as a SQL list. #}
{% macro listed(words) -%}
    ('{{ words | join("', '") }}')
{%- endmacro %}


{#
The roles that the next batch would post to, and whose account the organization's chart lacks. `line` is
the columns that make one line of a file. An import and its reversal in the same batch cancel out, and make no line.
#}
{% macro uncharted(amounts, targets, line) %}

with used as (

    select target, organization_id, account_role, detail
    from {{ amounts }}
    where is_written
    union
    select lines.target, lines.organization_id, 'split_voucher' as account_role, '' as detail
    from (select distinct {{ line }} from {{ amounts }} where is_written) as lines
    inner join {{ targets }} as limits on {{ same('lines', 'limits', ['target']) }}
    group by lines.target, lines.organization_id, lines.voucher, limits.voucher_lines
    having count(*) > limits.voucher_lines

),

-- Only the seed's current accounts are checked. A reclassification may move an amount out of one that the chart lacks.
mapped as (

    {{ best_match('select * from used', ref('accounts'), 'account_role', 'detail', ['account_code']) }}

),

charted as (

    select * from {{ ref('ledger_accounts') }}
    where is_in_chart

)

select used.*, mapped.account_code
from used
left join mapped on {{ same('used', 'mapped', ['account_role', 'detail']) }}
where used.organization_id in (select charted.organization_id from charted) and not exists (
    select 1 from charted
    where {{ same('used', 'charted') }} and charted.account_code = coalesce(mapped.account_code, used.detail)
)

{% endmacro %}
