"""A form that arrives twice takes effect once, whether it was tapped twice or its answer was lost.

Two POSTs are the same if they have the same URL, data and Idempotency-Key header. The page's script gives
each tap a key of its own. Without one, the CSRF token tells pages apart, since it differs in each,
and only a browser's latest form can be repeated: after another one, the same form is meant anew.

A view that changes something and then redirects needs to do nothing. One that answers with a page makes
its change through `run_once`.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from campaigns.common.models import FormReceipt
from campaigns.common.optional_writes import OUTAGE_ERRORS

KEY_HEADER = "Idempotency-Key"
# A phone may send a tap again hours later, when it has a network.
KEEP_FOR = timedelta(days=1)
# How long a repeat waits for the first request, which may have died with its server.
MAX_WAIT = timedelta(seconds=10)
POLL_SECONDS = 0.05


class RepeatedPostMiddleware(MiddlewareMixin):
    """Gives a repeat the first request's redirect. It must be outside the middleware that sets cookies."""

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if not _needs_receipt(request, view):
            return None
        receipt = _claim_or_wait(request)
        if receipt.location:
            return _repeat_redirect(request, receipt)
        vars(request)["form_receipt"] = receipt
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if receipt := _receipt_of(request):
            # The change is made by now, so a full disk must not hide that from the user.
            with suppress(*OUTAGE_ERRORS):
                _finish(receipt, response)
        return response


def run_once(request: HttpRequest, change: Callable[[], object]) -> bool:
    """Call `change` unless this POST is a repeat, and return whether it was called.

    The receipt is saved in the change's transaction, so a change that is refused can be tried again.
    """
    receipt = _receipt_of(request)
    if receipt is None:
        change()
        return True
    with transaction.atomic():
        is_first = _unfinished(receipt).update(is_done=True, expires_at=timezone.now() + KEEP_FOR)
        if is_first:
            change()
    receipt.is_done = True
    return bool(is_first)


def _needs_receipt(request: HttpRequest, view: object) -> bool:
    # Only the API is CSRF-exempt, and it has receipts of its own.
    if request.method != "POST" or getattr(view, "csrf_exempt", False):
        return False
    # htmx posts without a key only to refresh part of a form, which is safe to repeat.
    return KEY_HEADER in request.headers or (
        "csrfmiddlewaretoken" in request.POST and not HtmxDetails(request)
    )


def _receipt_of(request: HttpRequest) -> FormReceipt | None:
    return getattr(request, "form_receipt", None)


def _unfinished(receipt: FormReceipt) -> QuerySet[FormReceipt]:
    return FormReceipt.objects.filter(pk=receipt.pk, is_done=False)


def _digest(*values: object) -> str:
    """Return a keyed hash, so that a password among the values can't be guessed from the database."""
    return salted_hmac("levelbook.form_receipt", ascii(values), algorithm="sha256").hexdigest()


def _digest_of_post(request: HttpRequest) -> str:
    files = hashlib.sha256()
    for name in request.FILES:
        for upload in request.FILES.getlist(name):
            files.update(upload.read())
            upload.seek(0)
    key = request.headers.get(KEY_HEADER)
    return _digest(key, request.get_full_path(), sorted(request.POST.lists()), files.hexdigest())


def _digest_of_browser(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _claim_or_wait(request: HttpRequest) -> FormReceipt:
    """Return a new receipt, or the done one of the same POST. Wait while that POST is still being served."""
    digest = _digest_of_post(request)
    sender = {"browser_digest": _digest_of_browser(request), "has_key": KEY_HEADER in request.headers}
    same = FormReceipt.objects.filter(digest=digest)
    while True:
        with suppress(IntegrityError), transaction.atomic():
            receipt = FormReceipt.objects.create(
                digest=digest, expires_at=timezone.now() + MAX_WAIT, **sender
            )
            if not receipt.has_key:
                FormReceipt.objects.filter(is_done=True, **sender).delete()
            return receipt
        while (earlier := same.filter(expires_at__gt=timezone.now()).first()) and not earlier.is_done:
            time.sleep(POLL_SECONDS)
        if earlier:
            return earlier
        same.filter(expires_at__lte=timezone.now()).delete()


def _finish(receipt: FormReceipt, response: HttpResponse) -> None:
    """Save a redirect for repeats. After any other answer, a repeat runs the view again."""
    if isinstance(response, HttpResponseRedirect) and not _asks_to_sign_in(response):
        receipt.is_done, receipt.location = True, response.url
        receipt.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        receipt.expires_at = timezone.now() + KEEP_FOR
        with transaction.atomic():
            FormReceipt.objects.filter(is_done=True, expires_at__lte=timezone.now()).delete()
            receipt.save()
    elif not receipt.is_done:
        _unfinished(receipt).delete()


def _asks_to_sign_in(response: HttpResponseRedirect) -> bool:
    return REDIRECT_FIELD_NAME in parse_qs(urlsplit(response.url).query)


def _repeat_redirect(request: HttpRequest, receipt: FormReceipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location)
    # The cookies may sign someone in, so only the browser that missed them gets them.
    if receipt.browser_digest == _digest_of_browser(request):
        for cookie in receipt.cookies:
            response.cookies.load(cookie)
    return response
