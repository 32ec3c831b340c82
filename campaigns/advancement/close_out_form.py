"""The part of a close-out that gives awards: the game's own questions, and who was there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from django.db.models import prefetch_related_objects
from django.http import QueryDict

from campaigns.advancement.change_previews import Awards
from campaigns.advancement.close_out import Answers, given_by_hand, noted_for_close_out, steps_meant_for
from campaigns.advancement.pacing import Pace, follow_pace, pace_of
from campaigns.campaign.models import Campaign, Seat
from campaigns.campaign.open_forms import follow_game_change
from campaigns.characters.access import active_shared_sheets, party_of
from campaigns.characters.models import Character, Entry
from campaigns.characters.ticks import CharacterTicks
from campaigns.common.widgets.forms import RulesForm
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.tables import characters_at
from rules.engine.close_out import TICKS
from rules.engine.forms import DefinedForm, FormSource
from rules.engine.model import Json, Model
from rules.engine.refusals import Refusal
from rules.engine.renames import CLOSE_OUT_ANSWERS, Renames, key_after
from rules.engine.step import AnySheet, AnyStep


@dataclass(frozen=True, kw_only=True)
class CharacterRow:
    character: Character
    is_present: bool
    is_awarded: bool
    form: RulesForm
    # The sheet that its awards are for.
    sheet: AnySheet
    # The marks on its sheet that the close-out reads, in words, such as "d8".
    noted: str = ""
    # Initial answers, which don't count as input if the character gets no awards.
    prefilled: Json = field(default_factory=dict)
    # The entries in which the GM gave it these awards by hand, and whether they chose to give them again.
    given_by_hand: Sequence[Entry] = ()
    is_given_again: bool = False

    @property
    def is_filled_in(self) -> bool:
        is_ticked = (
            self.is_present or self.is_given_again or (self.is_awarded and not self.character.is_shared)
        )
        return is_ticked or self.form.is_filled_in(self.prefilled)


class AwardsForm:
    """The form for a close-out's awards, which go to the characters who attended.

    A shared sheet is never present or absent. It gets its own game's awards, and counts the game session.
    """

    def __init__(
        self,
        campaign: Campaign,
        ticks: CharacterTicks,
        data: QueryDict | None,
        *,
        initial: Json,
        shared: Sequence[Character] = (),
        shared_elsewhere: Sequence[Character] = (),
    ) -> None:
        """Make a row for each who is listed, and for the `shared` sheets.

        One of `shared_elsewhere`, or one whom the list has dropped, keeps a row that was filled in.
        """
        self.campaign, self.rules, self.ticks = campaign, campaign.system.extras.close_out, ticks
        self.data, self.game_changes = data, list[str]()
        prefixes = _by_prefix(data or QueryDict())
        leaving = [*ticks.dropped, *(each for each in shared_elsewhere if f"each{each.pk}" in prefixes)]
        self.sheets = [*ticks.listed, *shared, *leaving]
        for shared_as in dict.fromkeys(["", *(each.shared_as for each in self.sheets)]):
            self._follow_game_change(shared_as, [each for each in self.sheets if each.shared_as == shared_as])
        self._data_by_prefix = _by_prefix(self.data or QueryDict())
        self.party = RulesForm(
            self.rules.party,
            "party",
            None if data is None else self._data_by_prefix["party"],
            initial=initial,
        )
        rows = map(self.row_for, self.sheets)
        self.lines: Sequence[CharacterRow] = [
            row for row in rows if row.character not in leaving or row.is_filled_in
        ]
        for line in self.lines:
            if line.character in ticks.dropped:
                ticks.keep(line.character)

    def _follow_game_change(self, shared_as: str, sheets: Sequence[Character]) -> None:
        """Carry over the answers about one kind of sheet, if the game has changed since they were typed."""
        prefixes = [*([] if shared_as else ["party"]), *(f"each{each.pk}" for each in sheets)]
        answer_after = partial(_answer_after, self.campaign.system_for(shared_as).extras.close_out.party)
        self.data, changes = follow_game_change(
            self.campaign, self.data, rf"({'|'.join(prefixes)})\.", answer_after, shared_as
        )
        # The campaign's changes include those of its shared sheets.
        self.game_changes = self.game_changes or changes

    def row_for(self, character: Character) -> CharacterRow:
        is_present = character in self.ticks.ticked
        is_in_party = character.pk in self.ticks.own or not self.ticks.is_large
        is_awarded = is_present or character.is_shared or (self.rules.includes_absent and is_in_party)
        noted = noted_for_close_out(character)
        form, words = self.own_form(character, noted), ", ".join(noted.values())
        shown = words if self.data is None else self.data.get(f"noted{character.pk}", words)
        # The close-out clears what is noted, so the GM must have seen it.
        if is_awarded and shown != words:
            news = f"{character}'s sheet now notes {words or 'nothing'}, which changed while this was open."
            form.refuse(Refusal(f"{news} Check the award, then preview again."))
        in_form = {key: form.fields[key].text for key in character.system.extras.close_out.noted_marks}
        return CharacterRow(
            character=character,
            is_present=is_present,
            is_awarded=is_awarded,
            form=form,
            sheet=character.sheet,
            noted=words if is_awarded else shown,
            # What is noted for someone who isn't ticked stays on their sheet, for another close-out.
            prefilled={key: text for key, text in in_form.items() if text and text in shown.split(", ")},
            given_by_hand=self._given_by_hand.get(character.pk, ()),
            is_given_again=self.is_ticked("again", character),
        )

    @cached_property
    def _given_by_hand(self) -> dict[int, list[Entry]]:
        return given_by_hand(self.campaign, self.sheets)

    @property
    def already_awarded(self) -> list[Character]:
        """The characters who get no awards here, since the GM gave them theirs by hand."""
        rows = (line for line in self.lines if line.is_awarded and not line.is_given_again)
        return [line.character for line in rows if line.given_by_hand]

    def _not_given_yet(self, line: CharacterRow, steps: list[AnyStep]) -> list[AnyStep]:
        """Return the steps that weren't given by hand. Refuse a larger award that includes one that was."""
        if line.is_given_again or not line.given_by_hand:
            return steps
        once = list(self.rules.once_a_game_session)
        given = {name for entry in line.given_by_hand for name in entry.step_counts if name in once}
        greater = once[max(map(once.index, given)) + 1 :]
        if any(step.type_name() in greater for step in steps):
            number = line.given_by_hand[-1].number
            raise Refusal(
                f"{line.character} had part of these awards by hand, in entry {number}. "
                "Undo that entry first, or tick “Give the awards again”."
            )
        return [step for step in steps if step.type_name() not in once]

    def is_ticked(self, name: str, character: Character, *, at_first: bool = False) -> bool:
        return at_first if self.data is None else str(character.pk) in self.data.getlist(name)

    def own_form(self, character: Character, initial: Json) -> RulesForm:
        """Return a form that has only its own fields of thousands. One that is new to the page has none."""
        prefix = f"each{character.pk}"
        return RulesForm(
            own_questions(character), prefix, self._data_by_prefix.get(prefix), initial=initial or None
        )

    @property
    def rosters(self) -> list[tuple[bool, list[CharacterRow]]]:
        """The characters' rows and then any shared sheets', each with whether they are shared."""
        shared = [line for line in self.lines if line.character.is_shared]
        own = [line for line in self.lines if not line.character.is_shared]
        return [(False, own), *([(True, shared)] if shared else [])]

    @property
    def present(self) -> list[Character]:
        return [line.character for line in self.lines if line.is_present]

    def read(self) -> tuple[Answers, Awards] | None:
        """Return the answers and each awarded character's steps, or None if a form is invalid."""
        for line in self.lines:
            if not line.is_awarded and line.form.is_filled_in(line.prefilled):
                news = f"{line.character} isn't ticked, but has awards filled in."
                line.form.refuse(Refusal(f"{news} Tick them, or clear those."))
        party = read_answers(self.party, self.rules.party)
        own = {
            line.character: read_answers(line.form, own_questions(line.character))
            for line in self.lines
            if line.is_awarded
        }
        if party is None or self.party.errors or any(line.form.errors for line in self.lines):
            return None
        awards = {}
        try:
            for line in self.lines:
                steps = close_out_steps(
                    line.character, party, own.get(line.character), is_present=line.is_present
                )
                awards[line.character] = steps_meant_for(
                    line.sheet, self._not_given_yet(line, steps), line.character.ruleset.house
                )
        except Refusal as refusal:
            self.party.refuse(refusal)
            return None
        answers = Answers(party.to_json(), {each: typed.to_json() for each, typed in own.items() if typed})
        return answers, {character: steps for character, steps in awards.items() if steps}


