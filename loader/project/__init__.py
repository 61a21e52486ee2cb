"""Code that runs inside dbt's own process. Users' profiles.yml names this package."""
