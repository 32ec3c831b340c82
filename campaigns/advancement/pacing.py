"""How long it is since the award that sets a game's pace, such as a level or the end of an adventure."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Max
from django.http import QueryDict

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character, Entry
from rules.engine.model import Json
from rules.engine.words import pluralize


class Pace(NamedTuple):
    # A hint for the GM, and the first answers to the close-out's questions about the party.
    advice: str
    initial: Json


def pace_of(campaign: Campaign, table: Collection[Character] | None) -> Pace:
    """Return the pace of one table's characters or, for None, of a campaign that is all one party."""
    rules = campaign.system.extras.close_out
    if not rules.pacing_step or (table is not None and not table):
        return Pace("", rules.initial(0))
    since = _game_sessions_since(campaign, rules.pacing_step, table)
    advice = rules.advice(since)
    if table and not advice:
        advice = (
            f"These characters have played {pluralize(since, 'game session')} since their last such award."
        )
    return Pace(advice, rules.initial(since))


def follow_pace(pace: Pace, data: QueryDict | None) -> tuple[QueryDict | None, Pace]:
    """Bring a close-out's first answers up to date with who is ticked, unless the GM has edited them.

    The form sends each as it was shown, in `paced_KEY`. The pace that comes back has only the unedited ones.
    """
    if data is None:
        return None, pace
    unedited = {
        key: value
        for key, value in pace.initial.items()
        if f"paced_{key}" in data and data[f"paced_{key}"] == data.get(f"party.{key}")
    }
    data = data.copy()
    for key, value in unedited.items():
        data[f"party.{key}"] = str(value)
    return data, pace._replace(initial=unedited)


def _game_sessions_since(campaign: Campaign, type_name: str, table: Collection[Character] | None) -> int:
    entries = campaign.entries.all() if table is None else Entry.objects.filter(character__in=table)
    given = entries.filter(step_counts__has_key=type_name, undone_by=None)
    last = max(
        given.aggregate(last=Max("game_session__number"))["last"] or 0, campaign.earlier_game_session_count
    )
    if table is None:
        return campaign.game_session_count - last
    attended = Character.game_sessions.through.objects.filter(
        character__in=table, gamesession__number__gt=last
    )
    return attended.values("gamesession").distinct().count()
