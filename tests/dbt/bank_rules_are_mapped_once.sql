-- This is not in the seed's .yml file, because an upgrade keeps the user's copy, and release 0.2.0's has no test.
{{ test_mapped_once(ref('bank_rules'), ['looks_at', 'words']) }}
