"""Posting one message to a webhook, and interpreting Discord's response."""

import json
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

import urllib3
from django.conf import settings
from django.utils.encoding import iri_to_uri
from django.utils.text import Truncator
from urllib3 import exceptions

from campaigns.notices.hosts import check_webhook_url, url_to_post_to
from campaigns.notices.outbox import Outcome, Result
from rules.engine.model import Json
from rules.engine.refusals import Refusal

TIMEOUT = 10
SUPPRESS_EMBEDS = 1 << 2
MAX_RESPONSE_BYTES = 4096
DEFAULT_PAUSE = timedelta(seconds=5)
MAX_PAUSE = timedelta(days=1)
MAX_REASON = 200
FORUM_NEEDS_A_THREAD = 220001
FORUM_ADVICE = "Save the webhook again, with ?thread_id= and the ID of a post in that forum at the end."


def post(url: str, content: str, site_url: str) -> Outcome:
    try:
        check_webhook_url(url, settings.WEBHOOK_HOSTS)
        with (
            urllib3.PoolManager(timeout=TIMEOUT, retries=False) as pool,
            pool.request(
                "POST",
                url_to_post_to(url),
                json={"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
                # Discord requires this format.
                headers={"User-Agent": f"DiscordBot ({iri_to_uri(site_url)}, 1) Levelbook"},
                redirect=False,
                preload_content=False,
            ) as response,
        ):
            return _outcome_of(response, url)
    except Refusal as refusal:
        return Outcome(Result.RETRY, str(refusal))
    # These exceptions' own messages aren't used, because they may contain the secret URL.
    except exceptions.SSLError:
        return Outcome(Result.RETRY, "Couldn't make a secure connection to Discord.")
    except exceptions.NewConnectionError:
        return Outcome(Result.RETRY, "Couldn't connect to Discord.")
    except (exceptions.HTTPError, OSError):
        return Outcome(Result.RETRY, "Discord didn't answer.")


def _outcome_of(response: urllib3.BaseHTTPResponse, url: str) -> Outcome:
    status, headers = response.status, response.headers
    is_exhausted = headers.get("X-RateLimit-Remaining") == "0"
    pause = _parse_pause(headers.get("X-RateLimit-Reset-After")) if is_exhausted else timedelta()
    if 200 <= status < 300:
        return Outcome(Result.SENT, pause=pause)
    body = _json_body(response)
    if status == 429:
        seconds = headers.get("Retry-After") or str(body.get("retry_after"))
        return Outcome(Result.LIMITED, pause=_parse_pause(seconds))
    if status in (401, 404):
        result = Result.GONE
        failure = f"Discord doesn't know this webhook ({status}). It may have been deleted."
    elif status in (400, 413):
        result, failure = Result.REFUSED, f"Discord refused a message ({status}), so it was dropped."
    elif 300 <= status < 400:
        result, failure = Result.RETRY, f"The answer was a redirect ({status}), which isn't followed."
    else:
        result, failure = Result.RETRY, f"Discord answered with an error ({status})."
    return Outcome(result, f"{failure} {_reason(body, url)}".strip(), pause)


def _json_body(response: urllib3.BaseHTTPResponse) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(response.read(MAX_RESPONSE_BYTES)), dict):
            return body
    return {}


def _reason(body: Json, url: str) -> str:
    """Return Discord's own words for an error, if it gave any, without the webhook's secret."""
    if not isinstance(message := body.get("message"), str):
        return ""
    if secret := urlsplit(url).path.rstrip("/").rpartition("/")[2]:
        message = message.replace(secret, "[hidden]")
    printable = "".join(each if each.isprintable() else " " for each in message)
    advice = FORUM_ADVICE if body.get("code") == FORUM_NEEDS_A_THREAD else ""
    return f"It said: “{Truncator(printable).chars(MAX_REASON)}”. {advice}"


def _parse_pause(seconds: str | None) -> timedelta:
    with suppress(ValueError, OverflowError):
        if (pause := timedelta(seconds=float(seconds or ""))) > timedelta():
            return min(pause, MAX_PAUSE)
    return DEFAULT_PAUSE
