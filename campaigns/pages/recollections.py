"""Writing and removing a person's own account of a game session."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import lock_seat
from campaigns.campaign.models import GameSession, Recollection, Role, Seat
from campaigns.common.editing import EditForm, Edits, apply_edits
from campaigns.common.forms import MultilineField
from campaigns.common.stale_forms import require_unchanged
from campaigns.notices.models import Notice
from campaigns.notices.operations import notify
from campaigns.players.models import User

MAX_RECOLLECTION = 10_000


class RecollectionForm(EditForm):
    text = MultilineField(
        label="Your account of it",
        max_length=MAX_RECOLLECTION,
        rows=12,
        help_text="What happened, as you or your character saw it. The whole party reads it. Markdown works.",
    )


@transaction.atomic
def write_recollection(*, game_session: GameSession, author: User, text: str, edits: Edits) -> Recollection:
    """Add the author's account with this text or, if they have one, make these edits to it."""
    campaign = lock_seat(game_session.campaign_id, author).campaign
    game_session = campaign.game_sessions.get(pk=game_session.pk)
    recollection, is_new = game_session.recollections.get_or_create(author=author, defaults={"text": text})
    if is_new:
        gms = campaign.seats.filter(role=Role.GM)
        who_ran_it = gms.filter(user=game_session.gm_id)
        notify(
            who_ran_it if who_ran_it.exists() else gms,
            actor=author,
            text=f"{author} added their account of {game_session}.",
            url=recollection.get_absolute_url(),
            by_email=False,
        )
    else:
        apply_edits(recollection, edits)
    campaign.count_change()
    return recollection


def require_may_remove(seat: Seat, recollection: Recollection) -> None:
    if not (seat.is_gm or recollection.author_id == seat.user_id):
        raise PermissionDenied("Only its author or a GM can remove an account.")


@transaction.atomic
def remove_recollection(*, recollection: Recollection, actor: User, seen: str) -> None:
    """Delete an account. `seen` is the `fingerprint` that it had when the actor read it."""
    seat = lock_seat(recollection.game_session.campaign_id, actor)
    require_may_remove(seat, recollection)
    if not (present := Recollection.objects.filter(pk=recollection.pk).first()):
        return
    require_unchanged(seen, present.fingerprint, "This account was edited meanwhile. Read it again first.")
    Notice.objects.filter(seat__campaign=seat.campaign, url__endswith=f"#{present.anchor}").delete()
    notify(
        seat.campaign.seats.filter(user=present.author_id),
        actor=actor,
        text=f"{actor} removed your account of {present.game_session}.",
        url=present.game_session.get_absolute_url(),
    )
    present.delete()
    seat.campaign.count_change()
