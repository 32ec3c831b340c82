"""The GM's screen: tables with a column for each sheet, their filter, and who is hurt."""

from collections.abc import Sequence
from functools import cached_property

from campaigns.characters.models import Character
from campaigns.pages.screen_rows import StatRow, rows_of
from campaigns.pages.untrained_rows import untrained_rows
from campaigns.play.mark_values import MarkValue
from rules.engine.spelling import dictionary_order, match_key, plain_words

# The filter's word for the characters who have a mark in red, and for those marks.
HURT = "hurt"
# The most columns that fit side by side on a phone.
MAX_AT_A_GLANCE = 6


class Screen:
    """One table, of the party or of one kind of shared sheet.

    Each comma-separated term of `query` filters its rows, or else its characters.
    """

    def __init__(self, party: Sequence[Character], query: str = "", title: str = "") -> None:
        self.title, self._all_rows = title, rows_of(party)
        terms = [term for term in map(match_key, query.split(",")) if term]
        # A game may have a stat of that name.
        self.is_for_hurt = HURT in terms and not any(HURT in row.name_keys for row in self._all_rows)
        terms = [term for term in terms if term != HURT or not self.is_for_hurt]
        of_rows = [term for term in terms if self._is_for_rows(party, term)]
        of_party = [term for term in terms if term not in of_rows]
        self.party = [
            each
            for each in party
            if (not of_party or any(term in match_key(each.name) for term in of_party))
            and (not self.is_for_hurt or each in self._alarming)
        ]
        self.rows = self._all_rows if len(self.party) == len(party) else rows_of(self.party)
        if of_rows or self.is_for_hurt:
            self.rows = self._matching(self.rows, of_rows)
        else:
            self.rows = [row for row in self.rows if not row.is_empty]

    @property
    def is_wide(self) -> bool:
        """Whether it scrolls sideways, so that each row's heading names the best or the worst off."""
        return len(self.party) > MAX_AT_A_GLANCE

    @cached_property
    def has_untrained(self) -> bool:
        return any(cell.is_untrained for row in self.rows for cell in row.cells)

    @cached_property
    def has_harm(self) -> bool:
        """Whether any of the sheets' marks is known to be harm."""
        return any(each.mark.is_harm for row in self._all_rows for each in row.marks)

    @property
    def hurt(self) -> list[tuple[Character, list[MarkValue]]]:
        """Each character who is hurt, with the harm, whatever the filter. The worst off comes first."""
        hurt = self._alarming.items() if self.has_harm else ()
        return sorted(hurt, key=lambda pair: -max(each.share_used for each in pair[1]))

    @cached_property
    def _alarming(self) -> dict[Character, list[MarkValue]]:
        found: dict[Character, list[MarkValue]] = {}
        for cell in (cell for row in self._all_rows for cell in row.cells):
            if cell.mark_value and cell.mark_value.is_alarming:
                found.setdefault(cell.character, []).append(cell.mark_value)
        return found

    def _is_for_rows(self, party: Sequence[Character], term: str) -> bool:
        """Return whether a term is for rows, and not for characters.

        A whole name comes before a part of one, and a character's before a skill that nobody has.
        """
        if any(term in row.name_keys for row in self._all_rows):
            return True
        if any(term in (match_key(each.name), *plain_words(each.name)) for each in party):
            return False
        if any(row.matches(term) for row in self._all_rows):
            return True
        is_name = any(term in match_key(each.name) for each in party)
        return not is_name and bool(untrained_rows(party, self._all_rows, term))

    def _matching(self, rows: Sequence[StatRow], terms: Sequence[str]) -> list[StatRow]:
        def is_wanted(row: StatRow) -> bool:
            is_harm = any(each.mark.is_harm or each.is_alarming for each in row.marks)
            return (self.is_for_hurt and is_harm) or any(map(row.matches, terms))

        untrained = {row.name: row for term in terms for row in untrained_rows(self.party, rows, term)}
        return [*filter(is_wanted, rows), *untrained.values()]


def screens_of(party: Sequence[Character], shared: Sequence[Character], query: str) -> list[Screen]:
    """Return the party's table, and then one for each kind of shared sheet."""
    kinds = sorted({each.shared_as for each in shared}, key=dictionary_order)
    return [
        Screen(party, query),
        *(Screen([each for each in shared if each.shared_as == kind], query, kind) for kind in kinds),
    ]
