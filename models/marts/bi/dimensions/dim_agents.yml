models:
  - name: dim_agents
    description: >
      One row per agent that Zaui has sent or mentioned, and one per organization for "none", so that
      every fact finds its row. Resellers and commissioned sellers have no record in Zaui's export, so
      they are unresolved.
    config: {meta: {primary_key: [agent_key]}}
    data_tests:
      - one_row_per:
          name: dim_agents_has_one_row_per_key
          arguments: {key: [agent_key]}
    columns:
      - {name: agent_key, data_type: string, description: "The organization's ID and the agent's, joined by a bar."}
      - {name: organization_id, data_type: string, description: '{{ doc("organization_id") }}'}
      - {name: agent_id, data_type: string, description: Zaui's ID of the agent. Null for none.}
      - name: is_resolved
        data_type: boolean
        description: False for an ID that Zaui has mentioned but sent no record of.
      - name: agent_label
        data_type: string
        description: "A label for reports, made from the ID so that it holds no personal data."
      - name: agent_name
        data_type: string
        description: Name of the agent.
        config: {tags: [personal]}
      - {name: agent_type, data_type: string, description: Kind of agent.}
      - {name: status, data_type: string, description: Status in Zaui's own words.}
      - {name: _load_id, data_type: integer, description: '{{ doc("mart_load_id") }}'}
      - {name: created_at, data_type: timestamptz, description: When the agent was created in Zaui.}
