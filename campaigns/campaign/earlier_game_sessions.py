"""The game sessions that a campaign played before Levelbook: how many there were, and which have recaps."""

from django.db import transaction
from django.db.models import F

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.campaign.references import Renumbering
from campaigns.common.editing import Edit, require_no_conflict
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize

MAX_EARLIER = 9999


@transaction.atomic
def change_earlier_count(*, campaign: Campaign, gm: User, edit: Edit) -> Renumbering:
    """Set how many game sessions came before Levelbook, and renumber the later ones to follow them."""
    campaign = lock_as_gm(campaign.pk, gm)
    count, was = edit.after, campaign.earlier_game_session_count
    assert isinstance(count, int)
    require_no_conflict(edit, was)
    if beyond := campaign.game_sessions.filter(number__gt=count, number__lte=was).order_by("number").last():
        raise Refusal(f"The journal has {beyond} from before Levelbook. Give it a lower number first.")
    renumbering = Renumbering(range(was + 1, campaign.game_session_count + 1), count - was)
    # Move them to unused numbers first, since a database checks uniqueness as each row changes.
    detour = campaign.game_session_count + MAX_EARLIER
    campaign.closed_out_game_sessions.update(number=F("number") + detour)
    campaign.closed_out_game_sessions.update(number=F("number") - detour + count - was)
    campaign.game_session_count += count - was
    campaign.earlier_game_session_count = count
    campaign.save(update_fields=["game_session_count", "earlier_game_session_count"])
    campaign.count_change()
    return renumbering


def require_free_number(campaign: Campaign, number: int) -> None:
    """Raise Refusal unless the number is from before Levelbook, and no game session has it yet."""
    if number > campaign.earlier_game_session_count:
        played = pluralize(campaign.earlier_game_session_count, "game session")
        raise Refusal(
            f"This campaign played {played} before Levelbook. To add number {number}, raise that first."
        )
    if taken := campaign.game_sessions.filter(number=number).first():
        raise Refusal(f"The journal has {taken} already.")


def numbers_without_recap(campaign: Campaign) -> list[int]:
    """Return, in order, the numbers of the game sessions before Levelbook that have no journal page."""
    taken = set(campaign.game_sessions.values_list("number", flat=True))
    return [number for number in range(1, campaign.earlier_game_session_count + 1) if number not in taken]
