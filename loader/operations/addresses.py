"""Sends one message to one alert address."""

from __future__ import annotations

import logging
import os

from loader.settings import Settings


def listed(settings: Settings) -> list[str]:
    return [*settings.alerts.urls, *os.environ.get("LOADER_ALERT_URLS", "").split()]


def send(
    address: str, title: str, body: str, *, is_bad: bool = False, media_type: str = "text/plain"
) -> bool:
    import apprise

    logging.getLogger("apprise").disabled = True  # Its messages quote the address, secret and all.
    kind = apprise.NotifyType.FAILURE if is_bad else apprise.NotifyType.SUCCESS
    body_format = apprise.NotifyFormat(media_type.removeprefix("text/").replace("plain", "text"))
    notifier = apprise.Apprise(address, apprise.AppriseAsset(app_id="Bridgehead"))
    return bool(notifier.notify(body, title, kind, body_format=body_format))