class CatchUpForm(AwardsForm):
    """The awards of a catch-up, where the GM ticks who gets them."""

    def row_for(self, character: Character) -> CharacterRow:
        return CharacterRow(
            character=character,
            is_present=self.is_ticked("present", character),
            is_awarded=character in self.ticks.ticked,
            form=self.own_form(character, {}),
            sheet=character.sheet,
        )


def close_out_awards_form(
    seat: Seat, planned: PlannedGameSession | None, data: QueryDict | None
) -> tuple[AwardsForm, Pace]:
    """Return a close-out's form, which begins from who said yes to the plan, and its table's pace."""
    campaign = seat.campaign
    table = set(characters_at(planned).values_list("pk", flat=True)) if planned else set()
    is_answered = bool(table or (planned and planned.answers.exists()))
    ticks = CharacterTicks(
        party_of(seat), data, name="present", own=table, at_first=table if is_answered else None
    )
    at_table = [each for each in ticks.listed if each.pk in table or each in ticks.ticked]
    is_one_of_many = ticks.is_large or (is_answered and campaign.has_several_gms)
    data, pace = follow_pace(pace_of(campaign, at_table if is_one_of_many else None), data)

    shared = active_shared_sheets(seat)
    if is_one_of_many:
        prefetch_related_objects([each for each in shared if not each.is_shared_by_all], "shared_players")
    elsewhere = [
        sheet
        for sheet in shared
        if is_one_of_many
        and not (sheet.is_shared_by_all or any(sheet.is_played_by(each.player_id) for each in at_table))
    ]
    here = [sheet for sheet in shared if sheet not in elsewhere]
    return AwardsForm(
        campaign, ticks, data, initial=pace.initial, shared=here, shared_elsewhere=elsewhere
    ), pace


