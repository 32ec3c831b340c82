"""A POST that arrives twice takes effect once, whether it was tapped twice or its answer was lost.

Two forms are the same if they have the same URL and Idempotency-Key header, which the page's script gives
each tap. Without a key they must have the same data. The CSRF token then tells pages apart, since it differs
in each. Only a browser's latest form can be repeated: after another one, the same form is meant anew.

The first request claims a receipt, and each of its changes writes on that receipt in the change's own
transaction. A repeat may take over a claim that has gone quiet, but only while nothing is written on it. From
then on the first request can change nothing. So however slow either is, only one of them takes effect.

A view that changes something and then redirects needs to do nothing. One that answers with a page makes
its change through `run_once`. So does the API, which claims its receipts itself: see `api/idempotency.py`.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from datetime import timedelta
from http import HTTPStatus
from threading import BoundedSemaphore
from typing import ParamSpec, TypeVar
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from campaigns.common.models import Receipt
from campaigns.common.optional_writes import OUTAGE_ERRORS
from campaigns.common.try_again_page import render_try_again

P = ParamSpec("P")
T = TypeVar("T")

CSRF_FIELD = "csrfmiddlewaretoken"
KEY_HEADER = "Idempotency-Key"
# A form with this field leads to an operation that knows a repeat by itself, so its view may run again.
KEY_FIELD = "idempotency_key"
# A phone may send a tap again hours later, when it has a network.
KEEP_FOR = timedelta(days=1)
# A repeat may take over a claim this old, since its server may have died. SQLite's lock timeout is shorter.
CLAIM_LASTS = timedelta(seconds=25)
POLL_SECONDS = 0.05
RETRY_SECONDS = 2
# A repeat that waits holds a thread, and the smallest pool that takes a POST has three.
MAX_WAITING_REPEATS = 2
STILL_RUNNING = "This was sent twice, and the site is still working on it. Try again to see how it went."
INTERRUPTED = "The site was interrupted after it saved your change. Check that all of it is there."

_waiting_repeats = BoundedSemaphore(MAX_WAITING_REPEATS)
_current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


class ClaimedByAnother(Exception):
    """Another copy of this POST holds its receipt."""


class RepeatedPostMiddleware:
    """Gives a repeat the first request's redirect. It must be outside the middleware that sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = _current_request.set(request)
        try:
            response = self.get_response(request)
        finally:
            _current_request.reset(token)
        if receipt := _receipt_of(request):
            # The change is made by now, so a full disk must not hide that from the user.
            with suppress(*OUTAGE_ERRORS):
                _finish(receipt, response)
        return response

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if not _needs_receipt(request, view):
            return None
        try:
            receipt = _claim_or_wait(request)
        except ClaimedByAnother:
            return _still_running(request)
        if receipt.location:
            return _repeat_redirect(request, receipt)
        if receipt.has_changes and not receipt.is_done:
            return _interrupted(request)
        attach_receipt(request, receipt)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _still_running(request) if isinstance(exception, ClaimedByAnother) else None


def attach_receipt(request: HttpRequest, receipt: Receipt) -> None:
    """Make this the receipt that `run_once` and `record_change` write on."""
    vars(request)["receipt"] = receipt


def record_change() -> None:
    """Write on the current POST's receipt, if it has one. Call it first thing in a change's transaction.

    `lock_campaign` does, so only a change that has no campaign to lock needs to.
    """
    request = _current_request.get()
    if request and (receipt := _receipt_of(request)) and not receipt.is_done:
        _write_on(receipt, has_changes=KEY_FIELD not in request.POST)


