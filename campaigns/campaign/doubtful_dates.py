"""Finds a game session's date that is likely to be a slip of the finger."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from campaigns.campaign.models import Campaign

# Several tables may close out their evenings in any order. A wrong year is further off than this.
OUT_OF_ORDER = timedelta(days=90)
# Somewhere on Earth it may be tomorrow already.
AHEAD_OF_UTC = timedelta(days=1)
EARLIEST_YEAR = 1970


def doubt_about(day: date, campaign: Campaign, number: int, *, is_close_out: bool = False) -> str:
    """Return why the game session of this number is unlikely to have been played that day, or ""."""
    today, typed = timezone.now().date(), f"{date_format(day, 'j F')} {day.year}"
    if day > today + AHEAD_OF_UTC:
        return f"{typed} is in the future."
    dated = (
        campaign.game_sessions.exclude(played_on=None).order_by("number").values_list("number", "played_on")
    )
    before, after = dated.filter(number__lt=number).last(), dated.filter(number__gt=number).first()
    if before and before[1] and before[1] - day > OUT_OF_ORDER:
        return f"{typed} is long before game session {before[0]}, on {date_format(before[1], 'j F Y')}."
    if after and after[1] and day - after[1] > OUT_OF_ORDER:
        return f"{typed} is long after game session {after[0]}, on {date_format(after[1], 'j F Y')}."
    if day.year < EARLIEST_YEAR or (is_close_out and not before and today - day > OUT_OF_ORDER):
        return f"{typed} is a long time ago."
    return ""
