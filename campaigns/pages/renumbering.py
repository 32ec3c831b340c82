"""Renumbering a campaign's game sessions, together with the references to them in its texts."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.earlier_game_sessions import change_earlier_count
from campaigns.campaign.folded_text import folded_fields, folded_values
from campaigns.campaign.models import Campaign, Recollection
from campaigns.campaign.references import Renumbering
from campaigns.characters.models import FormerNotes
from campaigns.common.editing import Edit
from campaigns.players.models import User
from campaigns.schedule.models import PlannedGameSession


@transaction.atomic
def renumber(*, campaign: Campaign, gm: User, edit: Edit) -> int:
    """Change the count of earlier game sessions. Return how many references to them were renumbered."""
    return follow_references(campaign, change_earlier_count(campaign=campaign, gm=gm, edit=edit))


def follow_references(campaign: Campaign, renumbering: Renumbering) -> int:
    """Give the references in a locked campaign's texts their new numbers, and return how many changed."""
    return _rewrite_characters_texts(campaign, renumbering) + sum(
        _rewrite(rows, field, renumbering) for rows, fields in _linked_fields(campaign) for field in fields
    )


def _linked_fields(campaign: Campaign) -> list[tuple[QuerySet[Any], list[str]]]:
    """Return the querysets and fields whose text can refer to a game session by number."""
    return [
        (campaign.game_sessions.all(), ["recap", "gm_notes"]),
        (Recollection.objects.filter(game_session__campaign=campaign), ["text"]),
        (PlannedGameSession.objects.filter(campaign=campaign), ["pitch", "gm_notes"]),
        (campaign.characters.all(), ["description", "notes", "gm_notes"]),
        (FormerNotes.objects.filter(character__campaign=campaign), ["notes"]),
        (Proposal.objects.filter(character__campaign=campaign), ["story", "reason"]),
        (Comment.objects.filter(proposal__character__campaign=campaign), ["text"]),
        # An imported story tells of another campaign's game sessions.
        (campaign.entries.filter(imported_metadata__isnull=True), ["story"]),
    ]


def _rewrite_characters_texts(campaign: Campaign, renumbering: Renumbering) -> int:
    """Renumber the references in the texts that a game asks for, and return how many changed."""
    total = 0
    for pk, texts in campaign.characters.values_list("pk", "texts"):
        followed = {title: renumbering.follow(text) for title, text in texts.items()}
        if count := sum(count for _, count in followed.values()):
            campaign.characters.filter(pk=pk).update(
                texts={title: new for title, (new, _) in followed.items()}
            )
            total += count
    return total


def _rewrite(rows: QuerySet[Any], field: str, renumbering: Renumbering) -> int:
    """Give one field's references their new numbers, and return how many changed."""
    may_refer = Q(**{f"{field}__contains": "#"}) | Q(**{f"{field}__icontains": "session "})
    rewritten, total = [], 0
    for pk, text in rows.filter(may_refer).order_by().values_list("pk", field):
        followed, count = renumbering.follow(text)
        if count:
            rewritten.append((followed, *folded_values(rows.model, {field: followed}).values(), pk))
            total += count
    # `bulk_update` would hold the lock many times as long.
    meta = rows.model._meta
    written = filter(None, [field, folded_fields(rows.model).get(field)])
    columns = ", ".join(f'"{meta.get_field(name).column}" = %s' for name in written)
    sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" = %s'
    with connection.cursor() as cursor:
        cursor.executemany(sql, rewritten)
    return total
