"""Lantern: a tiny game for the tests, which has no templates of its own."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import Catalog, Kind, NameField
from rules.engine.dice import Die, RolledStep
from rules.engine.house_rules import BaseHouseRules
from rules.engine.names import Name, NamedKeys, Names, OneOf, require_new_name
from rules.engine.numbers import Amount, Count, WholeNumber
from rules.engine.planning import Planner, Route, RouteBuilder
from rules.engine.rules import Rules
from rules.engine.sheet import BaseSheet
from rules.engine.step import Gate, Step
from rules.engine.system import Extras, System

VIRTUES = ("Courage", "Cunning")
Virtue = Annotated[str, OneOf(*VIRTUES)]


class HouseRules(BaseHouseRules):
    secret_price: Annotated[int, WholeNumber(1, 5)] = Field(
        default=2, title="Price of a secret", description="Ask around."
    )


class Sheet(BaseSheet[HouseRules]):
    BALANCES = {"oil": ("flask of oil", "flasks of oil")}

    oil: Count = 3
    depth: Count = 0
    virtues: Annotated[dict[str, Count], NamedKeys(dict.fromkeys(VIRTUES, 1))] = dict.fromkeys(VIRTUES, 1)
    secrets: Names = ()

    def with_virtue_raised(self, virtue, by):
        return self.replace(virtues={**self.virtues, virtue: self.virtues[virtue] + by})


class GiveOil(Step[Sheet, HouseRules]):
    title = "Give oil"
    gm_only = True

    step: Literal["give_oil"] = "give_oil"
    flasks: Amount

    def apply(self, sheet, house):
        return sheet.replace(oil=sheet.oil + self.flasks)

    def describe(self):
        return f"Give {Sheet.amount(self.flasks, 'oil')}"

    def describe_done(self, before, after, house):
        return f"Got {Sheet.amount(self.flasks, 'oil')}"


class Train(Step[Sheet, HouseRules]):
    title = "Train a virtue"
    line_fields = ("virtue",)

    step: Literal["train"] = "train"
    virtue: Virtue

    def apply(self, sheet, house):
        return sheet.pay(sheet.virtues[self.virtue], "oil", f"More {self.virtue}").with_virtue_raised(
            self.virtue, 1
        )

    def describe(self):
        return f"Train {self.virtue}"

    def describe_done(self, before, after, house):
        return f"Trained {self.virtue} to {after.virtues[self.virtue]}"


class LearnSecret(Step[Sheet, HouseRules]):
    title = "Learn a secret"
    gate = Gate.ALWAYS
    name_fields = (NameField("secret", adds=True),)

    step: Literal["learn_secret"] = "learn_secret"
    name: Name

    def apply(self, sheet, house):
        require_new_name(self.name, sheet.secrets, "secret")
        return sheet.pay(house.secret_price, "oil", "A secret").replace(secrets=(*sheet.secrets, self.name))

    def describe(self):
        return f"Learn the secret of {self.name}"

    def describe_done(self, before, after, house):
        return f"Learned the secret of {self.name}"


class Descend(RolledStep[Sheet, HouseRules]):
    title = "Descend"

    step: Literal["descend"] = "descend"
    virtue: Virtue
    rolls: Annotated[int, WholeNumber(1, 100)]

    @classmethod
    def dice(cls, choices):
        return [Die("d100", "d100", 100)]

    @classmethod
    def arrange_rolls(cls, choices, faces):
        return faces["d100"]

    @classmethod
    def occasion(cls, sheet):
        return f"depth {sheet.depth + 1}"

    def apply(self, sheet, house):
        return (
            sheet.pay(1, "oil", "Descending")
            .replace(depth=sheet.depth + 1)
            .with_virtue_raised(self.virtue, self.rolls)
        )

    def describe(self):
        return f"Descend with {self.virtue}, rolling {self.rolls}"

    def describe_done(self, before, after, house):
        return f"Descended to depth {after.depth}. {self.virtue} rose by {self.rolls}"


def route(start, goal, house):
    """Return a route that plans only the virtues."""
    builder = RouteBuilder(start, house)
    for virtue, wanted in goal.wanted.virtues.items():
        for price in range(start.virtues[virtue], wanted):
            if price > builder.sheet.oil:
                builder.add(GiveOil(flasks=price - builder.sheet.oil))
            builder.add(Train(virtue=virtue))
    return Route(builder.entries, "some oil", is_cheapest=False)


LANTERN = System(
    slug="lantern",
    title="Lantern",
    credit="Lantern exists only in the tests.",
    rules=Rules(
        sheet=Sheet,
        house_rules=HouseRules,
        steps=(GiveOil, Train, LearnSecret, Descend),
        catalog=Catalog([Kind(key="secret", label="secret", path="secrets")]),
        candidates=lambda sheet, house: [Train(virtue=virtue) for virtue in VIRTUES],
    ),
    extras=Extras(planner=Planner(route=route)),
)
