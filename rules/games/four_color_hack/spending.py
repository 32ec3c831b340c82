"""Steps that spend a die: on two smaller ones, on a power's next size, or on a new power."""

from typing import Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.names import Name, find_name
from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.games.four_color_hack.hero_dice import LARGEST, SMALLEST, Size, larger, smaller
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Container, ContainerName, HeroStep, Limitation, Sheet


class SplitDie(HeroStep):
    title = "Split a die"

    step: Literal["split_die"] = "split_die"
    die: Size

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        if self.die == SMALLEST:
            raise Refusal(f"A {SMALLEST} is the smallest die, so it can't be split.")
        half = smaller(self.die)
        return sheet.spend(self.die, house, f"Making two {half}s").with_loose_dice(half, half)

    def describe(self) -> str:
        halves = "" if self.die == SMALLEST else f" into two {smaller(self.die)}s"
        return f"Split a {self.die}{halves}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Split a {self.die} into two {smaller(self.die)}s"


class UpgradePower(HeroStep):
    """A power's next size costs a die of its present size."""

    title = "Improve a power"
    wording = "Improve {step.name} in {step.container}"
    line_fields = ("container", "name")
    name_fields = (
        NameField("container", "container"),
        NameField("power", within="container"),
    )

    step: Literal["upgrade_power"] = "upgrade_power"
    container: ContainerName
    name: Name = Field(title="Power")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        container_name, container = sheet.container(self.container)
        if not (name := find_name(self.name, container.powers)):
            raise Refusal(f"{container_name} has no power called {self.name}.")
        die = container.powers[name]
        if die == LARGEST:
            raise Refusal(f"{name} is at {LARGEST}, and there is no larger die.")
        sheet = sheet.spend(die, house, f"Improving {name}")
        return sheet.with_powers(container_name, {**container.powers, name: larger(die)})

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        container_name, container = after.container(self.container)
        name = find_name(self.name, container.powers) or self.name
        return f"Improved {name} ({container_name}) to {container.powers[name]}"


class AddPower(HeroStep):
    title = "Add a power"
    wording = "Add the power {step.name} {step.die} to {step.container_in_words}"
    done_wording = "Gained the power {step.name} {step.die} in {step.container_in_words}"
    gate = Gate.ALWAYS
    name_fields = (
        NameField("container", "container", adds=True),
        NameField("power", adds=True, within="container"),
    )

    step: Literal["add_power"] = "add_power"
    container: ContainerName
    name: Name = Field(title="Power")
    die: Size
    limitation: Limitation | None = None

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        container_name, container = self._find_or_create_container(sheet)
        if known := find_name(self.name, container.powers):
            raise Refusal(f"{container_name} already has the power {known}. Improve it instead.")
        sheet = sheet.spend(self.die, house, f"{self.name} at {self.die}")
        container = container.replace(powers={**container.powers, self.name: self.die})
        return sheet.replace(containers={**sheet.containers, container_name: container})

    def _find_or_create_container(self, sheet: Sheet) -> tuple[str, Container]:
        if known := find_name(self.container, sheet.containers):
            if self.limitation:
                raise Refusal(
                    f"{known} is on the sheet already, and only a new container takes a limitation."
                )
            return known, sheet.containers[known]
        if not self.limitation:
            raise Refusal(f"{self.container} is a new container, so it needs a limitation.")
        return self.container, Container(limitation=self.limitation)

    @property
    def container_in_words(self) -> str:
        if self.limitation:
            return f"the new container {self.container}, limited by “{self.limitation}”"
        return self.container
