"""Claiming the outbox's messages, and recording how each attempt ended.

Every write here is one statement, so a worker holds no lock while it sends and can't deadlock with a page.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.notices.models import Message, Webhook

# Well above the time that the timeouts allow one attempt.
LEASE = timedelta(minutes=3)
FIRST_WAIT = timedelta(seconds=5)
MAX_WAIT = timedelta(hours=1)
# A message is dropped only when both are reached, so a site that was off for a week still retries.
GIVE_UP_AFTER = timedelta(days=3)
MIN_ATTEMPTS = 10

logger = logging.getLogger(__name__)


class Result(Enum):
    SENT = auto()
    # A temporary failure: retry with backoff.
    RETRY = auto()
    # Rate-limited: retry after the pause.
    LIMITED = auto()
    # A permanent failure: drop this message.
    REFUSED = auto()
    # The webhook no longer exists: send it nothing more.
    GONE = auto()


@dataclass(frozen=True)
class Outcome:
    result: Result
    # For the GM and the log, so it never holds a webhook's URL.
    failure: str = ""
    # How long to wait before sending this receiver anything else.
    pause: timedelta = timedelta()


def _ready() -> QuerySet[Message]:
    """Return the messages that can be sent now.

    A webhook's messages are sent in order, so only its oldest roll and its oldest other post are ready.
    """
    now = timezone.now()
    earlier = Message.objects.filter(
        webhook=OuterRef("webhook"), is_roll=OuterRef("is_roll"), pk__lt=OuterRef("pk")
    )
    is_available = Q(webhook=None) | Q(webhook__is_gone=False, webhook__paused_until__lte=now)
    ready = Message.objects.filter(~Exists(earlier), due_at__lte=now)
    ready = ready.exclude(claimed_until__gt=now).filter(is_available).order_by("due_at", "pk")
    return ready if settings.HAS_MAIL_SERVER else ready.exclude(webhook=None)


def ready_receivers() -> list[int | None]:
    """Return the ids of webhooks with a ready message, and None for the mail server, longest wait first."""
    return list(dict.fromkeys(_ready().values_list("webhook", flat=True)))


def claim(receiver: int | None) -> Message | None:
    """Return the receiver's next message, claimed until its outcome is recorded or the lease expires."""
    ready = _ready().filter(webhook=receiver).order_by("is_roll", "due_at", "pk")
    ready = ready.select_related("webhook__campaign", "notice__seat__user", "notice__seat__campaign")
    while message := ready.first():
        unclaimed = Message.objects.filter(pk=message.pk, attempts=message.attempts)
        message.attempts += 1
        if unclaimed.update(attempts=message.attempts, claimed_until=timezone.now() + LEASE):
            return message
    return None


def rolls_behind(message: Message) -> QuerySet[Message]:
    """Return the rolls that could share a post with this claimed one. Nobody can claim them meanwhile."""
    later = Message.objects.filter(webhook=message.webhook_id, is_roll=True, pk__gt=message.pk)
    return later.order_by("pk") if message.is_roll else later.none()


def record_outcome(message: Message, outcome: Outcome, sent_with: Sequence[Message] = ()) -> None:
    """Delete the message or schedule its retry. `sent_with` shared its post, and go only if that arrived."""
    now = timezone.now()
    should_give_up = message.attempts >= MIN_ATTEMPTS and now - message.created_at > GIVE_UP_AFTER
    if should_give_up and outcome.result is Result.RETRY:
        failure = f"{outcome.failure} Gave up on one message after {GIVE_UP_AFTER.days} days."
        outcome = replace(outcome, result=Result.REFUSED, failure=failure)
    if outcome.failure:
        logger.warning("Outbox, %s, attempt %d: %s", message, message.attempts, outcome.failure)
    # First, so that a pause is in place before the next message is ready.
    if message.webhook:
        _update_webhook(message.webhook, outcome)

    # Before the claim ends, or another worker could send them again.
    if sent_with and outcome.result is Result.SENT:
        Message.objects.filter(pk__in=[each.pk for each in sent_with]).delete()

    claimed = Message.objects.filter(pk=message.pk, attempts=message.attempts)
    if outcome.result in (Result.SENT, Result.REFUSED):
        claimed.delete()
    elif outcome.result is Result.RETRY:
        claimed.update(claimed_until=None, due_at=now + backoff(message.attempts), failure=outcome.failure)
    else:
        claimed.update(claimed_until=None)

    # The GM's page is live, but an ordinary delivery isn't worth reloading every open page.
    is_ordinary = outcome.result is Result.SENT and message.attempts == 1 and not message.is_test
    if message.webhook and (not is_ordinary or message.webhook.is_failing):
        message.webhook.campaign.count_change()


def _update_webhook(webhook: Webhook, outcome: Outcome) -> None:
    now = timezone.now()
    changes: dict[str, object] = {"paused_until": now + outcome.pause}
    if outcome.result is Result.SENT:
        changes |= {"delivered_at": now}
    elif outcome.failure:
        changes |= {"failure": outcome.failure, "failed_at": now, "is_gone": outcome.result is Result.GONE}
    # The GM may have saved another URL during the attempt.
    Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(**changes)


def backoff(attempts: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(attempts - 1, 20)), MAX_WAIT)


def failed_emails() -> QuerySet[Message]:
    """Return the emails that wait for another attempt."""
    return Message.objects.filter(webhook=None).exclude(failure="")


def retry_now(messages: QuerySet[Message]) -> None:
    """Make failed messages due now, as the cause may be fixed. Claims and Discord's pauses still apply."""
    now = timezone.now()
    messages.filter(due_at__gt=now).update(due_at=now)
