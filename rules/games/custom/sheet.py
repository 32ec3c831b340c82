"""The sheet of a game of the table's own. The game says which balances and stats it has."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial, reduce
from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Json, Model
from rules.engine.names import find_name, normalize_name, without
from rules.engine.numbers import LARGEST, Count, WholeNumber
from rules.engine.refusals import InvalidValue, Malformed, Problem, Refusal
from rules.engine.renames import keys_after, name_after
from rules.engine.sheet import BaseSheet, Transient
from rules.engine.spelling import did_you_mean
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.keys import ByName
from rules.games.custom.game import Game
from rules.games.custom.typed_stats import place_new_stat
from rules.games.custom.values import Added, SheetValues

# Awards can take a stat past the limit on what is typed.
Value = Annotated[int, WholeNumber(-(LARGEST**3))]
T = TypeVar("T")

MOVES = ("raise", "lower")


def use_key(step: str, name: str) -> str:
    """Return the key for one type of step on a group, a stat or an option."""
    return f"{step} {normalize_name(name)}"


class RuleUses(Model):
    # What the limit's `per` came to at the rule's last use.
    per: Annotated[int, WholeNumber(-LARGEST, LARGEST)] = 0
    # By the `use_key` of each stat, or of the option.
    counts: dict[str, Count] = {}


class Used(Model):
    # How many of the game's `renamed` the sheet has followed. One written by hand has no count.
    renames: Count | None = None
    # Tells those from another campaign's renames: see `Game.lineage`.
    lineage: str | None = None
    # By the `use_key` of the rule's group or option.
    limits: dict[str, RuleUses] = {}
    # How many rolls stand, by the `use_key` of each stat or option.
    rolls: dict[str, Count] = {}

    def after(self, rename: BaseRenaming) -> "Used":
        steps = {"group": MOVES, "stat": MOVES, "option": ("choose",)}.get(rename.kind, ())
        new_keys = {use_key(step, rename.old): use_key(step, rename.new) for step in steps}

        def renamed(counts: dict[str, T]) -> dict[str, T]:
            """Return them with new keys, in place of any left by something that had the new name before."""
            moved = {new: counts[old] for old, new in new_keys.items() if old in counts}
            return without(counts, *new_keys) | moved if moved else counts

        limits = {key: uses.replace(counts=renamed(uses.counts)) for key, uses in self.limits.items()}
        return self.replace(limits=renamed(limits), rolls=renamed(self.rolls))


class Sheet(BaseSheet[Game]):
    DERIVED = ("derived",)

    points: Annotated[dict[str, Count], ByName] = {}
    sessions: Count = Field(default=0, title="Game sessions played")
    stats: Annotated[dict[str, Value], ByName] = {}
    added: Annotated[dict[str, Added], ByName] = Field(default={}, title="Added stats")
    used: Used = Field(default=Used(), title="Uses of limited rules")
    # The indexes of the checks that held before the entry's first raise, lower or choose.
    checks_held: Transient[tuple[int, ...] | None] = None

    def replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed, and without what was worked out for this one."""
        copy = super().replace(**changes)
        copy.__dict__.pop("_values_by_game", None)
        return copy

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)

    @cached_property
    def _values_by_game(self) -> dict[int, SheetValues]:
        """By each game's `id`, since two games can be equal without sharing their parts."""
        return {}

    def values(self, game: Game) -> SheetValues:
        sheet = self.fitted_to(game)
        return self._values_by_game[id(game)] if sheet is self else sheet.values(game)

    def known_to_fit(self, game: Game) -> Self:
        """Return this sheet, noting that it fits the game, so that `fitted_to` needn't look again."""
        values = SheetValues(game, self.points, self.sessions, self.stats, self.added)
        self._values_by_game[id(game)] = values
        return self

    def derived(self, house: Game) -> Json:
        return {"derived": {name: self.values(house).derived(each) for name, each in house.derived.items()}}

    def balances(self) -> dict[str, int]:
        return self.points

    def shows_balance(self, key: str) -> bool:
        return True

    def with_empty_balances(self) -> Self:
        return self.replace(points=dict.fromkeys(self.points, 0))

    def fitted_to(self, house: Game) -> Self:
        """Return the sheet with the game's present names, and with each new balance and stat at its start."""
        followed = self.used.renames
        if id(house) in self._values_by_game:
            return self
        renames = () if followed is None else house.renames_to_follow(followed, self.used.lineage)
        sheet = reduce(type(self).after, renames, self)
        stats = _with_every_name(sheet.stats, house.stats)
        added = {}
        for name, place in sheet.added.items():
            if isinstance(house.find(name), Stat):
                continue
            group = house.find_group(place.group)
            if name not in stats:
                name = find_name(name, stats) or name
                stats = stats | {name: stats.get(name, group.start if group else 0)}
            if group and group.is_list and not stats[name]:
                stats = {other: value for other, value in stats.items() if other != name}
            else:
                added[name] = _respelled(place, house, stats)
        points = _with_every_name(sheet.points, house.points)
        used = sheet.used.replace(renames=len(house.renamed), lineage=house.lineage(len(house.renamed)))
        if (points, stats, added, used) == (self.points, self.stats, self.added, self.used):
            return self.known_to_fit(house)
        return sheet.replace(points=points, stats=stats, added=added, used=used).known_to_fit(house)

    def after(self, rename: BaseRenaming) -> Self:
        """Return the sheet with one name changed, or unchanged if something else has the new name."""
        if self.blocks(rename):
            return self
        points = keys_after([rename], "balance", self.points)
        sheet = self.replace(points=points, used=self.used.after(rename))
        if rename.kind not in ("group", "stat"):
            return sheet
        group, stat = (partial(name_after, [rename], kind) for kind in ("group", "stat"))
        added = {
            name: place.replace(group=group(place.group), under=place.under and stat(place.under))
            for name, place in self.added.items()
        }
        return sheet.replace(
            stats=keys_after([rename], "stat", self.stats), added=keys_after([rename], "stat", added)
        )

    def blocks(self, rename: BaseRenaming) -> bool:
        """Return whether something else on the sheet has the new name."""
        names = {"balance": self.points, "stat": self.stats}.get(rename.kind, {})
        return find_name(rename.new, names) not in (None, find_name(rename.old, names))

    @classmethod
    def read_start(cls, data: object, house: Game) -> Self:
        """Return a starting sheet. One that was written by hand may only name what the game has now."""
        sheet = cls.from_json(data)
        if sheet.used.renames is None:
            sheet.require_known_names(house, already=cls())
        return sheet.fitted_to(house)

    def corrected(self, keys: Json, house: Game) -> Self:
        present = self.fitted_to(house)
        sheet = self.from_json(present.to_json() | keys)
        sheet.require_known_names(house, already=present)
        return sheet.fitted_to(house).replace(checks_held=self.checks_held)

    def require_known_names(self, game: Game, *, already: "Sheet") -> None:
        """Raise Malformed for each name that the game lacks, unless the sheet `already` had it too."""
        if problems := list(_unknown_names(self.fitted_to(game), already, game)):
            raise Malformed("The sheet isn't well-formed", problems)

    def with_checks_noted(self, game: Game) -> Self:
        """Return the sheet, remembering which checks hold if this is the entry's first use of a rule."""
        if self.checks_held is not None or not game.checks:
            return self
        return self.replace(checks_held=self.values(game).checks_held)

    def without_transient_state(self) -> Self:
        return self if self.checks_held is None else self.replace(checks_held=None)

    def finish_entry(self, house: Game) -> Self:
        for check in (house.checks[index] for index in self.checks_held or ()):
            if not self.values(house).work_out(check.requires):
                raise Refusal(check.refusal)
        return self.without_transient_state()


