"""Incremental models start over when the logic above them changes, and only then.

To save builds, each kind of change is given a canonical model of its own: its staging view hides
the row whose ID some piece of Jinja returns. That is `a` at first, and `b` after the change.
"""

import pytest

from support.packages import Feed, booking, customer, tax
from support.product import Product

PACKAGE = "dbt_packages/bridgehead"
HIDDEN_BY = {
    "channels": ("channel_id", "outer()"),
    "agents": ("agent_id", "adapter.dispatch('dispatched', 'bridgehead')()"),
    "offerings": ("offering_id", "var('scoped', 'a')"),
    "price_codes": ("price_code_id", "[{'x': {'y': 1}}, var('indirect')][1]"),
    "customers": ("customer_id", "from_the_user()"),
}
OUR_MACROS = """
    {% macro outer() %}{{ return(bridgehead.inner()) }}{% endmacro %}
    {% macro inner() %}{{ return('a') }}{% endmacro %}
    {% macro default__dispatched() %}{{ return('a') }}{% endmacro %}
"""
CANONICAL = ("--select", "+tag:canonical")


def write(project, name, text):
    (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
    (project.folder / name).write_text(text)


def edit(project, name, old, new):
    text = (project.folder / name).read_text()
    assert old in text
    write(project, name, text.replace(old, new))


def shown(project):
    return {
        name: "".join(key for (key,) in project.query(f"select {column} from core.{name}"))
        for name, (column, _) in HIDDEN_BY.items()
    }


def started_over(project, *arguments, env=None):
    generations = "select model, generation from dbt_state.progress"
    before = set(project.query(generations))
    project.dbt("run", *arguments, env=env).ok()
    return {name for name, _ in set(project.query(generations)) - before}


@pytest.fixture(scope="session")
def _built(shared, blank_project):
    def make(folder):
        project, feed = blank_project.copy(folder), Feed(folder / "feed")
        feed.bootstrap(
            bookings=[booking("1")],
            taxes=[tax("1")],
            customers=[customer(key) for key in "ab"],
            channels=[{"channelId": key} for key in "ab"],
            agents=[{"agentId": key} for key in "ab"],
            offerings=[{"offeringId": key} for key in "ab"],
            price_codes=[{"priceCodeId": key} for key in "ab"],
        )
        project.pull(feed)
        project.ignore_models_after_core()
        for name, (column, jinja) in HIDDEN_BY.items():
            view, hiding = f"{PACKAGE}/models/staging/databridge/stg_{name}.sql", "{{ %s }}"
            condition = f"where {column} != '{hiding % jinja}'"
            edit(project, view, "packages.load_id", f"packages.load_id {condition}")
        write(project, f"{PACKAGE}/macros/hiding.sql", OUR_MACROS)
        macro = "{% macro from_the_user() %}{{ var('given', 'a') }}{% endmacro %}"
        write(project, "macros/mine.sql", macro)
        indirect = "vars:\n  indirect: \"{{ env_var('HIDDEN', 'a') }}\""
        edit(project, "dbt_project.yml", "vars:", indirect)
        project.dbt("run", *CANONICAL).ok()
        assert set(shown(project).values()) == {"b"}

    return Product(shared("starting-over", make))


@pytest.fixture
def built(_built, tmp_path):
    return _built.copy(tmp_path / "built")


def test_a_change_to_a_macro_a_var_or_the_environment_starts_over_what_it_reaches(built):
    edit(
        built,
        f"{PACKAGE}/macros/hiding.sql",
        "inner() %}{{ return('a')",
        "inner() %}{{ return('b')",
    )
    write(built, "macros/override.sql", "{% macro duckdb__dispatched() %}b{% endmacro %}")
    edit(built, "dbt_project.yml", "vars:", "vars:\n  bridgehead: {scoped: b}")
    macro = "{% macro emitted_bookings(dataset, loads) %}"
    edit(built, f"{PACKAGE}/macros/incremental/child_set.sql", macro, f"{macro} -- New.\n")

    changed = started_over(built, *CANONICAL, "--vars", "{given: b}", env={"HIDDEN": "b"})

    assert shown(built) == dict.fromkeys(HIDDEN_BY, "a")
    assert changed == {*HIDDEN_BY, "taxes", "booking_items", "booking_transactions"}


def test_unrelated_changes_start_nothing_over(built):
    write(built, "macros/other.sql", "{% macro inner() %}b{% endmacro %}")
    write(built, "macros/like_sql.sql", "{% macro row_number() %}b{% endmacro %}")
    write(built, "models/mine.sql", "select '{{ inner() }}' as b from {{ ref('bookings') }}")
    edit(built, f"{PACKAGE}/macros/hiding.sql", "outer() %}", "outer() %}{# A comment. #}")
    edit(built, "dbt_project.yml", "vars:", "vars:\n  other: 1\n  warehouse: {scoped: b}")
    described = "models: {bridgehead: {+meta: {steward: Finance}, +tags: [nightly]}}\nvars:"
    edit(built, "dbt_project.yml", "vars:", described)

    options = ("--no-partial-parse", "--vars", "{unit_tests: true}")
    assert started_over(built, *CANONICAL, *options, env={"OTHER": "b"}) == set()


def test_a_change_behind_a_computed_name_or_a_macro_passed_as_a_value_is_not_missed(built):
    mine = """
        {% macro from_the_user() %}{{ env_var('HID' ~ 'DEN_CUSTOMER', 'a') }}{% endmacro %}
        {% macro duckdb__dispatched() %}{% set call = chosen %}{{ call() }}{% endmacro %}
        {% macro chosen() %}a{% endmacro %}
    """
    write(built, "macros/mine.sql", mine)
    selected = ("--select", "+customers", "+agents", "+channels")
    built.dbt("run", *selected).ok()
    edit(built, "macros/mine.sql", "chosen() %}a", "chosen() %}b")

    assert started_over(built, *selected, env={"HIDDEN_CUSTOMER": "b"}) == {"customers", "agents"}
    assert shown(built)["customers"] == shown(built)["agents"] == "a"


def test_a_model_built_over_an_outdated_view_starts_over_again_with_the_view(built):
    built.dbt("run", "--select", "price_codes", env={"HIDDEN": "b"}).ok()
    assert shown(built)["price_codes"] == "b"

    built.dbt("run", "--select", "+price_codes", env={"HIDDEN": "b"}).ok()
    assert shown(built)["price_codes"] == "a"


@pytest.mark.slow
def test_a_users_model_or_config_in_place_of_ours_starts_over_what_is_below(built):
    compiled = "target/compiled/bridgehead/models/staging/databridge/stg_offerings.sql"
    ours = (built.folder / compiled).read_text()
    write(built, "models/stg_offerings.sql", "-- After {{ ref('stg_packages') }}\n" + ours)
    edit(built, "models/stg_offerings.sql", "!= 'a'", "!= '{{ var('scoped', 'a') }}'")
    config = """
models:
  bridgehead:
    staging: {databridge: {stg_offerings: {+enabled: false}}}
    core: {bookings: {+post-hook: "update {{ this }} set booking_status = 'hooked'"}}
vars:"""
    edit(built, "dbt_project.yml", "vars:", config)
    assert started_over(built, *CANONICAL) == {"offerings", "bookings"}

    # Only the user's own package sees this var.
    edit(built, "dbt_project.yml", "vars:", "vars:\n  warehouse: {scoped: b}")
    assert started_over(built, *CANONICAL) == {"offerings"}
    assert shown(built)["offerings"] == "a"


@pytest.mark.slow
def test_a_table_that_was_left_behind_holds_back_the_mark_below_it(project, feed):
    config = "models: {bridgehead: {staging: {databridge: {stg_bookings: {+materialized: table}}}}}"
    edit(project, "dbt_project.yml", "vars:", f"{config}\nvars:")
    feed.bootstrap(bookings=[booking("1")])
    project.pull(feed)
    project.dbt("run", "--select", "+bookings").ok()
    feed.daily(bookings=[booking("2")])
    project.pull(feed)

    project.dbt("run", "--select", "bookings").ok()
    assert started_over(project, "--select", "+bookings") == set()

    assert project.query("select booking_id from core.bookings order by 1") == [("1",), ("2",)]
