"""The form for mending a close-out: its original form, prefilled with what the GM answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from campaigns.advancement.change_previews import Awards
from campaigns.advancement.close_out import steps_meant_for
from campaigns.advancement.close_out_form import (
    AwardsForm,
    CharacterRow,
    close_out_steps,
    own_questions,
    read_answers,
)
from campaigns.advancement.forms import entries_by_character
from campaigns.advancement.given_awards import GivenAwards
from campaigns.advancement.mending import Mend
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.characters.ticks import CharacterTicks
from campaigns.common.widgets.forms import RulesForm
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


@dataclass(frozen=True, kw_only=True)
class MendRow(CharacterRow):
    given: GivenAwards
    # Whether the row has a checkbox for giving awards to an absent character, and whether it is ticked.
    can_be_awarded_absent: bool
    is_awarded_absent: bool
    # Whether its sheet stays as it is, whatever the form says.
    is_left_out: bool
    # The later entries to undo with its awards.
    also: Sequence[int]

    def mend(self, steps: Sequence[AnyStep]) -> Mend:
        attendance = None if self.is_present == self.given.was_present else self.is_present
        if self.is_left_out or _are_the_same(steps, self.given.standing_steps):
            return Mend(self.character, attendance)
        wrong = self.given.standing_entry
        undo = [wrong.number, *self.also] if wrong else ()
        return Mend(self.character, attendance, undo, steps, withdraws=self.given.proposal is not None)


class MendForm(AwardsForm):
    lines: Sequence[MendRow]

    def __init__(
        self,
        campaign: Campaign,
        ticks: CharacterTicks,
        given: Mapping[Character, GivenAwards],
        data: QueryDict | None,
        *,
        initial: Json,
    ) -> None:
        self.given, rules = given, campaign.system.extras.close_out
        # Read the answers through a form, which drops those to questions that the game no longer asks.
        self.first_answers = read_answers(RulesForm(rules.party, "party", initial=initial), rules.party)
        self.also = entries_by_character([*data.getlist("also"), *data.getlist("add_also")] if data else ())
        super().__init__(
            campaign, ticks, data, initial=initial, shared=[each for each in given if each.is_shared]
        )

    def row_for(self, character: Character) -> MendRow:
        given = self.given[character]
        own = self._own_answers(given)
        has_awards = any(step not in self.rules.attendance for step in given.standing_steps)
        # A large campaign's close-out was for one table, whose characters' answers it kept.
        was_in_party = given.own_answers is not None if self.ticks.is_large else given.had_joined
        was_awarded_absent = (has_awards and not given.was_present) or (
            self.rules.includes_absent and (was_in_party or has_awards)
        )
        if given.mend_request and not given.was_present:
            was_awarded_absent = given.mend_request.is_awarded
        is_present = character in self.ticks.ticked
        is_awarded_absent = self.is_ticked("awarded", character, at_first=was_awarded_absent)
        is_awarded = is_present or is_awarded_absent or character.is_shared
        differs = self.data is None and is_awarded and self._has_other_awards(given, own)
        return MendRow(
            character=character,
            given=given,
            is_present=is_present,
            is_awarded=is_awarded,
            can_be_awarded_absent=not character.is_shared
            and (was_awarded_absent or is_awarded_absent or self.rules.includes_absent),
            is_awarded_absent=is_awarded_absent,
            is_left_out=self.is_ticked("left_out", character, at_first=differs and not given.mend_request)
            or self.is_ticked("add_left_out", character),
            also=self.also.get(character.pk, ()),
            form=self.own_form(character, own),
            prefilled=own,
            sheet=given.sheet,
        )

    @cached_property
    def is_all_undone(self) -> bool:
        """Whether the game session gave awards, and all of them were undone."""
        entries = [entry for each in self.given.values() for entry in each.entries]
        return bool(entries) and all(entry.undone_by_id for entry in entries)

    @property
    def requested(self) -> list[GivenAwards]:
        """The awards that a GM has asked another to mend."""
        return [each for each in self.given.values() if each.mend_request]

    def _own_answers(self, given: GivenAwards) -> Json:
        """Return the answers that the GM gave for this character alone.

        If the game session didn't save them, work them out from what the character got beyond the party's
        awards. Undone awards are used only if nothing was mended, since a mend changes the party's answers.
        """
        if given.own_answers is not None:
            return given.own_answers
        if given.was_left_out or self.first_answers is None:
            return {}
        was_mended = any(entry.undo for each in self.given.values() for entry in each.entries)
        is_as_first_given = given.was_present and self.is_all_undone and not was_mended
        steps = given.latest_steps if is_as_first_given else given.standing_steps
        return self.rules.own_answers(self.first_answers, steps)

    def _has_other_awards(self, given: GivenAwards, own: Json) -> bool:
        """Return whether submitting the form unedited would change this character's awards.

        That is so after a catch-up with other answers, a mend that left the character out, or an undo of
        its awards alone. Awards that were undone for everyone are given again.
        """
        if given.entries and self.is_all_undone:
            return False
        answers = read_answers(self.own_form(given.character, own), own_questions(given.character))
        if self.first_answers is None or answers is None:
            return True
        try:
            steps = close_out_steps(
                given.character, self.first_answers, answers, is_present=given.was_present
            )
        except Refusal:
            return True
        house = given.character.ruleset.house
        return not _are_the_same(steps_meant_for(given.sheet, steps, house), given.standing_steps)

    def mends(self, awards: Awards) -> list[Mend]:
        """Return a mend for each character whose attendance or awards differ from what is recorded."""
        mends = (row.mend(awards.get(row.character, ())) for row in self.lines)
        return [mend for mend in mends if mend.changes_anything]


def _are_the_same(steps: Sequence[AnyStep], others: Sequence[AnyStep]) -> bool:
    """Return whether two lists have the same steps in any order, as a GM may reorder a game's awards."""
    return sorted(map(repr, steps)) == sorted(map(repr, others))