def run_once(request: HttpRequest, change: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Call `change` with these arguments and return its result, or return None if this POST is a repeat.

    The receipt is saved in the change's transaction, so a change that is refused can be tried again.
    """
    receipt = _receipt_of(request)
    if receipt is None:
        return change(*args, **kwargs)
    if receipt.is_done:
        return None
    # Set before the change, so that `record_change` doesn't write on the receipt again.
    receipt.is_done = True
    try:
        with transaction.atomic():
            _write_on(receipt, is_done=True)
            return change(*args, **kwargs)
    except Exception:
        receipt.is_done = False
        raise


def _needs_receipt(request: HttpRequest, view: object) -> bool:
    # Only the API is CSRF-exempt. It claims a receipt once it knows whose key that is.
    if request.method != "POST" or getattr(view, "csrf_exempt", False):
        return False
    # htmx posts without a key only to refresh part of a form, which is safe to repeat.
    return KEY_HEADER in request.headers or (CSRF_FIELD in request.POST and not HtmxDetails(request))


def _receipt_of(request: HttpRequest) -> Receipt | None:
    return getattr(request, "receipt", None)


def _claim(receipt: Receipt) -> QuerySet[Receipt]:
    """Return a query for the receipt, which finds nothing once a repeat has taken it over."""
    return Receipt.objects.filter(pk=receipt.pk, claimed_at=receipt.claimed_at)


def _write_on(receipt: Receipt, **values: bool) -> None:
    if not _claim(receipt).update(**values):
        raise ClaimedByAnother


def _digest(*values: object) -> str:
    """Return a keyed hash, so that a password among the values can't be guessed from the database."""
    return salted_hmac("levelbook.form_receipt", ascii(values), algorithm="sha256").hexdigest()


def _digest_of_post(request: HttpRequest) -> str:
    if key := request.headers.get(KEY_HEADER):
        # Not the data, since another page may send a tap again with newer hidden fields.
        return _digest(key, request.get_full_path())
    files = hashlib.sha256()
    for name in request.FILES:
        for upload in request.FILES.getlist(name):
            files.update(upload.read())
            upload.seek(0)
    return _digest(request.get_full_path(), sorted(request.POST.lists()), files.hexdigest())


def _digest_of_browser(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _claim_or_wait(request: HttpRequest) -> Receipt:
    """Return a new receipt, or that of the same POST if it took effect. Wait while that is being served."""
    digest = _digest_of_post(request)
    same = Receipt.objects.filter(digest=digest)
    while True:
        with suppress(IntegrityError):
            return _create_receipt(request, digest)
        if (earlier := _wait_for_first(same)) is None:
            continue
        if earlier.expires_at and earlier.expires_at <= timezone.now():
            _claim(earlier).delete()
        elif earlier.is_done or earlier.has_changes:
            return earlier
        else:
            _release(earlier)


@transaction.atomic
def _create_receipt(request: HttpRequest, digest: str) -> Receipt:
    sender = {"browser_digest": _digest_of_browser(request), "has_key": KEY_HEADER in request.headers}
    receipt = Receipt.objects.create(digest=digest, expires_at=timezone.now() + KEEP_FOR, **sender)
    if not receipt.has_key:
        Receipt.objects.filter(is_done=True, expires_at__gt=timezone.now(), **sender).delete()
    return receipt


def _wait_for_first(same: QuerySet[Receipt]) -> Receipt | None:
    """Return the receipt once nobody is serving it. Raise ClaimedByAnother if too many repeats wait."""
    while (earlier := same.first()) and _is_being_served(earlier):
        if not _waiting_repeats.acquire(blocking=False):
            raise ClaimedByAnother
        try:
            time.sleep(POLL_SECONDS)
        finally:
            _waiting_repeats.release()
    return earlier


def _is_being_served(receipt: Receipt) -> bool:
    return not receipt.is_done and timezone.now() < receipt.claimed_at + CLAIM_LASTS


def _release(receipt: Receipt) -> None:
    """Delete the receipt so that a repeat can claim it, unless its request has changed something."""
    _claim(receipt).filter(is_done=False, has_changes=False).delete()


def _finish(receipt: Receipt, response: HttpResponse) -> None:
    """Save a redirect for the repeats to get. If the answer was a page, a repeat runs the view again."""
    if isinstance(response, HttpResponseRedirect) and not _asks_to_sign_in(response):
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        with transaction.atomic():
            Receipt.objects.filter(expires_at__lte=timezone.now()).delete()
            _claim(receipt).update(is_done=True, location=response.url, cookies=cookies)
    elif response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        _release(receipt)
    elif not receipt.is_done:
        _claim(receipt).filter(is_done=False).delete()


def _asks_to_sign_in(response: HttpResponseRedirect) -> bool:
    return REDIRECT_FIELD_NAME in parse_qs(urlsplit(response.url).query)


def _repeat_redirect(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location)
    # The cookies may sign someone in, so only the browser that missed them gets them.
    if receipt.browser_digest == _digest_of_browser(request):
        for cookie in receipt.cookies:
            response.cookies.load(cookie)
    return response


def _still_running(request: HttpRequest) -> HttpResponse:
    return render_try_again(request, HTTPStatus.CONFLICT, "Still working on it", STILL_RUNNING, RETRY_SECONDS)


def _interrupted(request: HttpRequest) -> HttpResponse:
    """Redirect to the form's page, since the first request saved its change but died before answering."""
    messages.warning(request, INTERRUPTED)
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page) if is_ours else redirect(settings.LOGIN_REDIRECT_URL)
