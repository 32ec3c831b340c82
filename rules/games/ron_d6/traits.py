"""Steps that gain, change and lose talents and drawbacks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Model, Suggest
from rules.engine.names import Name, Names, OneOf, find_name, require_name, require_new_name, without
from rules.engine.numbers import Amount, WholeNumber
from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.engine.words import join_words, pluralize
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import Option
from rules.games.ron_d6.sheet import MAX_TALENT_POINTS, Lifting, RonStep, Sheet, Trait

BUY_OFF_PER_POINT = 5
COMPENSATION_PER_POINT = 3

TraitKind = Annotated[str, OneOf("talent", "drawback")]


def _traits(sheet: Sheet, kind: str) -> dict[str, Trait]:
    return sheet.talents if kind == "talent" else sheet.drawbacks


def _gain(sheet: Sheet, kind: str, name: str, points: int, lifting: int = 0) -> Sheet:
    require_new_name(name, _traits(sheet, kind), kind)
    return sheet.replace(
        **{f"{kind}s": {**_traits(sheet, kind), name: Trait(points=points, lifting=lifting)}}
    )


def _lose(sheet: Sheet, kind: str, *names: str) -> Sheet:
    return sheet.replace(**{f"{kind}s": without(_traits(sheet, kind), *names)})


class Drawback(Model):
    name: Name = Field(title="Drawback")
    points: Amount = Field(title="Drawback's points")
    lifting: Annotated[Lifting, Field(title="Drawback's lifting modifier (pips)")] = 0


class GainTalent(RonStep):
    """The first point is free and each other costs 1, less the points of a drawback gained with it."""

    title = "Gain a talent"
    wording = "Gain {step.traits_in_words}"
    done_wording = "Gained {step.traits_in_words}"
    gate = Gate.ALWAYS
    name_fields = (
        NameField("talent", adds=True, points="points"),
        NameField("drawback", "drawback.name", adds=True, points="drawback.points"),
    )

    step: Literal["gain_talent"] = "gain_talent"
    name: Name = Field(title="Talent")
    points: Annotated[int, WholeNumber(1, MAX_TALENT_POINTS)] = Field(default=1, title="Talent's points")
    lifting: Lifting = 0
    drawback: Drawback | None = None

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        sheet = sheet.replace(advancement=sheet.open_advancement().use(Option.TALENT, house))
        if find_name(self.name, house.creation_only_talents):
            raise Refusal(f"By house rule, only a new character can have {self.name}.")
        sheet = _gain(sheet, "talent", self.name, self.points, self.lifting)
        price = self.points - 1
        if drawback := self.drawback:
            if drawback.points > self.points:
                raise Refusal(
                    f"A drawback can't be worth more than its talent: {drawback.name} has "
                    f"{drawback.points} points, and {self.name} has {self.points}."
                )
            sheet = _gain(sheet, "drawback", drawback.name, drawback.points, drawback.lifting)
            price = max(0, price - drawback.points)
        return sheet.pay(price, "character_points", f"{self.name} at {self.points} points")

    def has_own_terms(self) -> bool:
        return bool(self.lifting or (self.drawback and self.drawback.lifting))

    @property
    def traits_in_words(self) -> str:
        line = f"the {self.points}-point talent {self.name}"
        if self.drawback:
            return f"{line}, with the {self.drawback.points}-point drawback {self.drawback.name}"
        return line


class RemoveDrawback(RonStep):
    """Costs 5 for each of the drawback's points, or 1 for each when talents are given up too."""

    title = "Remove a drawback"
    gate = Gate.ALWAYS
    name_fields = (
        NameField("drawback"),
        NameField("talent", "give_up"),
    )

    step: Literal["remove_drawback"] = "remove_drawback"
    name: Annotated[Name, Suggest("drawbacks", only=True)] = Field(title="Drawback to remove")
    give_up: Annotated[Names, Suggest("talents", only=True)] | None = Field(
        default=None, title="Talents to give up"
    )

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name = require_name(self.name, sheet.drawbacks, "drawback")
        points = sheet.drawbacks[name].points
        if self.give_up is None:
            sheet = sheet.pay(BUY_OFF_PER_POINT * points, "character_points", f"Buying off {name}")
            return _lose(sheet, "drawback", name)

        talents = [require_name(talent, sheet.talents, "talent") for talent in self.give_up]
        worth = sum(sheet.talents[talent].points for talent in talents)
        if not talents:
            raise Refusal(f"Name a talent to give up for {name}, or buy it off instead.")
        if house.drawback_trade == "one_for_one" and len(talents) != 1:
            raise Refusal(f"By house rule, a drawback is traded for exactly one talent, not {len(talents)}.")
        if house.drawback_trade == "points" and worth < points:
            raise Refusal(
                f"{name} needs talents worth {pluralize(points, 'point')}, and you give up only {worth}."
            )
        sheet = sheet.pay(points, "character_points", f"Trading away {name}")
        return _lose(_lose(sheet, "drawback", name), "talent", *talents)

    def describe(self) -> str:
        if self.give_up:
            return f"Remove the drawback {self.name} by giving up {join_words(self.give_up)}"
        return f"Buy off the drawback {self.name}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        if self.give_up:
            return f"Gave up {join_words(self.give_up)} to be rid of the drawback {self.name}"
        return f"Bought off the drawback {self.name}"


