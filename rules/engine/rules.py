"""A game's rules: all that the engine needs to try, price and record a step."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from rules.engine.catalog import Catalog
from rules.engine.dice import AnyRolledStep, RolledStep
from rules.engine.facts import Fact, default_facts
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, Correct


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules(Generic[S, H]):
    """A game must give the first three fields."""

    sheet: type[S]
    house_rules: type[H]
    steps: tuple[type[AnyStep], ...]
    # The kinds of named things on a sheet. Without any, a campaign has no library.
    catalog: Catalog = field(default_factory=Catalog)
    # Whether a proposal must come with a story.
    story_required: bool = False
    # Whether the GM must accept this starting sheet.
    needs_accepting: Callable[[S], bool] = lambda sheet: True
    # The steps to try as offers, legal or not.
    candidates: Callable[[S, H], Iterable[AnyStep]] = lambda sheet, house: ()
    # Entries and previews list the differences between two sheets' facts.
    facts: Callable[[S, H], Iterable[Fact]] = default_facts
    # What could be spent on advancement now, such as "2 advancements".
    to_spend: Callable[[S, H], Sequence[str]] = lambda sheet, house: [
        sheet.amount(held, key) for key, held in sheet.balances().items() if held
    ]

    @cached_property
    def step_types(self) -> dict[str, type[AnyStep]]:
        """Every step by its type name, the correction included."""
        step_types: tuple[type[AnyStep], ...] = (*self.steps, Correct)
        return {each.type_name(): each for each in step_types}

    @cached_property
    def awards(self) -> dict[str, type[AnyStep]]:
        """The game's own steps for the GM."""
        return {each.type_name(): each for each in self.steps if each.gm_only}

    @cached_property
    def discounts(self) -> dict[str, type[AnyStep]]:
        return {name: each for name, each in self.awards.items() if each.discount}

    @cached_property
    def rolls(self) -> dict[str, type[AnyRolledStep]]:
        return {each.type_name(): each for each in self.steps if issubclass(each, RolledStep)}

    @cached_property
    def picks(self) -> dict[str, type[AnyStep]]:
        """The steps that a player can put in a draft: all of theirs that need no dice."""
        return {
            each.type_name(): each
            for each in self.steps
            if not (each.gm_only or issubclass(each, RolledStep))
        }

    @cached_property
    def balance_names(self) -> list[tuple[str, str]]:
        return [(key, plural) for key, (_, plural) in self.sheet.BALANCES.items()]
