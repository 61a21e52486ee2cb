"""What every endpoint shares: limits on rate, size and time, and how a request is refused."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from typing import Any

from fastapi import Request
from fastapi.responses import JSONResponse
from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from loader.base import progress

PATIENCE_SECONDS = 30
# After that time, a sender that is slower than this is disconnected.
_SLOWEST_BYTES_PER_SECOND = 20_000
_UNAUTHENTICATED, _LOGGED = RateLimitItemPerSecond(20), RateLimitItemPerMinute(10)


class HttpRefusal(Exception):
    """An error response. Its cause never quotes the request."""

    def __init__(self, status: int, cause: str, headers: dict[str, str] | None = None) -> None:
        self.status, self.cause, self.headers = status, cause, headers

    def response(self) -> JSONResponse:
        return JSONResponse({"ok": False, "error": self.cause}, self.status, self.headers)


def documented(**causes: str) -> dict[int | str, dict[str, Any]]:
    """For OpenAPI: `_401="Why"`, beside the refusals that any endpoint can give."""
    usual = {"_429": "Too many requests. See Retry-After.", "_503": "The disk cannot be written."}
    return {int(status[1:]): {"description": text} for status, text in (causes | usual).items()}


class RateLimits:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def admit(self, rate: RateLimitItem, *sender: str) -> None:
        if not self._limiter.hit(rate, *sender):
            wait = self._limiter.get_window_stats(rate, *sender).reset_time - time.time()
            headers = {"Retry-After": str(max(1, math.ceil(wait)))}
            raise HttpRefusal(429, "There are too many requests.", headers)

    def unauthenticated(self, cause: str, headers: dict[str, str] | None = None) -> HttpRefusal:
        """Failed logins share one limit. A limit by address would block everyone behind a proxy."""
        self.admit(_UNAUTHENTICATED, "unauthenticated")
        return HttpRefusal(401, cause, headers)

    def log(self, endpoint: str, status: int, cause: str) -> None:
        if self._limiter.hit(_LOGGED, "log", endpoint, str(status)):
            progress.say(f"{endpoint}: {status}: {cause}")


async def chunks(request: Request, limit_mb: float) -> AsyncIterator[bytes]:
    too_large = HttpRefusal(413, f"The body is over the limit of {limit_mb:,g} MB.")
    if int(request.headers.get("content-length", 0)) > limit_mb * 1e6:
        raise too_large
    stream, size, started = request.stream(), 0, asyncio.get_running_loop().time()
    while True:
        try:
            async with asyncio.timeout_at(
                started + PATIENCE_SECONDS + size / _SLOWEST_BYTES_PER_SECOND
            ):
                chunk = await anext(stream, None)
        except TimeoutError:
            raise HttpRefusal(408, "The request body was sent too slowly.") from None
        if chunk is None:
            return
        if (size := size + len(chunk)) > limit_mb * 1e6:
            raise too_large
        yield chunk
