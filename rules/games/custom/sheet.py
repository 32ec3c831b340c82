"""The sheet of a game of the table's own. The game says which balances and stats it has."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial, reduce
from typing import Annotated, Self

from pydantic import Field

from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Json, Model
from rules.engine.names import MAX_NAME, Name, Names, find_name, normalize_name
from rules.engine.numbers import LARGEST, Count, WholeNumber
from rules.engine.refusals import Malformed, Refusal
from rules.engine.renames import keys_after, name_after
from rules.engine.sheet import BaseSheet, Transient
from rules.engine.words import pluralize
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.group import MAX_GROUPS, MAX_STATS, Stat
from rules.games.custom.constructs.keys import ByName
from rules.games.custom.game import Game
from rules.games.custom.stored_sheet import Added
from rules.games.custom.unknown_names import unknown_names
from rules.games.custom.used import Used
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.refusals import why_broken

# Awards can take a stat past the limit on what is typed.
Value = Annotated[int, WholeNumber(-(LARGEST**3))]
ChoicePicks = tuple[Name | None, ...]


class EntryStart(Model):
    """How the sheet stood before the entry's first player's step. The entry must leave it no worse."""

    # The indexes of the checks that held.
    checks_held: tuple[int, ...]
    excess_picks: dict[str, int]


class Sheet(BaseSheet[Game]):
    DERIVED = ("derived", "values", "choices")
    # The largest game's names can each be in `stats`, in a choice's picks and in `ticks`.
    EXTRA_ITEMS = dict.fromkeys(("stats", "ticks"), MAX_STATS + MAX_GROUPS)
    EXTRA_CHARACTERS = 3 * (MAX_STATS + MAX_GROUPS) * (MAX_NAME + len('"":1000,'))

    points: Annotated[dict[str, Count], ByName] = {}
    sessions: Count = Field(default=0, title="Game sessions played")
    stats: Annotated[dict[str, Value], ByName] = {}
    added: Annotated[dict[str, Added], ByName] = Field(default={}, title="Added stats")
    # For each choice, the names picked, in order. None stands for a pick made before Levelbook.
    picks: Annotated[dict[str, ChoicePicks], ByName] = Field(default={}, title="Picks in choices")
    ticks: Names = ()
    creating: Annotated[bool, Field(strict=True, title="Being made")] = False
    used: Used = Field(default=Used(), title="Uses of limited rules")
    entry_start: Transient[EntryStart | None] = None

    @classmethod
    def for_new_character(cls, house: Game) -> Self:
        return cls(creating=bool(house.creation))

    @property
    def is_creating(self) -> bool:
        return self.creating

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
        values = SheetValues(
            game,
            self.points,
            self.sessions,
            self.stats,
            self.added,
            self.picks,
            self.ticks,
            self.creating,
            self.used.stages or (),
        )
        self._values_by_game[id(game)] = values
        return self

    def derived(self, house: Game) -> Json:
        values = self.values(house)
        derived = {name: values.derived(each) for name, each in house.derived.items()}
        return {"derived": derived, "values": dict(values.all_values), "choices": dict(values.choice_counts)}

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
        stats = _stored_stats(sheet.stats, house)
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
        picks = _respelled_picks(sheet.picks, house, stats)
        ticks = tuple(filter(None, (_spelling(name, house, stats) for name in sheet.ticks)))
        keys = {
            "points": points,
            "stats": stats,
            "added": added,
            "picks": picks,
            "ticks": ticks,
            "used": used,
        }
        is_fitted = all(getattr(self, key) == value for key, value in keys.items())
        return (self if is_fitted else sheet.replace(**keys)).known_to_fit(house)

    def after(self, rename: BaseRenaming) -> Self:
        """Return the sheet with one name changed, or unchanged if something else has the new name."""
        if self.blocks(rename):
            return self
        points = keys_after([rename], "balance", self.points)
        picks = keys_after([rename], "choice", self.picks)
        sheet = self.replace(points=points, picks=picks, used=self.used.after(rename))
        if rename.kind not in ("group", "stat"):
            return sheet
        group, stat = (partial(name_after, [rename], kind) for kind in ("group", "stat"))
        added = {
            name: place.replace(group=group(place.group), under=place.under and stat(place.under))
            for name, place in self.added.items()
        }
        return sheet.replace(
            stats=keys_after([rename], "stat", self.stats),
            added=keys_after([rename], "stat", added),
            picks={choice: tuple(each and stat(each) for each in names) for choice, names in picks.items()},
            ticks=tuple(dict.fromkeys(map(stat, self.ticks))),
        )

    def blocks(self, rename: BaseRenaming) -> bool:
        """Return whether something else on the sheet has the new name."""
        by_kind: dict[str, Iterable[str]] = {"balance": self.points, "stat": self.stats, "choice": self.picks}
        names = by_kind.get(rename.kind, ())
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
        return sheet.fitted_to(house).replace(entry_start=self.entry_start)

    def require_known_names(self, game: Game, *, already: "Sheet") -> None:
        """Raise Malformed for each name that the game lacks, unless the sheet `already` had it too."""
        if problems := list(unknown_names(self.values(game), already.values(game), self.ticks)):
            raise Malformed("The sheet isn't well-formed", problems)

    def before_player_step(self, game: Game) -> Self:
        """Return the fitted sheet. If this is the entry's first player's step, it remembers how it stands."""
        sheet, values = self.fitted_to(game), self.values(game)
        if self.entry_start or not (game.checks or game.choices):
            return sheet
        start = EntryStart.model_construct(checks_held=values.checks_held, excess_picks=values.excess_picks)
        return sheet.model_copy(update={"entry_start": start})

    def without_transient_state(self) -> Self:
        # Unlike `replace`, this keeps what has been worked out, which doesn't depend on `entry_start`.
        return self if self.entry_start is None else self.model_copy(update={"entry_start": None})

    def finish_entry(self, house: Game) -> Self:
        if self.entry_start is None:
            return self
        values = self.values(house)
        for check in (house.checks[index] for index in self.entry_start.checks_held):
            if not values.work_out(check.requires):
                raise Refusal(why_broken(house, check))
        for name, excess in values.excess_picks.items():
            if (more := excess - self.entry_start.excess_picks.get(name, 0)) > 0:
                lost = pluralize(more, "pick")
                raise Refusal(f"That takes away {lost} of {name} that you have used. Give {more} back too.")
        return self.without_transient_state()


def _stored_stats(held: dict[str, int], game: Game) -> dict[str, int]:
    """Return `stats` with each listed name as the game spells it, and with those that the game stores."""
    stats = _with_every_name(held, game.always_stored)
    if game.always_stored is game.stats:
        return stats
    spelled = {_spelling(name, game, stats) or name: own for name, own in stats.items()}
    return {name: own for name, own in spelled.items() if own or game.is_stored_at_zero(name)}


def _spelling(name: str, game: Game, stats: Mapping[str, int]) -> str | None:
    """Return a stat's name as the game or else the sheet spells it, or None if neither has it."""
    listed = game.stats.get(name) or game.find(name)
    return listed.name if isinstance(listed, Stat) else name if name in stats else find_name(name, stats)


def _respelled_picks(
    picks: Mapping[str, ChoicePicks], game: Game, stats: Mapping[str, int]
) -> dict[str, ChoicePicks]:
    return {
        (choice.name if (choice := game.find_choice(name)) else name): tuple(
            each and (_spelling(each, game, stats) or each) for each in names
        )
        for name, names in picks.items()
        if names
    }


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
