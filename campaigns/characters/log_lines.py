"""Adding and removing the lines of a log that a group kept before Levelbook."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character, LogLine
from campaigns.common.stale_forms import Stale
from campaigns.players.models import User
from rules.engine.limits import require_at_most
from rules.engine.refusals import Refusal

# For one character, and in one file.
MAX_LOG_LINES = 5000
CONTENT_FIELDS = ("character_id", "game_session_number", "played_on", "points", "text")


def content_of(line: LogLine) -> tuple[object, ...]:
    return tuple(getattr(line, name) for name in CONTENT_FIELDS)


def new_lines_among(lines: Sequence[LogLine]) -> list[LogLine]:
    """Return the lines that their characters don't have yet. Refuse if they would have too many."""
    stored = LogLine.objects.filter(character__in={line.character_id for line in lines})
    unmatched, new = Counter(stored.values_list(*CONTENT_FIELDS)), []
    totals = Counter(content[0] for content in unmatched.elements())
    for line in lines:
        if unmatched[content_of(line)]:
            unmatched[content_of(line)] -= 1
        else:
            new.append(line)
    for character, count in Counter(line.character for line in new).items():
        require_at_most(
            MAX_LOG_LINES, totals[character.pk] + count, f"With these, {character}'s log", "lines"
        )
    return new


@transaction.atomic
def add_log_lines(*, campaign: Campaign, gm: User, lines: Sequence[LogLine]) -> list[LogLine]:
    """Save and return the lines that aren't stored yet, so that importing a log twice adds nothing."""
    campaign = lock_as_gm(campaign.pk, gm)
    present = set(campaign.characters.values_list("pk", flat=True))
    if gone := next((line.character for line in lines if line.character_id not in present), None):
        raise Refusal(f"{gone} was deleted while this was open. Preview again.")
    campaign.count_change()
    return LogLine.objects.bulk_create(new_lines_among(lines))


@transaction.atomic
def remove_log_lines(*, character: Character, gm: User, seen: int) -> None:
    """Delete a character's log lines. Raise Refusal if their number isn't the one that the GM has `seen`."""
    campaign = lock_as_gm(character.campaign_id, gm)
    if character.log_lines.count() not in (0, seen):
        raise Stale(f"{character}'s log changed while this was open, so nothing was removed.")
    character.log_lines.all().delete()
    campaign.count_change()
