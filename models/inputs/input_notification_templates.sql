-- One row per template_name, as last imported.
-- Generated from loader/landing/catalog/notification-templates.toml by `make generate`.
{{ bridgehead.typed_input(source('imports', 'import_notification_templates'), key=['template_name']) }}
