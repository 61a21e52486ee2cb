"""Sends one message to one alert address."""

import logging
import os

from loader.base.settings import Settings


def listed(settings: Settings, owner: str | None = None) -> list[str]:
    """The addresses of an input's owner, or the general alert addresses if the owner has none."""
    if owner in settings.imports.owners:
        return [os.path.expandvars(address) for address in settings.imports.owners[owner]]
    return [*settings.alerts.urls, *os.environ.get("LOADER_ALERT_URLS", "").split()]


def send(
    address: str, title: str, body: str, *, is_bad: bool = False, media_type: str = "text/plain"
) -> bool:
    import apprise

    logging.getLogger("apprise").disabled = True  # Its messages show the address's secret.
    kind = apprise.NotifyType.FAILURE if is_bad else apprise.NotifyType.SUCCESS
    body_format = apprise.NotifyFormat(media_type.removeprefix("text/").replace("plain", "text"))
    notifier = apprise.Apprise(address, apprise.AppriseAsset(app_id="Bridgehead"))
    return bool(notifier.notify(body, title, kind, body_format=body_format))
