import pytest

from benchmarks import matching
from support.imports import imported


@pytest.mark.slow
def test_a_simulated_year_posts_95_percent_and_nothing_falsely(project):
    project.loader("pull", "--source", matching.write_feed(project.folder, 9_000, seed=7)).ok()
    files, answers = matching.year(project.folder, seed=7)
    for kind, path in files.items():
        imported(project, kind, path)
    project.build("--select", "+reconciliation_suggestions", "--exclude-resource-type", "test")

    score = matching.score(project.folder, answers)
    assert score.matchable > 3_000
    assert score.false == 0
    assert score.posted >= 0.95 * score.matchable
    assert score.with_first >= 0.99 * score.matchable
