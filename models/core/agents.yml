# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: agents
  description: Employee agents. Zaui does not export commissioned sellers or resellers here. One row per `organization_id`
    and `agent_id`, as last sent.
  data_tests:
  - one_row_per:
      name: agents_has_one_row_per_key
      arguments:
        key: [organization_id, agent_id]
  columns:
  - {name: organization_id, description: '{{ doc("organization_id") }}'}
  - {name: agent_id, description: Zaui's ID of the agent.}
  - {name: agent_type, description: Kind of agent.}
  - name: agent_name
    description: Name of the agent.
    config:
      tags: [personal]
  - {name: status, description: Status of the agent.}
  - {name: source_created_at, description: When the agent was created in Zaui.}
  - {name: _load_id, description: '{{ doc("load_id") }}'}
  - {name: _package_id, description: '{{ doc("package_id") }}'}
  - {name: _row, description: '{{ doc("file_row") }}'}
