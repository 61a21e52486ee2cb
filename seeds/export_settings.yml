seeds:
  - name: export_settings
    description: >
      What each accounting system needs to know about your tenant.
    config:
      schema: seeds
      column_types:
        organization_id: string
        target: string
        setting: string
        value: string
    data_tests:
      - bridgehead.mapped_once:
          name: export_settings_are_mapped_once
          arguments: {key: [target, setting]}
    columns:
      - name: organization_id
        description: Empty for every organization. A row that names one wins over a row that does not.
      - name: target
        description: >
          The name given to `loader export`.
      - name: setting
        description: >
          The setting's name, or `account:` and an account that is to be replaced in the files.
      - name: value
        description: >
          Its value.
