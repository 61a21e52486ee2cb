-- One row per template_name, as last imported.
-- Generated from loader/landing/catalog/notification-templates.toml by `make generate`.
with sent as (

    {{ bridgehead.imported(
        source('imports', 'import_notification_templates'),
        key=['template_name']
    ) }}

)

select
    organization_id,
    template_name,
    media_type,
    body,
    _run_id,
    _row,
    _line,
    _load_id
from sent
