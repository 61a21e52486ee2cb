import socket

import pytest

from support.imports import submit

PERSON = [{"customer_id": "007", "name": "Quill Marrowby"}]
GUESTS = """
about = "Guests."
[columns]
customer_id = { type = "id", about = "Who." }
name = { type = "text", personal = true, about = "Their name." }
"""
ERASE = ("erase", "--customer", "007", "--yes")


@pytest.fixture
def use(site, bucket):
    (site.folder / "inputs/guests.toml").write_text(GUESTS)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, but not listening.
        down = f'endpoint_url = "http://127.0.0.1:{closed.getsockname()[1]}"\n'

        def configure(keys='{ "1" = "alias/one" }', is_up=True):
            site.configure(
                f'[http]\nattempts = 1\n[archive]\nlocation = "s3://{bucket.name}/books"\n'
                f"{bucket.endpoint if is_up else down}kms_keys = {keys}"
            )

        yield configure


def stored(bucket):
    objects = [summary.Object() for summary in bucket.objects.all()]
    return sorted(
        (o.get()["Body"].read(), o.server_side_encryption, o.ssekms_key_id) for o in objects
    )


def on_disk(site):
    return [path.read_bytes() for path in site.data.glob("archive/*/*")]


def test_originals_go_to_the_bucket_encrypted_and_through_a_backup(site, bucket, use):
    submit(site, "readings", [{"number": 1}]).ok()
    use()
    submit(site, "readings", [{"number": 2}]).ok()
    one, two = b"number\r\n1\r\n", b"number\r\n2\r\n"
    assert (on_disk(site), stored(bucket)) == ([one], [(two, "aws:kms", "alias/one")])

    assert site.loader("backup", "b.zip", "--json").ok().json["warnings"] == []
    bucket.objects.delete()
    assert len(site.loader("backup", "c.zip", "--json").ok().json["warnings"]) == 1
    site.loader("restore", "b.zip", "--replace").ok()

    assert stored(bucket) == [(one, "aws:kms", "alias/one"), (two, "aws:kms", "alias/one")]


@pytest.mark.parametrize(
    ("settings", "status"), [({"is_up": False}, 75), ({"keys": '{ "2" = "alias/two" }'}, 2)]
)
def test_with_no_bucket_or_no_key_nothing_is_committed(site, bucket, use, settings, status):
    use(**settings)
    site.drop("a.csv", 1)

    assert site.loader("import", "readings", "drop/a.csv").status == status
    assert (site.statuses(), site.query("from raw.import_readings"), stored(bucket)) == ([], [], [])
    site.night().ok()
    use()
    site.night().ok()
    assert on_disk(site) == []


def test_erasure_deletes_in_the_bucket_and_is_finished_after_an_outage(site, bucket, use):
    use()
    submit(site, "guests", PERSON).ok()
    submit(site, "readings", [{"number": 1}]).ok()
    site.loader("backup", "b.zip").ok()
    site.configure("")
    assert "Put [archive] back" in site.loader(*ERASE).stderr
    use(is_up=False)
    assert (site.loader(*ERASE).status, len(stored(bucket))) == (75, 2)

    use()
    site.night().ok()
    assert [body for body, *_ in stored(bucket)] == [b"number\r\n1\r\n"]
    site.loader("restore", "b.zip", "--replace").ok()
    assert [body for body, *_ in stored(bucket)] == [b"number\r\n1\r\n"]