def _answer_after(form: FormSource, renames: Renames, path: str, text: str) -> tuple[str, str]:
    """Return an answer as today's form takes it. A tick may have become a number, or the reverse."""
    path = key_after(renames, CLOSE_OUT_ANSWERS, path)
    if not isinstance(form, DefinedForm):
        return path, text
    if form.schema["properties"].get(path, {}).get("type") == "boolean":
        return path, {str(number): tick for tick, number in TICKS.items()}.get(text.strip(), text)
    return path, str(TICKS.get(text, text))


def own_questions(character: Character) -> FormSource:
    return character.system.extras.close_out.character


def close_out_steps(
    character: Character, party: Model, own: Model | None, *, is_present: bool
) -> list[AnyStep]:
    """Return the steps that the answers give one sheet. The party's awards aren't for a shared one."""
    rules = character.system.extras.close_out
    if character.is_shared:
        return rules.all_steps(rules.party.read({}, "The awards"), own, was_there=True)
    return rules.all_steps(party, own, was_there=is_present)


def _by_prefix(data: QueryDict) -> defaultdict[str, QueryDict]:
    parts: defaultdict[str, QueryDict] = defaultdict(lambda: QueryDict(mutable=True))
    for name, texts in data.lists():
        parts[name.partition(".")[0]].setlist(name, texts)
    return parts


def read_answers(form: RulesForm, model: FormSource) -> Model | None:
    return form.read(lambda typed: model.read(typed, "The awards"))
