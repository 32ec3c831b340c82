"""The part of a close-out that gives awards: the game's own questions, and who was there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.http import QueryDict

from campaigns.advancement.change_previews import Awards
from campaigns.advancement.close_out import steps_meant_for
from campaigns.advancement.noted_marks import noted_for_close_out
from campaigns.characters.models import Character
from campaigns.common.widgets.forms import RulesForm
from rules.engine.close_out import CloseOut
from rules.engine.forms import FormSource
from rules.engine.model import Json, Model
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet


@dataclass(frozen=True, kw_only=True)
class CharacterRow:
    character: Character
    is_present: bool
    is_awarded: bool
    form: RulesForm
    # The sheet that its awards are for.
    sheet: AnySheet
    # What its sheet has noted for the close-out, in words.
    noted: str = ""
    # Answers that can stay in the form of a character who gets no awards.
    prefilled: Json = field(default_factory=dict)


class AwardsForm:
    """The awards of a close-out, which follow attendance."""

    def __init__(
        self, rules: CloseOut, party: Sequence[Character], data: QueryDict | None, *, initial: Json
    ) -> None:
        self.rules, self.data = rules, data
        self.party = RulesForm(rules.party, "party", data, initial=initial)
        self.lines = [self.row_for(character) for character in party]

    def row_for(self, character: Character) -> CharacterRow:
        is_present = self.is_ticked("present", character, at_first=True)
        noted = noted_for_close_out(character)
        form, words = self.own_form(character, noted), ", ".join(noted.values())
        # The close-out clears what is noted, so the GM must have seen it.
        if self.data is not None and self.data.get(f"noted{character.pk}", words) != words:
            news = f"{character}'s sheet now notes {words or 'nothing'}, which changed while this was open."
            form.refuse(Refusal(f"{news} Check the award, then preview again."))
        return CharacterRow(
            character=character,
            is_present=is_present,
            is_awarded=is_present or self.rules.includes_absent,
            form=form,
            sheet=character.sheet,
            noted=words,
        )

    def is_ticked(self, name: str, character: Character, *, at_first: bool = False) -> bool:
        return at_first if self.data is None else str(character.pk) in self.data.getlist(name)

    def own_form(self, character: Character, initial: Json) -> RulesForm:
        return RulesForm(self.rules.character, f"each{character.pk}", self.data, initial=initial or None)

    @property
    def present(self) -> list[Character]:
        return [line.character for line in self.lines if line.is_present]

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in (self.party, *(line.form for line in self.lines)))

    def read(self) -> tuple[Json, Awards] | None:
        """Return the party's answers and each awarded character's steps, or None if a form is invalid."""
        for line in self.lines:
            if not line.is_awarded and line.form.is_filled_in(line.prefilled):
                line.form.refuse(
                    Refusal(
                        f"{line.character} isn't ticked, but has awards filled in. Tick them, or clear those."
                    )
                )
        party = read_answers(self.party, self.rules.party)
        own = {
            line.character: read_answers(line.form, self.rules.character)
            for line in self.lines
            if line.is_awarded
        }
        if party is None or self.has_errors:
            return None
        awards = {}
        try:
            for line in self.lines:
                steps = self.rules.all_steps(party, own.get(line.character), was_there=line.is_present)
                awards[line.character] = steps_meant_for(
                    line.sheet, steps, line.character.campaign.ruleset.house
                )
        except Refusal as refusal:
            self.party.refuse(refusal)
            return None
        return party.to_json(), {character: steps for character, steps in awards.items() if steps}


class CatchUpForm(AwardsForm):
    """The awards of a catch-up, where the GM ticks who gets them."""

    def row_for(self, character: Character) -> CharacterRow:
        return CharacterRow(
            character=character,
            is_present=self.is_ticked("present", character),
            is_awarded=self.is_ticked("awarded", character),
            form=self.own_form(character, {}),
            sheet=character.sheet,
        )


def read_answers(form: RulesForm, model: FormSource) -> Model | None:
    return form.read(lambda typed: model.read(typed, "The awards"))
