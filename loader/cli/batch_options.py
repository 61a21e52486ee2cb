"""The options that `loader export` and `loader send` share, and the request that they make."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from loader.base import settings
from loader.outputs.exports.request import BatchRequest, EarlierForeign, VoucherGrain

StartDate = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"],
        metavar="YYYY-MM-DD",
        help="The first day that your books do not have yet. Later exports remember it.",
    ),
]
EndDate = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"],
        metavar="YYYY-MM-DD",
        help="The last day of this batch. Later batches bring the rest.",
    ),
]
By = Annotated[
    VoucherGrain | None,
    typer.Option(
        case_sensitive=False,
        help="One voucher per day (the default), month or booking. Later exports remember it.",
    ),
]
Earlier = Annotated[
    EarlierForeign | None,
    typer.Option(
        case_sensitive=False,
        help="After an upgrade: skip the foreign amounts of days that were already exported, "
        "because your books have them, or send them. Later exports remember it.",
    ),
]
NoCustomers = Annotated[
    bool, typer.Option("--no-customers", help="Leave customers out of this batch.")
]


def batch_request(
    target: str,
    organization: str | None,
    start_date: datetime | None,
    end_date: datetime | None,
    by: VoucherGrain | None,
    earlier_foreign: EarlierForeign | None,
    no_customers: bool,
    dry_run: bool,
    output: Path | None = None,
) -> BatchRequest:
    return BatchRequest(
        target=target.lower(),
        settings=settings.load(),
        data=settings.data_dir(),
        organization=organization,
        start_date=start_date.date() if start_date else None,
        end_date=end_date.date() if end_date else None,
        by=by,
        earlier_foreign=earlier_foreign,
        customers=not no_customers,
        dry_run=dry_run,
        output=output,
    )
