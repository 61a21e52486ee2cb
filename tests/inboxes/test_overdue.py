from datetime import UTC, date, datetime

import pytest

from loader.base.settings import Due, Imports, Settings
from loader.nightly import overdue
from loader.nightly.snapshot import Arrivals, Snapshot
from support.server import Hook


# 3 August 2026 is a Monday.
@pytest.mark.parametrize(
    ("kind", "days", "due", "first_late_day"),
    [
        ("bank-statement", [3], Due(), None),
        ("bank-statement", [3, 4, 5], Due(), None),
        ("bank-statement", [3, 4, 5, 6], Due(), 12),
        ("bank-statement", [6, 7, 10, 11], Due(), 15),
        ("bank-statement", [1, 7, 14, 21], Due(), None),
        ("bank-statement", [3, 4, 5, 6], Due("ad hoc"), None),
        ("bank-statement", [4, 5, 6, 7], Due(grace_days=0), 11),
        ("bank-statement", [3], Due("weekly"), 14),
        ("bsp-hot", [3, 4, 5, 6], Due(), None),
        ("bsp-hot", [1, 6, 13, 20], Due(), 31),
    ],
)
def test_only_a_habit_or_a_setting_makes_an_input_due(kind, days, due, first_late_day):
    arrivals = [Arrivals("1", kind, [date(2026, 8, day) for day in days])]
    state, settings = (
        Snapshot(datetime.now(UTC), arrivals=arrivals),
        Settings(imports=Imports(due={kind: due})),
    )

    def is_late(day):
        now = datetime(2026, 8, day, tzinfo=UTC)
        return overdue.incidents(overdue.expected(state, {}, settings, now))

    assert next(filter(is_late, range(1, 32)), None) == first_late_day


def test_the_owner_hears_once_that_an_input_is_overdue_and_once_that_it_came(site):
    with Hook() as owner:
        site.inbox(f'[imports.owners]\nTreasury = ["{owner.url}"]')
        site.drop("a.csv", 1)
        site.night().ok()
        site.execute("update ops.import_runs set created_at = created_at - interval 10 days")
        site.night().ok()
        site.night().ok()
        status = site.loader("status").stdout
        site.drop("b.csv", 2)
        site.night().ok()
        owner.shutdown()

    assert "! INPUT_OVERDUE: The daily file was due on" in status
    assert [title for title in owner.titles() if "committed" not in title] == [
        "readings (organization 1): input is overdue",
        "recovered from readings (organization 1): input is overdue",
    ]
    assert site.hook.messages == []
    assert site.loader("status", "--json").json["inputs"][0]["problem"] is None
