# What the metrics can be grouped by, beside their own dates and `currency`.
semantic_models:
  - name: dim_organizations
    model: ref('dim_organizations')
    entities: [{name: organization, type: primary, expr: organization_id}]
    dimensions: [{name: organization_name, type: categorical}]

  - name: dim_channels
    model: ref('dim_channels')
    entities: [{name: channel, type: primary, expr: channel_key}]
    dimensions: [{name: channel_name, type: categorical}, {name: channel_type, type: categorical}]

  - name: dim_portals
    model: ref('dim_portals')
    entities: [{name: portal, type: primary, expr: portal_key}]
    dimensions: [{name: portal_name, type: categorical}]

  - name: dim_price_codes
    model: ref('dim_price_codes')
    entities: [{name: price_code, type: primary, expr: price_code_key}]
    dimensions: [{name: price_code_name, type: categorical}]

  - name: dim_offerings
    model: ref('dim_offerings')
    entities: [{name: offering, type: primary, expr: offering_key}]
    dimensions: [{name: offering_name, type: categorical}, {name: offering_type, type: categorical}]

  - name: parent_offerings
    description: The same offerings, with each option counted under that of its parent line.
    model: ref('dim_offerings')
    entities: [{name: parent_offering, type: primary, expr: offering_key}]
    dimensions: [{name: offering_name, type: categorical}, {name: offering_type, type: categorical}]
