{#
One row per bank statement that states its balances. `age` is 1 for an account's first statement, and `recency`
is 1 for its last statement of each month. Statements of the same day are put in order by their balances: one
follows another if it opens at the other's closing balance.
#}
{% macro stated_balances() -%}
    {%- set account = 'organization_id, account_name, currency_code' -%}
    with stated as (
        select
            statements.organization_id,
            'bank' as account_type,
            {{ bank_account('statements.account_id') }} as account_name,
            statements.currency_code,
            statements.opening_amount,
            coalesce(min(lines.entry_date), statements.closing_date + 1) as first_date,
            greatest(statements.closing_date, max(lines.entry_date)) as closing_date,
            statements.closing_amount,
            cast(statements._load_id as bigint) * 1000000 + statements._row as place
        from {{ ref('input_bank_statement_statements') }} as statements
        left join {{ ref('input_bank_statement') }} as lines
            on statements._run_id = lines._run_id and statements.statement_number = lines.statement_number
        where statements._reversed_load_id is null and statements.opening_amount is not null
        group by
            statements.organization_id, statements.account_id, statements.currency_code, statements.opening_amount,
            statements.closing_date, statements.closing_amount, statements._load_id, statements._row
    ),

    chained as (
        select
            stated.*,
            {% for flag, own, others in [('follows', 'opening', 'closing'), ('is_followed', 'closing', 'opening')] %}
                exists (
                    select 1 from stated as other
                    where
                        {{ same('stated', 'other', ['account_name', 'currency_code', 'closing_date']) }}
                        and stated.{{ own }}_amount = other.{{ others }}_amount
                        and other.opening_amount != other.closing_amount
                ) as {{ flag }},
            {% endfor %}
            {{ month_of('stated.closing_date') }} as posting_month
        from stated
    )

    select
        *,
        row_number() over (partition by {{ account }} order by first_date nulls last, follows, place) as age,
        row_number() over (
            partition by {{ account }}, posting_month order by closing_date desc, is_followed, place desc
        ) as recency
    from chained
{%- endmacro %}
