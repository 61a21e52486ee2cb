"""Each batch's instructions: what to set in the accounting system, and how to import the files."""

import textwrap

from loader.outputs.accounting.batches import Batch

# Each target's steps, in order. A step is shown if the batch has what its label names.
STEPS = {
    "d365-finance": [
        (
            "customers",
            "The customer group must exist, and the number sequence for customer accounts must "
            "allow manual values.",
        ),
        (
            "journal",
            "The journal name must exist, and the ledger dimension format for integration must "
            "match `account_format` in seeds/export_settings.csv. The accounts must have no "
            "default sales tax, since tax has its own lines.",
        ),
        (
            "foreign",
            "Keep these accounts out of Finance's foreign currency revaluation. The batches hold "
            "the revaluation already, and it would count twice.",
        ),
        (
            "any",
            "In Data management, make an import project, add each ZIP file as a Package, and run "
            "it. Importing a file again makes a second journal.",
        ),
        (
            "foreign",
            "Before you post, look at the exchange rate of one foreign line. If it is 100 times "
            "too large or too small, delete the journal, void this batch, and change `rate_per` "
            "in seeds/export_settings.csv.",
        ),
        (
            "journal",
            "Post the journal. Finance may number the vouchers anew, so each line's text starts "
            "with the number that `loader batch trace` takes.",
        ),
    ],
    "business-central": [
        (
            "customers",
            "The number series for customers must allow manual numbers. For each object in the "
            "customers files, look for a customer with that `number`. PATCH it if there is one, "
            "and POST to `customers` if not. Send the empty values too: a property that is left "
            "out keeps its old value.",
        ),
        (
            "journal",
            'Prepare an empty general journal batch, and turn off its "Copy VAT Setup to Jnl. '
            'Lines". That setting starts on, and the API cannot change it. Tax has its own lines '
            "here, so with it on, Business Central would take VAT out of the amounts again.",
        ),
        (
            "journal",
            "That journal batch must have no balancing account, and either no number series or "
            "one that allows manual numbers. The accounts must allow direct posting.",
        ),
        (
            "journal",
            "POST each object in the journalLines files to `journals({id})/journalLines`, then "
            "post the journal. A posting number series replaces the document numbers, so each "
            "line's description starts with the number that `loader batch trace` takes.",
        ),
    ],
    "dataverse": [
        (
            "customers",
            "Define an alternate key on `externaluseridentifier` in Contact, so that a changed "
            "customer updates its contact. Wait until the key is active.",
        ),
        ("customers", "Import each CSV file into Contact, and choose that key."),
    ],
    "xero": [
        (
            "journal",
            "Xero takes no journal to a bank account, or to a system account such as Accounts "
            "Receivable. After `loader import chart-of-accounts`, each export checks for those.",
        ),
        (
            "journal",
            "If the batch posts to a clearing account in place of a bank account, code the bank "
            "lines that Bridgehead has reconciled to that clearing account in Xero. Coding them "
            "to income or fees would count them twice.",
        ),
        (
            "journal",
            "Under Manual journals, import each CSV file. The journals arrive as drafts. Check "
            "that one has the right date, since Xero reads day and month in your region's order. "
            "Then post them.",
        ),
    ],
    "quickbooks": [
        (
            "journal",
            "Turn off account numbers while you import, since accounts are matched by name. A "
            "subaccount is named Parent:Child. Each account must be in the home currency. If the "
            "lines have a class or location, turn on tracking for those.",
        ),
        (
            "journal",
            "If QuickBooks also downloads your bank's lines, match those that Bridgehead has "
            "reconciled to these entries, or exclude them. Adding them would count them twice.",
        ),
        (
            "journal",
            "Under Import data, choose Journal entries and import each CSV file. Choose the date "
            "format that the file has.",
        ),
    ],
}
IN_HOME_CURRENCY = (
    "Amounts from other currencies are in your home currency, with their exchange differences and "
    "month-end revaluation. Do not post or revalue them again."
)


def for_batch(batch: Batch) -> str:
    summary = batch.contents.summary
    holds = {
        "any": True,
        "customers": summary.customers,
        "journal": summary.lines,
        "foreign": summary.foreign_currencies,
    }
    steps = [text for needs, text in STEPS[batch.target] if holds[needs]]
    opening = [f"Batch {batch.batch_id} for {batch.target}, organization {batch.organization_id}."]
    if summary.lines:
        dates = f"{summary.first_date} to {summary.last_date}"
        opening.append(f"It posts from {dates}, so those days must be open in your books.")
    if summary.foreign_currencies and batch.target != "d365-finance":
        opening.append(IN_HOME_CURRENCY)
    closing = "Import each file once. If the batch does not reach your books, void it:"
    paragraphs = [
        textwrap.fill(" ".join(opening), 100),
        *(textwrap.fill(f"{n}. {s}", 100, subsequent_indent="   ") for n, s in enumerate(steps, 1)),
        f'{closing}\n   loader batch void {batch.batch_id} --reason "..."',
    ]
    return "\n\n".join(paragraphs) + "\n"
