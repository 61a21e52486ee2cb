import json

from support.packages import Feed


def test_very_many_rows_are_built_one_model_at_a_time_unless_threads_are_given(project, tmp_path):
    def threads(*options):
        project.dbt("run", "--select", "bridgehead.staging", *options).ok()
        results = json.loads((project.folder / "target/run_results.json").read_text())["results"]
        return len({x["thread_id"] for x in results if x["unique_id"].startswith("model.")})

    feed = Feed(tmp_path / "feed")
    feed.bootstrap()
    project.pull(feed)
    assert threads() == 2

    project.execute("update ops.package_files set source_count = 20_000_001")
    assert threads() == 1
    assert threads("--threads", "2") == 2
