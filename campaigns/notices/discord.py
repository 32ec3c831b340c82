"""Posting one message to a webhook, and interpreting Discord's response."""

import json
from contextlib import suppress
from datetime import timedelta

import urllib3
from django.conf import settings
from django.utils.encoding import iri_to_uri
from urllib3 import exceptions

from campaigns.notices.hosts import check_webhook_url
from campaigns.notices.outcomes import Outcome, Result
from rules.engine.refusals import Refusal

TIMEOUT = 10
SUPPRESS_EMBEDS = 1 << 2
MAX_RESPONSE_BYTES = 4096
DEFAULT_PAUSE = timedelta(seconds=5)
MAX_PAUSE = timedelta(days=1)


def post(url: str, content: str, site_url: str) -> Outcome:
    try:
        check_webhook_url(url, settings.WEBHOOK_HOSTS)
    except Refusal as refusal:
        return Outcome(Result.RETRY, str(refusal))
    try:
        with (
            urllib3.PoolManager(timeout=TIMEOUT, retries=False) as pool,
            pool.request(
                "POST",
                # Unless asked to wait, Discord reports no error for a message that it fails to save.
                f"{url}{'&' if '?' in url else '?'}wait=true",
                json={"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
                # Discord requires this format.
                headers={"User-Agent": f"DiscordBot ({iri_to_uri(site_url)}, 1) Levelbook"},
                redirect=False,
                preload_content=False,
            ) as response,
        ):
            return _outcome_of(response)
    # The exceptions' own messages aren't used, because they may contain the secret URL.
    except exceptions.SSLError:
        return Outcome(Result.RETRY, "Couldn't make a secure connection to Discord.")
    except exceptions.NewConnectionError:
        return Outcome(Result.RETRY, "Couldn't connect to Discord.")
    except (exceptions.HTTPError, OSError):
        return Outcome(Result.RETRY, "Discord didn't answer.")


def _outcome_of(response: urllib3.BaseHTTPResponse) -> Outcome:
    status, headers = response.status, response.headers
    is_exhausted = headers.get("X-RateLimit-Remaining") == "0"
    pause = _parse_pause(headers.get("X-RateLimit-Reset-After")) if is_exhausted else timedelta()
    if 200 <= status < 300:
        return Outcome(Result.SENT, pause=pause)
    if status == 429:
        return Outcome(
            Result.LIMITED, pause=_parse_pause(headers.get("Retry-After") or _retry_after(response))
        )
    if status in (401, 404):
        return Outcome(
            Result.GONE, f"Discord doesn't know this webhook ({status}). It may have been deleted."
        )
    if status in (400, 413):
        return Outcome(Result.REFUSED, f"Discord refused a message ({status}), so it was dropped.", pause)
    if 300 <= status < 400:
        return Outcome(Result.RETRY, f"The answer was a redirect ({status}), which isn't followed.", pause)
    return Outcome(Result.RETRY, f"Discord answered with an error ({status}).", pause)


def _retry_after(response: urllib3.BaseHTTPResponse) -> str | None:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(response.read(MAX_RESPONSE_BYTES))["retry_after"])
    return None


def _parse_pause(seconds: str | None) -> timedelta:
    with suppress(ValueError, OverflowError):
        if (pause := timedelta(seconds=float(seconds or ""))) > timedelta():
            return min(pause, MAX_PAUSE)
    return DEFAULT_PAUSE