class GrantTrait(RonStep):
    title = "Give a trait"
    wording = "Give the {step.points}-point {step.kind} {step.name}"
    done_wording = "Gained the {step.points}-point {step.kind} {step.name}"
    gm_only = True
    name_fields = (NameField("", adds=True, points="points"),)

    step: Literal["grant_trait"] = "grant_trait"
    kind: TraitKind
    name: Name
    points: Amount
    lifting: Lifting = 0

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return _gain(sheet, self.kind, self.name, self.points, self.lifting)


class ChangeTrait(RonStep):
    """Changes a trait's points for free, when the story makes it better or worse."""

    title = "Change a trait's points"
    gm_only = True
    for_whole_party = False
    only_on_sheets = True
    name_fields = (NameField(""),)

    step: Literal["change_trait"] = "change_trait"
    kind: TraitKind
    name: Annotated[Name, Suggest("traits")]
    points: Amount = Field(title="New points")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        traits = _traits(sheet, self.kind)
        name = require_name(self.name, traits, self.kind)
        if traits[name].points == self.points:
            raise Refusal(f"{name} has {pluralize(self.points, 'point')} already.")
        return sheet.replace(**{f"{self.kind}s": {**traits, name: traits[name].replace(points=self.points)}})

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return bool(sheet.talents or sheet.drawbacks)

    def describe(self) -> str:
        return f"Change the {self.kind} {self.name} to {pluralize(self.points, 'point')}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Had the {self.kind} {self.name} changed to {pluralize(self.points, 'point')}"


class LoseTrait(RonStep):
    title = "Take a trait away"
    gm_only = True
    for_whole_party = False
    name_fields = (
        NameField(""),
        NameField("", "substitute", adds=True),
    )

    step: Literal["lose_trait"] = "lose_trait"
    kind: TraitKind
    name: Annotated[Name, Suggest("traits")]
    compensate: bool = Field(
        default=False,
        description=f"For a talent lost by no fault of theirs: {COMPENSATION_PER_POINT} Character Points "
        "for each of its points.",
    )
    substitute: Name | None = Field(
        default=None, description="Or name a new trait of the same kind and worth."
    )

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name = require_name(self.name, _traits(sheet, self.kind), self.kind)
        points = _traits(sheet, self.kind)[name].points
        if self.compensate and self.substitute:
            raise Refusal("A lost trait brings compensation or a substitute, not both.")
        if self.compensate and self.kind != "talent":
            raise Refusal("Only the loss of a talent is compensated.")
        if self.compensate:
            sheet = sheet.replace(character_points=sheet.character_points + COMPENSATION_PER_POINT * points)
        if self.substitute:
            sheet = _gain(sheet, self.kind, self.substitute, points)
        return _lose(sheet, self.kind, name)

    def describe(self) -> str:
        line = f"Take away the {self.kind} {self.name}"
        if self.substitute:
            return f"{line}, and give {self.substitute} in its place"
        return f"{line}, with compensation" if self.compensate else line

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        line = f"Lost the {self.kind} {self.name}"
        if self.substitute:
            return f"{line}, and gained {self.substitute} in its place"
        if points := after.character_points - before.character_points:
            return f"{line}, and got {Sheet.amount(points, 'character_points')} for it"
        return line
