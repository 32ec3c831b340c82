"""Steps for magic and powers: Styles, their Effects, and how strong and lasting each Effect is."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Json, Suggest
from rules.engine.names import Name, require_name, require_new_name
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import C22Step, Effect, Sheet

MAX_INFLUENCE = 4
MAX_DURATION = 4

StyleName = Annotated[Name, Suggest("styles", only=True)]


def influence_price(influence: int) -> int:
    """Return the price of this Influence. The rulebook stops at +2, and we continue its pattern."""
    return influence + 1


def duration_price(turns: int) -> int:
    """Return the price of this duration. The rulebook stops at 3 turns, and we continue its pattern."""
    return turns


def _with_effect(sheet: Sheet, style: str, name: str, effect: Effect) -> Sheet:
    return sheet.replace(styles={**sheet.styles, style: {**sheet.styles.get(style, {}), name: effect}})


class LearnStyle(C22Step):
    title = "Learn a Style"
    wording = "Learn the Style {step.name}, with the Effect {step.effect}"
    done_wording = "Learned the Style {step.name}, with the Effect {step.effect}"
    name_fields = (
        NameField("style", adds=True),
        NameField("effect", "effect", adds=True, within="name"),
    )

    step: Literal["learn_style"] = "learn_style"
    name: Name = Field(title="New Style")
    effect: Name = Field(title="Its first Effect")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_new_name(self.name, sheet.styles, "Style")
        return _with_effect(sheet.pay(1, "skill_points", "A new Style"), self.name, self.effect, Effect())

    @classmethod
    def stand_ins(cls, sheet: Sheet) -> Json:
        return {"name": "A new Style", "effect": "A new Effect"}


class LearnEffect(C22Step):
    title = "Learn an Effect"
    wording = "Learn the {step.style} Effect {step.name}"
    done_wording = "Learned the {step.style} Effect {step.name}"
    name_fields = (
        NameField("style", "style"),
        NameField("effect", adds=True, within="style"),
    )

    step: Literal["learn_effect"] = "learn_effect"
    style: StyleName
    name: Name = Field(title="New Effect")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        style = require_name(self.style, sheet.styles, "Style")
        require_new_name(self.name, sheet.styles[style], f"{style} Effect")
        return _with_effect(sheet.pay(1, "skill_points", "A new Effect"), style, self.name, Effect())

    @classmethod
    def stand_ins(cls, sheet: Sheet) -> Json:
        return {"style": next(iter(sheet.styles))} if len(sheet.styles) == 1 else {}


class EffectStep(C22Step):
    name_fields = (NameField("style", "style"), NameField("effect", "effect", within="style"))
    line_fields = ("style", "effect")

    style: StyleName
    effect: Name

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        style, name = self.names_on(sheet)
        sheet, effect = self.enhance(name, sheet.styles[style][name], sheet)
        return _with_effect(sheet, style, name, effect)

    def names_on(self, sheet: Sheet) -> tuple[str, str]:
        """Return the Style and the Effect as the sheet spells them."""
        style = require_name(self.style, sheet.styles, "Style")
        return style, require_name(self.effect, sheet.styles[style], f"{style} Effect")

    @abstractmethod
    def enhance(self, name: str, effect: Effect, sheet: Sheet) -> tuple[Sheet, Effect]:
        """Return the sheet with the price paid, and the improved Effect."""


class RaiseInfluence(EffectStep):
    title = "Raise an Effect's Influence"
    wording = "Raise the Influence of {step.effect} ({step.style})"

    step: Literal["raise_influence"] = "raise_influence"

    def enhance(self, name: str, effect: Effect, sheet: Sheet) -> tuple[Sheet, Effect]:
        if effect.influence >= MAX_INFLUENCE:
            raise Refusal(f"{name} has Influence +{effect.influence}, and +{MAX_INFLUENCE} is the most.")
        influence = effect.influence + 1
        paid = sheet.pay(influence_price(influence), "skill_points", f"Influence +{influence}")
        return paid, effect.replace(influence=influence)

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        style, name = self.names_on(after)
        return f"Raised the Influence of {name} ({style}) to +{after.styles[style][name].influence}"


class RaiseDuration(EffectStep):
    title = "Lengthen an Effect"
    wording = "Make {step.effect} ({step.style}) last a turn longer"

    step: Literal["raise_duration"] = "raise_duration"

    def enhance(self, name: str, effect: Effect, sheet: Sheet) -> tuple[Sheet, Effect]:
        if effect.duration >= MAX_DURATION:
            raise Refusal(f"{name} lasts {effect.duration} turns, and {MAX_DURATION} is the most.")
        turns = effect.duration + 1
        paid = sheet.pay(duration_price(turns), "skill_points", f"Lasting {pluralize(turns, 'turn')}")
        return paid, effect.replace(duration=turns)

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        style, name = self.names_on(after)
        return f"Made {name} ({style}) last {pluralize(after.styles[style][name].duration, 'turn')}"
