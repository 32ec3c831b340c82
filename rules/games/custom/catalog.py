"""A game's groups as the kinds of its library, and what a library row can require."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.engine.catalog import Catalog, Kind, Measure, Rating
from rules.engine.forms import field_key
from rules.engine.name_paths import FoundName
from rules.engine.names import find_name
from rules.engine.words import mid_sentence, singular
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group
from rules.games.custom.display import shown_members
from rules.games.custom.game import Game
from rules.games.custom.notation import read_number, write_number
from rules.games.custom.play.brought_numbers import has_advantage, rating_in_a_roll
from rules.games.custom.sheet import Sheet

GROUP_PREFIX = "group_"


def group_field(group: Group) -> str:
    """Return the key of a group's part of the character form."""
    return GROUP_PREFIX + field_key(group.name)


@dataclass(frozen=True, kw_only=True, eq=False)
class GroupKind(Kind):
    """A character has the stats that are above 0. `path` is where the character form has its rows."""

    game: Game
    group: Group

    @property
    def plural(self) -> str:
        return mid_sentence(self.key)

    @property
    def has_scores(self) -> bool:
        group = self.group
        return not ((group.is_list and group.is_open) or (group.max and group.max.constant == 1))

    def found_on(self, sheet: Sheet) -> Iterator[FoundName]:
        values = sheet.values(self.game)
        for stat in values.members_in_use(self.group):
            if (value := values.value(stat)) > 0 or stat.name in values.added:
                yield FoundName(stat.name, value={"name": stat.name, "value": value, "under": stat.under})

    def names_shown_at_zero(self, sheet: Sheet) -> list[str]:
        values = sheet.values(self.game)
        shown = shown_members(values, self.group)
        return [stat.name for stat in shown if stat.is_listed and values.value(stat) <= 0]

    def ratings_on(self, sheet: Sheet, house: Game, shown_marks: Mapping[str, int]) -> Iterator[Rating]:
        """Yield the number that each stat on the sheet brings to a roll, even at 0."""
        values = sheet.values(self.game)
        for stat in shown_members(values, self.group):
            yield rating_in_a_roll(self.game, values, stat, shown_marks)


def catalog_of(game: Game) -> Catalog:
    stats = {name: Measure(partial(_number, name)) for name in game.points}
    stats |= {name: _derived_measure(game, each) for name, each in game.derived.items()}
    examples = [
        f"{stat.name} {write_number(stat.group.show, max(stat.start, 0) + 1)}" for stat in game.stats.values()
    ]
    return Catalog(
        [_kind(game, group) for group in game.groups.values()],
        stats,
        ", ".join(examples[:2]) or "none",
        has_advantage=has_advantage(game),
    )


def _derived_measure(game: Game, derived: Derived) -> Measure:
    """Return a derived number's measure. A lone stat that its formula ends by adding is its adjustment."""
    added = game.groups.get(derived.formula.text.rpartition("+")[2].strip(" []"))
    return Measure(
        partial(_number, derived.name),
        show=partial(write_number, game.notation_of(derived)),
        adjusted_by=added.name if added and added.is_single else "",
    )


def _kind(game: Game, group: Group) -> GroupKind:
    parents = game.groups.get(group.under or "")
    return GroupKind(
        game=game,
        group=group,
        key=group.name,
        label=singular(mid_sentence(group.name)),
        path=f"{group_field(group)}.added",
        can_be_renamed=group.is_open,
        listed=[stat.name for stat in group.stats],
        points="value" if group.is_list and group.has_ratings else "",
        under="under" if parents else "",
        parents=[stat.name for stat in parents.stats] if parents else (),
        has_other_parents=bool(parents and parents.is_open),
        measures=_measures(group),
    )


def _measures(group: Group) -> list[Measure]:
    """Return how a requirement is read: a label, then a skill's bare number as its value, then a score."""
    labels = {label: value for value, label in group.label_by_value.items()}
    by_label = Measure(_value, lambda text: labels.get(find_name(text, labels) or ""), group.write_rating)
    by_score = Measure(_score, partial(read_number, group.show), partial(write_number, group.show))
    return [by_label, Measure(_value), by_score] if group.under else [by_label, by_score]


def _value(sheet: Sheet, game: Game, item: Any) -> int:
    return int(item["value"])


def _score(sheet: Sheet, game: Game, item: Any) -> int:
    stat = sheet.values(game).find_stat(item["name"])
    return sheet.values(game).score(stat) if stat else 0


def _number(name: str, sheet: Sheet, game: Game, item: None) -> int:
    values = sheet.values(game)
    return values.derived(game.derived[name]) if name in game.derived else values.points.get(name, 0)
