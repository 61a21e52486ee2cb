{# Words as a SQL list. #}
{% macro listed(words) -%}
    ('{{ words | join("', '") }}')
{%- endmacro %}


{#
The accounts and dimensions that the next batch would post to, with what the chart says of each account. An import
and its reversal in the same batch cancel out, and make no line.
#}
{% macro posted_accounts(amounts, targets) %}

with lines as (

    select
        target,
        organization_id,
        account,
        offering_dimension,
        channel_dimension,
        min(journal_account) as journal_account,
        max(account_code) as account_code,
        min(account_role = 'manual') as is_manual,
        count(*) over (partition by target, organization_id, voucher) as line_count
    from {{ amounts }}
    group by target, organization_id, voucher, account, offering_dimension, channel_dimension
    having {{ makes_a_line('sum(amount)', 'sum(home_amount)') }}

),

-- Each line, and the split account if its voucher is too long. As in `failing`, the lines are read only once.
used as (

    select distinct
        lines.target,
        lines.organization_id,
        case when sides.is_split then limits.split_voucher_account else lines.account end as account,
        case when sides.is_split then limits.split_voucher_account_code else lines.account_code end as account_code,
        case when not sides.is_split then lines.journal_account end as journal_account,
        case when sides.is_split then '' else lines.offering_dimension end as offering_dimension,
        case when sides.is_split then '' else lines.channel_dimension end as channel_dimension,
        lines.is_manual and not sides.is_split as is_manual
    from lines
    inner join {{ targets }} as limits on {{ same('lines', 'limits', ['target']) }}
    {{ both_sides('is_split', 'false', 'true') }}
    where not sides.is_split or lines.line_count > limits.voucher_lines

),

accounts as (

    select * from {{ ref('ledger_accounts') }}

)

select
    used.*,
    accounts.account_type,
    lower(accounts.account_name) as account_name,
    used.organization_id in (select charted.organization_id from accounts as charted where charted.has_chart)
    and used.account_code != '' and not coalesce(accounts.is_in_chart, false) as is_uncharted
from used
left join accounts on {{ same('used', 'accounts', ['account_code']) }}

{% endmacro %}


{#
The rows of `export_blockers` for accounts that the target would refuse or misread. A closed month keeps its accounts
whatever the `accounts` seed says, so the advice names the setting that replaces an account in the files.
#}
{% macro refused_accounts(posted) %}

{# Xero's help lists the system accounts that take no manual journal. A chart gives some their own type. #}
{% set xero_system = listed([
    'accounts receivable', 'accounts payable', 'unpaid expense claims', 'wages payable', 'tracking', 'tracking transfers',
    'bank revaluations', 'unrealised currency gains', 'unrealized currency gains', 'current year earnings'
]) %}

{% set replace = "coalesce(' To export these amounts to another account, add the row `' || organization_id || ',' || target"
    ~ " || ',account:' || journal_account || ',OTHER` to seeds/export_settings.csv, and build.', '')" %}
{% set advice = "concat('%s', " ~ replace ~ ')' %}
{% set import_again = advice % 'If your books have it, import the chart again.' %}

{{ failing(posted, [
    (starts_a_formula('account'), 'accounts', 'an account would be read as a formula', 'account',
        advice % 'Use one that does not start with =, +, - or @.'),
    (starts_a_formula('offering_dimension'), 'dimensions', 'a code would be read as a formula', 'offering_dimension'),
    (starts_a_formula('channel_dimension'), 'dimensions', 'a code would be read as a formula', 'channel_dimension'),
    ("target = 'd365-finance' and " ~ matches('concat(account, offering_dimension, channel_dimension)', '.*[,"].*'),
        'accounts', 'a code has a comma or a quote', "concat_ws(' ', account, offering_dimension, channel_dimension)"),
    ("length(account) > case target when 'xero' then 10 when 'quickbooks' then 100 else 20 end", 'accounts',
        'account is too long for the target', 'account', advice % 'Use a shorter one.'),
    ('is_uncharted and not is_manual', 'accounts', 'account is not in the chart of accounts', 'account_code', import_again),
    ('is_uncharted and is_manual', none, 'the account of a manual journal is not in the chart of accounts',
        'account_code', import_again),
    ("target = 'xero' and account_type in ('bank', 'credit card')", none, 'Xero takes no journal to a bank account', 'account',
        advice % ('Add a clearing account in Xero, as a current asset, and import the chart again. In Xero, code the bank '
            ~ 'lines that Bridgehead reconciles to that account, so that it comes to zero.')),
    ("target = 'xero' and (account_type in %s or account_name in %s)" % (xero_system, xero_system), none,
        'Xero takes no journal to a system account', 'account',
        advice % 'Add an ordinary account in Xero, and import the chart again.'),
    ("target = 'quickbooks' and account_type in ('accounts receivable (a/r)', 'accounts payable (a/p)')", none,
        'QuickBooks needs a customer or supplier on each line of this account', 'account',
        advice % 'Add an ordinary account in QuickBooks.')
]) }}

{% endmacro %}