def _with_every_name(held: dict[str, int], listed: Mapping[str, Balance | Stat]) -> dict[str, int]:
    """Return the listed names in their own spelling and order, and then the others."""
    if held.keys() >= listed.keys():
        return held
    others = {normalize_name(name): (name, value) for name, value in held.items()}
    known = {name: others.pop(normalize_name(name), (name, each.start))[1] for name, each in listed.items()}
    return known | dict(others.values())


def _respelled(place: Added, game: Game, stats: Mapping[str, int]) -> Added:
    if place.group in game.groups and (place.under is None or place.under in stats):
        return place
    under = (find_name(place.under, stats) or place.under) if place.under else None
    return place.replace(group=find_name(place.group, game.groups) or place.group, under=under)


def _unknown_names(sheet: Sheet, already: Sheet, game: Game) -> Iterator[Problem]:
    values, before = sheet.values(game), already.values(game)
    for name in values.left_over_points:
        if name not in before.points:
            yield Problem(("points", name), _unknown("balance", name, game.points))
    for name in values.left_over:
        if name not in before.left_over and name not in sheet.added:
            yield Problem(("stats", name), _unknown("listed or added stat", name, game.stats))
    for name, place in sheet.added.items():
        if place != already.added.get(name):
            try:
                place_new_stat(values, name, place.group, place.under)
            except InvalidValue as error:
                yield Problem(("added", name), str(error))


def _unknown(noun: str, name: str, known: Mapping[str, object]) -> str:
    cure = did_you_mean(name, known)
    return f"is no {noun} of this game{f' ({cure})' if cure else ''}"
