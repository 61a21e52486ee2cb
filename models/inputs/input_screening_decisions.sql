-- One row per accepted row of each committed run, except reversed runs.
-- Generated from loader/landing/catalog/screening-decisions.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_screening_decisions')
    ) }}

)

select
    organization_id,
    customer_id,
    supplier_id,
    screened_name,
    list_name,
    listing_id,
    review_decision,
    reviewed_by,
    review_note,
    _run_id,
    _row,
    _line,
    _load_id
from sent
