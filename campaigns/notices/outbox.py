"""Claiming the outbox's messages, and recording how each attempt ended.

Every write here is one statement, so a worker holds no lock while it sends and can't deadlock with a page.
"""

import logging
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.notices.models import Message, Webhook
from campaigns.notices.outcomes import Outcome, Result

# Well above the time that the timeouts allow one attempt.
LEASE = timedelta(minutes=3)
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
# A message is given up when both have passed, so a site that was switched off for a week still tries.
PATIENCE = timedelta(days=3)
FEWEST_ATTEMPTS = 10

logger = logging.getLogger(__name__)


def _ready() -> QuerySet[Message]:
    """What may be sent now. Of a webhook's messages that is the oldest alone, which keeps their order."""
    now = timezone.now()
    earlier = Message.objects.filter(webhook=OuterRef("webhook"), pk__lt=OuterRef("pk"))
    is_awake = Q(webhook=None) | Q(webhook__is_gone=False, webhook__paused_until__lte=now)
    ready = Message.objects.filter(~Exists(earlier), due_at__lte=now)
    ready = ready.exclude(claimed_until__gt=now).filter(is_awake).order_by("due_at", "pk")
    return ready if settings.HAS_MAIL_SERVER else ready.exclude(webhook=None)


def ready_receivers() -> list[int | None]:
    """The ids of the webhooks that have something ready, and None for the mail server. Longest wait first."""
    return list(dict.fromkeys(_ready().values_list("webhook", flat=True)))


def claim(receiver: int | None) -> Message | None:
    """The receiver's next message. No other worker gets it until it is settled, or the lease runs out."""
    theirs = (
        _ready()
        .filter(webhook=receiver)
        .select_related("webhook__campaign", "notice__seat__user", "notice__seat__campaign")
    )
    while message := theirs.first():
        unclaimed = Message.objects.filter(pk=message.pk, attempts=message.attempts)
        message.attempts += 1
        if unclaimed.update(attempts=message.attempts, claimed_until=timezone.now() + LEASE):
            return message
    return None


def record_outcome(message: Message, outcome: Outcome) -> None:
    now = timezone.now()
    is_hopeless = message.attempts >= FEWEST_ATTEMPTS and now - message.created_at > PATIENCE
    if is_hopeless and outcome.result is Result.LATER:
        failure = f"{outcome.failure} Gave up on one message after {PATIENCE.days} days."
        outcome = replace(outcome, result=Result.REFUSED, failure=failure)
    if outcome.failure:
        logger.warning("Outbox, %s, attempt %d: %s", message, message.attempts, outcome.failure)
    # First, so that a pause is in place before the next message is ready.
    if message.webhook:
        _note(message.webhook, outcome)

    claimed = Message.objects.filter(pk=message.pk, attempts=message.attempts)
    if outcome.result in (Result.SENT, Result.REFUSED):
        claimed.delete()
    elif outcome.result is Result.LATER:
        claimed.update(claimed_until=None, due_at=now + backoff(message.attempts))
    else:
        claimed.update(claimed_until=None)

    # The GM's page is live, but ordinary news isn't worth making every open page load again.
    if message.webhook and (message.is_test or outcome.failure or message.webhook.is_failing):
        message.webhook.campaign.mark_changed()


def _note(webhook: Webhook, outcome: Outcome) -> None:
    now = timezone.now()
    changes: dict[str, object] = {"paused_until": now + outcome.pause}
    if outcome.result is Result.SENT:
        changes |= {"delivered_at": now}
    elif outcome.failure:
        changes |= {"failure": outcome.failure, "failed_at": now, "is_gone": outcome.result is Result.GONE}
    # The GM may have saved another URL during the attempt.
    Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(**changes)


def backoff(attempts: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(attempts - 1, 20)), LONGEST_WAIT)


def retry_now(messages: QuerySet[Message]) -> None:
    """End the wait after a failure, now that its cause may be mended. Claims and Discord's pauses stand."""
    now = timezone.now()
    messages.filter(due_at__gt=now).update(due_at=now)
