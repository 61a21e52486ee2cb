import json

# Views that do not read each other, so that two threads would both get work.
SIDE_BY_SIDE = ("+stg_bookings", "+stg_customers", "+stg_taxes", "+stg_agents")


def test_very_many_rows_are_built_one_model_at_a_time_unless_threads_are_given(project, feed):
    def threads(*options):
        project.dbt("run", "--select", *SIDE_BY_SIDE, *options).ok()
        results = json.loads((project.folder / "target/run_results.json").read_text())["results"]
        return len({x["thread_id"] for x in results if x["unique_id"].startswith("model.")})

    feed.bootstrap()
    project.pull(feed)
    assert threads() == 2

    project.execute("update ops.package_files set source_count = 20_000_001")
    assert threads() == 1
    assert threads("--threads", "2") == 2
