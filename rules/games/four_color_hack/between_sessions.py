"""The two free changes that a hero may make once after each game session."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Suggest
from rules.engine.names import Name, find_name, require_name, require_new_name, sorted_by_name
from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.engine.words import join_words
from rules.games.four_color_hack.hero_dice import worth, worth_in_words
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import ContainerName, HeroStep, Powers, Sheet


class RenameIdiom(HeroStep):
    title = "Rename an idiom"
    wording = "Rename the idiom “{step.old}” to “{step.new}”"
    done_wording = "Renamed the idiom “{step.old}” to “{step.new}”"
    name_fields = (NameField("idiom", "old"),)

    step: Literal["rename_idiom"] = "rename_idiom"
    old: Annotated[Name, Suggest("idioms", only=True)] = Field(title="Idiom")
    new: Name = Field(title="New wording")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        if not sheet.may_rename_idiom:
            raise Refusal("One idiom can be renamed after each game session. Wait for the next one to end.")
        old = require_name(self.old, sheet.idioms, "idiom")
        require_new_name(self.new, (idiom for idiom in sheet.idioms if idiom != old), "idiom")
        idioms = tuple(self.new if idiom == old else idiom for idiom in sheet.idioms)
        return sheet.replace(idioms=idioms, may_rename_idiom=False)


class Rearrange(HeroStep):
    """Redistributes a container's dice among its powers, for exactly the same total worth."""

    title = "Rearrange a container"
    wording = "Rearrange {step.container} as {step.powers_in_words}"
    done_wording = "Rearranged {step.container} as {step.powers_in_words}"
    gate = Gate.IF_UNUSUAL
    unusual_if = "it names a new power"
    name_fields = (
        NameField("container", "container"),
        NameField("power", "powers", adds=True, within="container"),
    )

    step: Literal["rearrange"] = "rearrange"
    container: ContainerName
    powers: Powers

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        if not sheet.may_rearrange:
            raise Refusal(
                "One container can be rearranged after each game session. Wait for the next one to end."
            )
        name, container = sheet.container(self.container)
        had, wanted = container.powers.values(), self.powers.values()
        if worth(*wanted) != worth(*had):
            advice = "Lower or drop a power." if worth(*wanted) > worth(*had) else "Raise or add a power."
            raise Refusal(
                f"{name} must stay worth {worth_in_words(*had)}, "
                f"and these powers come to {worth_in_words(*wanted)}. {advice}"
            )
        powers = {find_name(power, container.powers) or power: die for power, die in self.powers.items()}
        return sheet.with_powers(name, powers).replace(may_rearrange=False)

    def is_unusual(self, sheet: Sheet) -> bool:
        name = find_name(self.container, sheet.containers)
        known = sheet.containers[name].powers if name else {}
        return any(not find_name(power, known) for power in self.powers)

    @property
    def powers_in_words(self) -> str:
        return join_words(f"{name} {die}" for name, die in sorted_by_name(self.powers)) or "empty"
