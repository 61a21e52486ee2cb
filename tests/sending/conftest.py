from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import pytest
from accounting.conftest import at, move_on, stages  # noqa: F401
from sending.faulty import SECRET
from sending.ledgers import FAKES

from loader.base import settings
from loader.outputs.ledgers import jobs

ACCOUNTS = """
    select account_code, account_name from finance.journal_lines
    union select account_code, account_name from seeds.accounts
"""


@pytest.fixture
def connect(monkeypatch):
    """`connect(project, target, organization)` gives a fake that the project is set up for."""
    monkeypatch.setenv("CLIENT_SECRET", SECRET)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ExitStack() as running:

        def start(project, target, organization, more="", before=""):
            accounts = [row[target == "quickbooks"] for row in project.query(ACCOUNTS)]
            fake = running.enter_context(FAKES[target](filter(None, accounts)))
            project.configure(before + fake.toml(organization, more))
            if "redirect_address" in fake.settings:
                with monkeypatch.context() as patch:
                    patch.chdir(project.folder)
                    [ledger] = jobs.ledgers(settings.load(), project.data, target, None)
                ledger.credentials.sign_in(allowed)
            return fake

        yield start


def allowed(address):
    """Where a browser ends once a person has allowed the connection."""
    asked = parse_qs(urlsplit(address).query)
    return f"{asked['redirect_uri'][0]}?code=the-code&state={asked['state'][0]}"
