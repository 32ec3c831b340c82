"""The part of a close-out that gives awards: the game's own questions, and who was there."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from campaigns.advancement.change_previews import Awards
from campaigns.advancement.close_out import applicable_awards
from campaigns.advancement.noted_marks import noted_for_close_out
from campaigns.characters.models import Character
from campaigns.common.widgets.forms import RulesForm
from rules.engine.close_out import CloseOut
from rules.engine.forms import FormSource
from rules.engine.model import Json, Model
from rules.engine.refusals import Refusal


@dataclass(frozen=True)
class CharacterRow:
    character: Character
    is_present: bool
    is_awarded: bool
    form: RulesForm
    # What its sheet has noted for the close-out, in words.
    noted: str


class AwardsForm:
    """The awards of a close-out, which follow attendance, or of a catch-up, where the GM ticks recipients."""

    def __init__(
        self,
        rules: CloseOut,
        party: Sequence[Character],
        data: QueryDict | None,
        *,
        initial: Json,
        catching_up: bool,
    ) -> None:
        self.rules = rules
        self.party = RulesForm(rules.party, "party", data, initial=initial)
        self.lines = []
        for character in party:
            is_present = not catching_up if data is None else str(character.pk) in data.getlist("present")
            is_ticked = data is not None and str(character.pk) in data.getlist("awarded")
            is_awarded = is_ticked if catching_up else is_present or rules.includes_absent
            noted = {} if catching_up else noted_for_close_out(character)
            form = RulesForm(rules.character, f"each{character.pk}", data, initial=noted or None)
            words = ", ".join(noted.values())
            # The close-out clears what is noted, so the GM must have seen it.
            if data is not None and data.get(f"noted{character.pk}", words) != words:
                news = (
                    f"{character}'s sheet now notes {words or 'nothing'}, which changed while this was open."
                )
                form.refuse(Refusal(f"{news} Check the award, then preview again."))
            self.lines.append(CharacterRow(character, is_present, is_awarded, form, words))

    @property
    def present(self) -> list[Character]:
        return [line.character for line in self.lines if line.is_present]

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in (self.party, *(line.form for line in self.lines)))

    def read(self) -> tuple[Json, Awards] | None:
        """Return the party's answers and each awarded character's steps, or None if a form is invalid."""
        for line in self.lines:
            if not line.is_awarded and line.form.is_filled_in():
                line.form.refuse(
                    Refusal(
                        f"{line.character} isn't ticked, but has awards filled in. Tick them, or clear those."
                    )
                )
        party = _read(self.party, self.rules.party)
        own = {
            line.character: _read(line.form, self.rules.character) for line in self.lines if line.is_awarded
        }
        if party is None or self.has_errors:
            return None
        try:
            awards = {each: list(self.rules.steps(party, answers)) for each, answers in own.items()}
        except Refusal as refusal:
            self.party.refuse(refusal)
            return None
        for character in self.present:
            awards[character] = [*awards.get(character, ()), *self.rules.attendance]
        return party.to_json(), applicable_awards(awards)


def _read(form: RulesForm, model: FormSource) -> Model | None:
    return form.read(lambda typed: model.read(typed, "The awards"))
