-- One row per imported row and the line or PNR that it is a copy of. Quarantined rows count too, so this reads `raw`.
{{ config(materialized=bridgehead.ephemeral_on_duckdb(), enabled=target.type == 'duckdb') }}

with
{% for name in [
    'bank_statement', 'gateway_settlement', 'gateway_events', 'travel_documents', 'bsp_hot', 'bsp_agtdata',
    'arc_report', 'bsp_memos', 'supplier_statement', 'matches'
] %}
    {{ name }} as (

        select
            sent.*,
            runs.organization_id,
            runs.kind
        from {{ source('imports', 'import_' ~ name) }} as sent
        inner join {{ source('ops', 'import_runs') }} as runs on sent._run_id = runs.run_id

    ),
{% endfor %}

-- A row is a copy of the line that has its day, amount and text. A bank may reword a line, so if none has its text, it
-- counts as a copy of every line of that day and amount.
bank_copies as (

    select
        sent.organization_id,
        sent.kind,
        sent._run_id,
        sent._row,
        line.item_key,
        concat_ws(' ', sent.payer_reference, sent.counterparty, sent.narrative, sent.bank_reference) = line.narrative
            as is_same_text
    from bank_statement as sent
    inner join {{ ref('int_bank_lines') }} as line
        on
            {{ same('sent', 'line', ['currency_code']) }} and {{ bank_account('sent.account_id') }} = line.account_id
            and try_cast(sent.entry_date as date) = line.entry_date
            and try_cast(sent.amount as decimal(18, 4)) = line.amount
    qualify is_same_text or not max(is_same_text) over (partition by sent._run_id, sent._row)

),

-- A charge's fees, disputes and events share one of its IDs.
gateway_ids as (

    select distinct
        organization_id,
        gateway,
        item_key,
        unnest([regexp_replace(item_key, '^([^|]*[|]){3}', ''), source_id]) as own_id
    from {{ ref('int_gateway_lines') }}

),

gateway_copies as (

    {% for name, ids in [
        ('gateway_settlement', 'transaction_id, source_id'),
        ('gateway_events', 'transaction_id, object_id, charge_id, payment_intent_id')
    ] %}
        select
            organization_id,
            kind,
            _run_id,
            _row,
            gateway,
            unnest([{{ ids }}]) as own_id
        from {{ name }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

pnr_names as (

    select
        organization_id,
        supplier_ref,
        unnest([supplier_ref, record_locator, airline_locator]) as own_name
    from {{ ref('pnrs') }}

),

{# A row of a billing is a document or a memo, so it gets both keys. Only one of them has a line. #}
{% set billed = 'unnest([%s, %s])' % (document_key(), memo_key('document_number')) %}
{% set keyed = [
    ('bsp_hot', billed), ('bsp_agtdata', billed), ('arc_report', billed),
    ('bsp_memos', memo_key('memo_number')), ('matches', 'line_key')
] %}

copies as (

    select
        organization_id,
        kind,
        _run_id,
        _row,
        item_key
    from bank_copies
    union all
    select
        sent.organization_id,
        sent.kind,
        sent._run_id,
        sent._row,
        line.item_key
    from gateway_copies as sent
    inner join gateway_ids as line on {{ same('sent', 'line', ['gateway', 'own_id']) }}
    union all
    -- A notice may name its booking by a locator.
    select
        sent.organization_id,
        sent.kind,
        sent._run_id,
        sent._row,
        pnrs.supplier_ref as item_key
    from travel_documents as sent
    inner join pnr_names as pnrs on {{ same('sent', 'pnrs') }} and sent.supplier_ref = pnrs.own_name
    union all
    select
        sent.organization_id,
        sent.kind,
        sent._run_id,
        sent._row,
        line.item_key
    from supplier_statement as sent
    inner join {{ ref('int_documents') }} as line
        on
            {{ same('sent', 'line') }} and line.item_type = 'supplier line' and sent.supplier_id = line.detail
            and try_cast(sent.line_date as date) = line.item_date
            and try_cast(sent.amount as decimal(18, 4)) = line.amount
            and sent.booking_reference is not distinct from line.item_reference
            and {{ bare('sent.ticket_number') }} is not distinct from line.related_number
    {% for name, key in keyed %}
        union all
        select
            organization_id,
            kind,
            _run_id,
            _row,
            {{ key }} as item_key
        from {{ name }}
    {% endfor %}

)

select * from copies
