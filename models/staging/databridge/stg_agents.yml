# Generated from loader/landing/datasets.toml by `make generate`.
models:
- name: stg_agents
  description: Every version of every row of `agents.csv`, typed and renamed.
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
