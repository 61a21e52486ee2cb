"""Reaches S3, or a server like it. No error shows a bucket, a key or a credential."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from loader.base import web
from loader.base.errors import Code, Exit, LoaderError
from loader.base.extras import missing_extra
from loader.base.failures import destination_failure, tells_of_a_full_disk
from loader.base.settings import S3, Http


def connect(settings: S3, http: Http) -> Any:
    """Credentials come from wherever AWS's own tools find them."""
    try:
        import s3fs
    except ImportError:
        raise missing_extra("s3") from None
    endpoint = settings.endpoint_url
    if endpoint and not web.is_safe(endpoint):
        cause = "`endpoint_url` is not HTTPS. Plain HTTP is allowed only for localhost."
        raise LoaderError(Code.USAGE_INVALID, cause)
    system = s3fs.S3FileSystem(
        endpoint_url=endpoint,
        profile=settings.profile,
        client_kwargs={"region_name": settings.region},
        config_kwargs={
            "connect_timeout": http.timeout_seconds,
            "read_timeout": http.timeout_seconds,
            "retries": {"mode": "standard", "total_max_attempts": http.attempts},
        },
        use_listings_cache=False,
        skip_instance_cache=True,
    )
    system.retries = 1  # Otherwise s3fs would repeat each of botocore's retries.
    return system


@contextmanager
def unless_absent() -> Iterator[None]:
    """Carry on if the bucket is there, but has nothing of that name."""
    try:
        yield
    except FileNotFoundError as problem:
        if _answer(problem)[1] == "NoSuchBucket":
            raise


@contextmanager
def failing_as(code: Code, subject: str) -> Iterator[None]:
    import aiohttp
    from botocore import exceptions

    try:
        yield
    except (OSError, ValueError, exceptions.BotoCoreError, aiohttp.ClientError) as problem:
        if isinstance(problem, OSError) and tells_of_a_full_disk(problem):
            raise destination_failure(problem) from None
        status, word = _answer(problem)
        broken = (exceptions.ConnectionError, exceptions.HTTPClientError, aiohttp.ClientError)
        if status >= 500 or status in (408, 429) or word == "RequestTimeout":
            cause, is_temporary = f"answered {word}", True
        elif status:
            cause, is_temporary = f"refused the request ({word})", False
        elif isinstance(problem, exceptions.NoCredentialsError):
            cause, is_temporary = "needs AWS credentials, and none were found", False
        elif isinstance(problem, (*broken, OSError, exceptions.IncompleteReadError)):
            cause, is_temporary = "could not be reached", True
        else:
            cause, is_temporary = f"is set up wrongly ({type(problem).__name__})", False
        advice = "Check its settings, the AWS credentials and what they allow."
        raise LoaderError(
            code,
            f"{subject} {cause}.",
            advice="Try again later." if is_temporary else advice,
            status=Exit.RETRY if is_temporary else Exit.ACT,
        ) from None


def _answer(problem: BaseException) -> tuple[int, str]:
    """The server's HTTP status and error code, if it answered."""
    response = getattr(problem.__cause__, "response", None)
    if not isinstance(response, dict):
        return 0, ""
    status = response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    return status, str(response.get("Error", {}).get("Code"))[:60]
