"""Adding, replacing and removing the lines of a log that a group kept before Levelbook."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import attrgetter

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, GameSession
from campaigns.characters.models import Character, LogLine
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stale_forms import Stale
from campaigns.players.models import User
from rules.engine.limits import require_at_most
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import pluralize

# For one character, and in one file.
MAX_LOG_LINES = 5000
YEARS = range(1900, 3000)
CONTENT_FIELDS = ("character_id", "game_session_number", "played_on", "points", "text")


def logged_date(campaign: Campaign, number: int) -> date | None:
    """Return the first date that the log gives for a game session, if it gives any."""
    return _logged_dates(campaign).filter(game_session_number=number).first()


def date_from_log(campaign: Campaign, game_sessions: QuerySet[GameSession]) -> None:
    """Give each of these earlier game sessions its typed date, or else the log's for its number, or none."""
    logged = Subquery(_logged_dates(campaign).filter(game_session_number=OuterRef("number"))[:1])
    game_sessions.update(played_on=Coalesce("typed_date", logged))


def _logged_dates(campaign: Campaign) -> QuerySet[LogLine, date | None]:
    lines = LogLine.objects.filter(character__campaign=campaign).exclude(played_on=None)
    return lines.order_by("played_on").values_list("played_on", flat=True)


def _contents(lines: Sequence[LogLine]) -> list[tuple[object, ...]]:
    return list(map(attrgetter(*CONTENT_FIELDS), lines))


def _not_among(lines: Sequence[LogLine], others: Sequence[LogLine]) -> Iterator[LogLine]:
    """Yield the lines that have no equal among the others. Each of the others matches only one."""
    unmatched = Counter(_contents(others))
    for line, content in zip(lines, _contents(lines), strict=True):
        unmatched[content] -= 1
        if unmatched[content] < 0:
            yield line


@dataclass
class CharacterLog:
    """One character's lines in a log that is being brought in, beside those that are stored."""

    brought: list[LogLine] = field(default_factory=list)
    stored: list[LogLine] = field(default_factory=list)

    @cached_property
    def new(self) -> list[LogLine]:
        return list(_not_among(self.brought, self.stored))

    @cached_property
    def old(self) -> list[LogLine]:
        """The stored lines that the log lacks. Replacing removes them."""
        return list(_not_among(self.stored, self.brought))

    def with_old_kept(self) -> list[LogLine]:
        """Return the stored lines with the new ones, which go before the first of a later game session."""
        numbers = [line.game_session_number for line in self.new if line.game_session_number is not None]
        last = max(numbers, default=float("inf"))
        later = (n for n, line in enumerate(self.stored) if (line.game_session_number or 0) > last)
        place = next(later, len(self.stored))
        return [*self.stored[:place], *self.new, *self.stored[place:]]


class LogPlan:
    """What bringing in a log's lines would do. It leaves alone any character who has none among them."""

    def __init__(self, lines: Sequence[LogLine]) -> None:
        logs: dict[Character, CharacterLog] = defaultdict(CharacterLog)
        for line in lines:
            logs[line.character].brought.append(line)
        self.lines, self.stored = lines, list(LogLine.objects.filter(character__in=logs))
        by_id = {character.pk: log for character, log in logs.items()}
        for line in self.stored:
            by_id[line.character_id].stored.append(line)
        self.logs = {character: logs[character] for character in in_dictionary_order(logs)}
        self.new_count = sum(len(log.new) for log in logs.values())
        self.old_count = sum(len(log.old) for log in logs.values())
        self.known_count = len(lines) - self.new_count
        self.last_game_session = max((line.game_session_number or 0 for line in lines), default=0)

    @property
    def changes_anything(self) -> bool:
        return any(_contents(log.brought) != _contents(log.stored) for log in self.logs.values())

    @property
    def fingerprint(self) -> str:
        """The form posts this back, so that only what was seen is added or removed."""
        return fingerprint([repr(_contents(self.lines)), repr(_contents(self.stored))])


@transaction.atomic
def bring_in_log(
    *, campaign: Campaign, gm: User, lines: Sequence[LogLine], seen: str, replaces: bool = False
) -> str:
    """Store the lines in their order, with none twice, and return what was done in words.

    `seen` is the fingerprint of the LogPlan that the GM saw. With `replaces`, its old lines are removed.
    """
    campaign = lock_as_gm(campaign.pk, gm)
    present = set(campaign.characters.values_list("pk", flat=True))
    if gone := next((line.character for line in lines if line.character_id not in present), None):
        raise Refusal(f"{gone} was deleted while this was open. Preview again.")
    plan = LogPlan(lines)
    if not plan.changes_anything or (plan.old_count and not plan.new_count and not replaces):
        return "All of those lines are here."
    if seen != plan.fingerprint:
        raise Stale("Nothing was saved, since the log, an answer or the stored lines changed. Check again.")
    kept = {each: log.with_old_kept() for each, log in plan.logs.items() if log.old and not replaces}
    for character, log in plan.logs.items():
        count = len(kept.get(character, log.brought))
        require_at_most(MAX_LOG_LINES, count, f"With these, {character}'s log", "lines")
    result = [line for line in lines if line.character not in kept]
    result += [line for its_lines in kept.values() for line in its_lines]
    # Lines are in the order of their ids, so the ones that stay are written again.
    LogLine.objects.filter(character__in=plan.logs).delete()
    LogLine.objects.bulk_create(
        LogLine(**dict(zip(CONTENT_FIELDS, content, strict=True))) for content in _contents(result)
    )
    date_from_log(campaign, campaign.earlier_game_sessions)
    campaign.count_change()
    added = f"You added {pluralize(plan.new_count, 'line')}"
    return f"{added}, and removed {plan.old_count:,}." if replaces else f"{added}."


@transaction.atomic
def remove_log_lines(*, character: Character, gm: User, seen: int) -> None:
    """Delete a character's log lines. Raise Refusal if their number isn't the one that the GM has `seen`."""
    campaign = lock_as_gm(character.campaign_id, gm)
    if character.log_lines.count() not in (0, seen):
        raise Stale(f"{character}'s log changed while this was open, so nothing was removed.")
    character.log_lines.all().delete()
    date_from_log(campaign, campaign.earlier_game_sessions)
    campaign.count_change()
