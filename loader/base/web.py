"""Downloads over HTTPS, with bounded retries. A URL is a secret, so no error ever shows one."""

import ipaddress
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

import requests
import tenacity
import urllib3

from loader.base import progress
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Http

MAX_REDIRECTS = 5
# A transfer may take ten timeouts, plus the time that its bytes need at this rate.
SLOWEST_BYTES_PER_SECOND = 20_000
T = TypeVar("T")


class Transient(LoaderError):
    """A temporary failure, which is worth retrying."""

    retry_after = 0.0


class Refused(LoaderError):
    """A response that a retry will not change, such as 403 or 404."""

    def __init__(self, http_status: int) -> None:
        advice = "Check the location and its credentials in Zaui; they may have been rotated."
        cause = f"The server answered HTTP {http_status}."
        super().__init__(Code.SOURCE_UNAVAILABLE, cause, advice=advice, status=Exit.ACT)
        self.http_status = http_status


def retrying(settings: Http) -> tenacity.Retrying:
    """Retries a `Transient`, with backoff and for as long as its `Retry-After` says."""
    longest = settings.longest_wait_seconds
    backoff = tenacity.wait_exponential(0.5, max=longest)
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(
            lambda problem: isinstance(problem, Transient) and problem.retry_after <= longest
        ),
        stop=tenacity.stop_after_attempt(settings.attempts),
        wait=lambda state: max(backoff(state), _problem(state).retry_after),
        before_sleep=_announce,
        reraise=True,
    )


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Leave redirects to `Client`, which checks every hop and reads no body on the way."""


class Client:
    """Fetches a location and what it links to. Only the location's own origin gets the token."""

    def __init__(self, location: str, settings: Http, token: str | None = None) -> None:
        self._location, self._settings, self._token = location, settings, token
        self.headers: dict[str, str] = {}
        # A session for each origin, so that cookies stay where they were set.
        self._sessions: defaultdict[object, _Session] = defaultdict(_Session)

    def fetch(self, url: str, consume: Callable[[Iterator[bytes], str], T]) -> T:
        """Hand the body and the final URL to `consume`, and retry both on a `Transient`."""
        result: T = retrying(self._settings)(self._fetch_once, url, consume)
        return result

    def _fetch_once(self, url: str, consume: Callable[[Iterator[bytes], str], T]) -> T:
        try:
            for _ in range(MAX_REDIRECTS + 1):
                with self._get(url) as response:
                    if not response.is_redirect:
                        _check_status(response)
                        return consume(self._body(response), url)
                    url = urljoin(url, response.headers["Location"])
        except requests.exceptions.SSLError as problem:
            if "CERTIFICATE_VERIFY_FAILED" not in str(problem):
                raise Transient(Code.SOURCE_UNAVAILABLE, "The TLS connection failed.") from None
            advice = "Check the host name. For a private authority, set REQUESTS_CA_BUNDLE."
            raise _unusable("The server's certificate is not trusted.", advice) from None
        except ValueError:  # Includes the invalid URLs and headers of requests and urllib3.
            raise _unusable("The location, a link or the token is malformed.") from None
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            raise Transient(Code.SOURCE_UNAVAILABLE, "The server timed out.") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            cause = "The connection could not be made, or broke."
            raise Transient(Code.SOURCE_UNAVAILABLE, cause) from None
        raise _unusable(f"The server redirected more than {MAX_REDIRECTS} times.")

    def _get(self, url: str) -> requests.Response:
        scheme = urlsplit(url).scheme
        is_local = is_loopback(url) and is_loopback(self._location)
        if scheme != "https" and not (scheme == "http" and is_local):
            raise _unusable("The location or a link is not HTTPS. Only localhost may use HTTP.")
        is_trusted = self._token and _origin(url) == _origin(self._location)
        login = requests.utils.get_auth_from_url(url)
        return self._sessions[_origin(url)].get(
            url,
            headers=self.headers | {"Authorization": f"Bearer {self._token}"} if is_trusted else {},
            # Without `auth`, requests would put a login from ~/.netrc in the token's place.
            auth=login if any(login) else lambda request: request,
            timeout=self._settings.timeout_seconds,
            stream=True,
            allow_redirects=False,
        )

    def _body(self, response: requests.Response) -> Iterator[bytes]:
        deadline = time.monotonic() + 10 * self._settings.timeout_seconds
        # read1 returns what has arrived, so a server that drips bytes still meets the deadline.
        while chunk := response.raw.read1(1 << 20, decode_content=True):
            deadline += len(chunk) / SLOWEST_BYTES_PER_SECOND
            if time.monotonic() > deadline:
                raise Transient(Code.SOURCE_UNAVAILABLE, "The server is sending too slowly.")
            yield chunk


def transient(response: requests.Response, code: Code) -> Transient | None:
    if (status := response.status_code) not in (408, 425, 429) and status < 500:
        return None
    problem = Transient(code, f"The server answered HTTP {status}.")
    with suppress(urllib3.exceptions.InvalidHeader):
        asked = response.headers.get("Retry-After", "0")
        problem.retry_after = urllib3.Retry().parse_retry_after(asked)
    return problem


def _check_status(response: requests.Response) -> None:
    if response.status_code != 200:
        raise transient(response, Code.SOURCE_UNAVAILABLE) or Refused(response.status_code)


def _unusable(cause: str, advice: str = "Check the location that Zaui gave you.") -> LoaderError:
    return LoaderError(Code.SOURCE_UNAVAILABLE, cause, advice=advice, status=Exit.ACT)


def _problem(state: tenacity.RetryCallState) -> Transient:
    problem = state.outcome and state.outcome.exception()
    assert isinstance(problem, Transient)
    return problem


def _announce(state: tenacity.RetryCallState) -> None:
    progress.say(f"{_problem(state).cause} Trying again in {state.upcoming_sleep:.1f} s.")


def _origin(url: str) -> tuple[str | None, str | None, int | None]:
    # The parser that the connection will use, since parsers disagree on odd URLs.
    parts = urllib3.util.parse_url(url)
    usual_port = {"http": 80, "https": 443}.get(parts.scheme or "")
    return parts.scheme, parts.host, parts.port or usual_port


def is_safe(url: str) -> bool:
    """Whether a secret may be sent there."""
    return url.startswith("https://") or (url.startswith("http://") and is_loopback(url))


def is_loopback(url: str) -> bool:
    try:
        host = _origin(url)[1] or ""
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:  # The host is a name, or the URL is malformed.
        return False
