"""Renumbering a campaign's game sessions, together with the references to them in its texts."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.earlier_game_sessions import change_earlier_count
from campaigns.campaign.models import Campaign
from campaigns.campaign.references import GAME_SESSION_REFERENCE, Renumbering
from campaigns.characters.models import FormerNotes
from campaigns.common.editing import Edit
from campaigns.players.models import User

TEXTS_AT_ONCE = 500


class StoredText(NamedTuple):
    model: Any
    pk: int
    field: str
    text: str


def renumber(*, campaign: Campaign, gm: User, edit: Edit) -> int:
    """Change the count of earlier game sessions. Return how many references followed their game sessions.

    The texts are found before the lock is taken. The first batch of them, which is all that most campaigns
    have, changes with the numbers. Each further batch has a short transaction of its own.
    """
    texts = list(_texts_with_references(campaign))
    with transaction.atomic():
        renumbering = change_earlier_count(campaign=campaign, gm=gm, edit=edit)
        count = _rewrite(campaign, texts[:TEXTS_AT_ONCE], renumbering)
    for start in range(TEXTS_AT_ONCE, len(texts), TEXTS_AT_ONCE):
        count += _rewrite(campaign, texts[start : start + TEXTS_AT_ONCE], renumbering)
    return count


def _linked_fields(campaign: Campaign) -> list[tuple[QuerySet[Any], list[str]]]:
    """Return the rows and fields that pages show with `link_game_sessions`, or that repeat such a text."""
    return [
        (campaign.game_sessions.all(), ["gm_notes"]),
        (campaign.characters.all(), ["description", "notes", "gm_notes"]),
        (FormerNotes.objects.filter(character__campaign=campaign), ["notes"]),
        (Proposal.objects.filter(character__campaign=campaign), ["story", "reason"]),
        (Comment.objects.filter(proposal__character__campaign=campaign), ["text"]),
        # An imported story tells of another campaign's game sessions.
        (campaign.entries.filter(imported_metadata__isnull=True), ["story"]),
    ]


def _texts_with_references(campaign: Campaign) -> Iterator[StoredText]:
    for rows, fields in _linked_fields(campaign):
        for field in fields:
            for pk, text in rows.exclude(**{field: ""}).values_list("pk", field).iterator():
                if GAME_SESSION_REFERENCE.search(text):
                    yield StoredText(rows.model, pk, field, text)


def _rewrite(campaign: Campaign, texts: Iterable[StoredText], renumbering: Renumbering) -> int:
    """Store each text with the new numbers, unless someone has edited it since it was read."""
    rewritten, total = [(each, *renumbering.follow(each.text)) for each in texts], 0
    with transaction.atomic():
        campaign.mark_changed()
        for stored, text, count in rewritten:
            unedited = stored.model.objects.filter(pk=stored.pk, **{stored.field: stored.text})
            if count and unedited.update(**{stored.field: text}):
                total += count
    return total
