"""Whatever goes wrong on the way, each ledger ends equal to the journal, with no voucher twice."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from accounting.test_batches import ROUNDING, journal
from sending.faulty import FAULTS, KILLS
from sending.ledgers import FAKES

START = ("--start-date", "2020-01-01")


def assert_equal_to_the_journal(project, fake, organization):
    totals, copies = Counter(), {}
    for voucher, copy, day, account, amount in fake.entries():
        copies.setdefault(voucher, set()).add(copy)
        totals[day[:7], account] += amount if account not in ROUNDING else 0
    assert {key: total for key, total in totals.items() if total} == (
        journal(project, fake.target, organization, home=True)
    )
    assert [voucher for voucher, each in copies.items() if len(each) > 1] == []
    recorded = """
        select count(*) from ops.export_rows join ops.export_batches using (batch_id)
        where part = 'journal' and voided_at is null
    """
    assert project.query(recorded) == [(len(fake.entries()),)]


def send_through(project, fake, options, faults):
    """Send again, as a scheduler would, until all the faults have struck or nothing is left."""
    fake.faults = faults
    for _ in range(len(faults) + 3):
        # Only a sender that is to be killed needs a process of its own, which is slower.
        if set(faults) & set(KILLS):
            sender = project.start("loader", "send", fake.target, *options)
            fake.kill = lambda sender=sender: (sender.kill(), sender.wait())
            output = "".join(sender.communicate())
            status = sender.returncode
        else:
            done = project.loader("send", fake.target, *options)
            status, output = done.status, done.output
        assert "SECRET" not in output
        if status == 0:
            return
    pytest.fail(f"Sending did not finish: {output}")


def endure(project, fake, seed, fault_count, kill_count):
    """The journal goes in many batches, so that there are requests enough for every fault."""
    rng = random.Random(seed)
    waiting = rng.choices(FAULTS, k=fault_count - kill_count) + rng.choices(KILLS, k=kill_count)
    rng.shuffle(waiting)
    ends = [date(2026, 7, 25) + timedelta(days) for days in (0, 8, 10)]
    for number, end in enumerate([*ends, None]):
        share = waiting[: -(-len(waiting) // (len(ends) + 1 - number))]
        options = [*START, *(["--end-date", end] if end else [])]
        # A ledger that takes one voucher at a time gets some through between the faults.
        gap = [None] * (fake.target in ("quickbooks", "business-central") and fault_count < 100)
        faults = [each for fault in share for each in (fault, *gap)]
        send_through(project, fake, [] if fake.target == "dataverse" else options, faults)
        waiting = [*filter(None, faults), *waiting[len(share) :]]
    return waiting


@pytest.mark.parametrize("target", FAKES)
@pytest.mark.parametrize(
    ("fault_count", "kill_count"),
    [pytest.param(40, 3, marks=pytest.mark.slow), pytest.param(200, 40, marks=pytest.mark.soak)],
)
def test_seeded_faults_and_kills_leave_the_ledger_equal_to_the_journal(
    at, connect, target, fault_count, kill_count
):
    project = at("first")
    fake = connect(project, target, "org2")
    waiting = endure(project, fake, target, fault_count, kill_count)
    while waiting:
        # Everything has arrived. It is deleted there, found missing, voided and sent anew.
        fake.lines, fake.journals, fake.customers, fake.faults = [], [], {}, []
        assert project.loader("send", target, "--verify").status == 1
        for (number,) in project.query(
            "select batch_id from ops.export_batches where voided_at is null"
        ):
            project.loader("batch", "void", number, "--reason", "Deleted there").ok()
        send_through(project, fake, [], waiting)
    assert len(fake.struck) == fault_count
    assert sum(fault in KILLS for fault in fake.struck) == kill_count
    if target != "dataverse":
        assert_equal_to_the_journal(project, fake, "org2")
    sent = project.query("select count(*) from d365.contacts where organization_id = 'org2'")
    assert [(len(fake.customers),)] == (sent if target not in ("xero", "quickbooks") else [(0,)])
    assert "nothing new" in project.loader("send", target).ok().stdout
    project.loader("send", target, "--verify").ok()


@pytest.mark.parametrize("fault", ["drop after", "half", "late"])
def test_a_voucher_is_looked_up_once_the_ledger_has_forgotten_its_key(at, connect, fault):
    project = at("first")
    fake = connect(project, "xero", "org2")
    fake.remembers_keys = False
    send_through(project, fake, START, [fault])
    assert fake.struck == [fault]
    assert_equal_to_the_journal(project, fake, "org2")
