"""Creating notices, emails and channel posts. Call these in the transaction that makes the change."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from campaigns.campaign.links import without_links
from campaigns.campaign.models import Seat
from campaigns.notices.models import Message, Notice, Webhook
from campaigns.players.models import User

# As many as a campaign's log keeps.
MAX_WAITING_ROLLS = 1000


def notify(
    seats: QuerySet[Seat], *, actor: User | None, text: str, url: str, quote: str = "", by_email: bool = True
) -> None:
    """Create a notice for each seat except the actor's. With `by_email`, queue the emails too."""
    notices = Notice.objects.bulk_create(
        Notice(seat=seat, actor=actor, text=text, quote=without_links(quote), url=url)
        for seat in seats.exclude(user=actor).select_related("user")
    )
    if by_email and settings.HAS_MAIL_SERVER:
        Message.objects.bulk_create(Message(notice=each) for each in notices if each.seat.user.gets_email)


@transaction.atomic
def queue_password_reset(*, email: str, site_url: str) -> None:
    """Queue a reset link for the account with this address, in place of one that still waits."""
    for user in User.objects.filter(email__iexact=email, is_active=True):
        Message.objects.filter(password_reset_for=user).delete()
        Message.objects.create(password_reset_for=user, url=site_url)


def post_to_channel(
    *,
    campaign_id: int,
    subject: str,
    text: str,
    url: str,
    story: str = "",
    idempotency_key: UUID | None = None,
) -> None:
    """Post to the campaign's channel, if it has one. Pass only what every player may see.

    Posts with the same text and `idempotency_key`, such as an award to the whole party, are merged.
    """
    webhook = Webhook.objects.filter(campaign=campaign_id, is_gone=False).first()
    if webhook is None:
        return
    story = without_links(story)
    unsent = webhook.messages.select_for_update().filter(attempts=0, text=text, story=story)
    if idempotency_key and (duplicate := unsent.filter(idempotency_key=idempotency_key).first()):
        duplicate.subjects.append(subject)
        duplicate.url = webhook.campaign.get_absolute_url()
        duplicate.save(update_fields=["subjects", "url"])
    else:
        webhook.messages.create(
            subjects=[subject], text=text, story=story, url=url, idempotency_key=idempotency_key
        )


def post_roll_to_channel(*, campaign_id: int, subject: str, text: str, url: str) -> None:
    """Post a roll that every player may see, if the campaign's channel takes rolls and is keeping up."""
    webhook = Webhook.objects.filter(campaign=campaign_id, is_gone=False, posts_rolls=True).first()
    if webhook and webhook.messages.filter(is_roll=True).count() < MAX_WAITING_ROLLS:
        webhook.messages.create(subjects=[subject], text=text, url=url, is_roll=True)


def set_read(*, user: User, url: str) -> None:
    """Mark the user's notices that link to `url` as read."""
    notices_of(user).filter(url=url, is_read=False).update(is_read=True)


def notices_of(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(seat__user=user)
