"""A game of the table's own, which is its campaign's house rules."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from hashlib import sha256
from itertools import accumulate
from typing import Self, cast

from pydantic import Field
from pydantic_core import PydanticSerializationError, to_json

from rules.engine import limits
from rules.engine.house_rules import BaseHouseRules, HouseRule
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import Malformed, Refusal
from rules.engine.renames import name_after
from rules.games.custom.caching import cached_by_game
from rules.games.custom.checking.dependencies import check_links, find_dependencies
from rules.games.custom.checking.more_mistakes import Failure, Pass, all_mistakes
from rules.games.custom.checking.name_checks import check_names
from rules.games.custom.checking.work import check_size, check_work
from rules.games.custom.constructs import IN_FORMULAS, KINDS
from rules.games.custom.constructs.base import Construct
from rules.games.custom.definition import Renaming
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.renaming import rename_in_definition
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.cross_references import cross_references
from rules.games.custom.wording.house_rules import as_house_rules
from rules.games.custom.wording.meanings import Meanings, describe_parts
from rules.games.custom.wording.story import Version, changed_licence, describe_differences
from rules.games.custom.wording.words import PlayerWords, WrittenWords
from rules.games.custom.wording.xp_tables import XpTable, find_xp_tables

MAX_CHARACTERS = 1_000_000
MAX_LINES_OF_A_CHANGE = 40
# What a shared sheet takes from its game, unless it has its own.
INHERITED_KEYS = {"gm_title", "accent", "credit", "licence"}


class Game(Rulebook, BaseHouseRules):
    """A definition that has been checked. It never changes, so requests share it."""

    # The definition as it was written. The other fields spell each name as it is defined.
    json_text: str = Field(default="", exclude=True)

    @classmethod
    def read(cls, data: object, subject: str = "The game can't be used", *, stored: bool = False) -> Self:
        """Return the game, or raise GameRefused. Each version is checked and parsed once."""
        # Every page reads its campaign's game, and pydantic writes JSON several times as fast.
        text = to_json(data).decode() if stored else _as_text(data, subject)
        if isinstance(game := _read(text), list):
            raise GameRefused(game, subject)
        return cast(Self, game)

    def __eq__(self, other: object) -> bool:
        """Compare the definitions as they are written, since their order is part of a game."""
        return isinstance(other, Game) and self.json_text == other.json_text

    def __hash__(self) -> int:
        return hash(self.json_text)

    @cached_property
    def digest(self) -> str:
        return sha256(self.json_text.encode()).hexdigest()

    @cached_property
    def meanings(self) -> Meanings:
        """Each part in a player's words."""
        return describe_parts(PlayerWords(self))

    @cached_property
    def written_meanings(self) -> Meanings:
        """Each part with its formulas as they are written."""
        return describe_parts(WrittenWords(self))

    @cached_property
    def cross_references(self) -> dict[Construct, str]:
        return cross_references(self)

    @cached_property
    def xp_tables(self) -> list[XpTable]:
        return find_xp_tables(self)

    def to_json(self) -> Json:
        """Return the definition as it was written, without the defaults that it left out."""
        written: Json = json.loads(self.json_text)
        return written

    def describe(self) -> Sequence[HouseRule]:
        return list(as_house_rules(self.written_meanings, self.meanings))

    @property
    def shared_kinds(self) -> Sequence[str]:
        return list(self.shared)

    def for_sheet(self, shared_as: str) -> Self:
        if not shared_as:
            return self
        name = find_name(shared_as, self.shared)
        return cast(Self, self.shared_games[name]) if name else self.read({"title": shared_as})

    def is_another_game(self, other: Self) -> bool:
        """Return whether this game lacks most of the other's balances, groups, numbers and fixed stats."""
        renames, groups = self.renames_since(None), other.groups.values()
        parts = [*other.points.values(), *groups, *other.derived.values()]
        names = [(part.kind, part.name) for part in parts]
        names += [(each.member_kind, stat.name) for each in groups if not each.is_list for stat in each.stats]
        shared = sum(self.find(name_after(renames, kind, name)) is not None for kind, name in names)
        return 2 * shared < len(names)

    def describe_change_from(self, old: Self, *, for_gm: bool = False) -> list[str]:
        lines = list(self.story_since(old, for_gm=for_gm))
        if more := lines[MAX_LINES_OF_A_CHANGE:]:
            return [*lines[:MAX_LINES_OF_A_CHANGE], f"And {len(more)} more, which the rules page shows."]
        if not lines and self != old:
            return ["The game was rearranged, and plays as it did."]
        return lines

    def story_since(self, old: Self, *, for_gm: bool) -> Iterator[str]:
        """Yield a line for each rename and each changed rule, those of the shared sheets too."""
        renames = self.renames_since(old)
        yield from (f"The {each.kind} {each.old} is now called {each.new}." for each in renames)
        old = cast(Self, old.after(renames)) if renames else old
        before, after = (
            Version(each.meanings, each.written_meanings, each.xp_tables) for each in (old, self)
        )
        yield from describe_differences(before, after, for_gm=for_gm)
        for name in (name for name in self.shared_games if name in old.shared_games):
            was, now = (cast(Game, each.shared_games[name]) for each in (old, self))
            # A licence that the sheet takes from the game has been told of already.
            is_inherited = (was.licence, now.licence) == (old.licence, self.licence)
            told = set(changed_licence(old.meanings, self.meanings)) if is_inherited else set()
            story = now.story_since(was, for_gm=for_gm)
            yield from (f"{name} › {line}" for line in story if line not in told)

    def list_lengths(self) -> dict[str, int]:
        """Return no lengths, since `read` checks a definition against limits of its own."""
        return {}

    @property
    def all_renames(self) -> Sequence[Renaming]:
        return self.renamed

    def renames_since(self, old: "Game | None") -> Sequence[Renaming]:
        return self._lasting_renames if old is None else self.renamed[len(old.renamed) :]

    def lineage(self, count: int) -> str | None:
        """Return a digest of the first `count` renames, or None if there are none."""
        return (self._lineages[count] or None) if count < len(self._lineages) else "unknown"

    @cached_property
    def _lineages(self) -> list[str]:
        def chained(digest: str, rename: Renaming) -> str:
            return sha256(f"{digest}{rename.model_dump_json()}".encode()).hexdigest()[:12]

        return list(accumulate(self.renamed, chained, initial=""))

    def renames_to_follow(self, followed: int, lineage: str | None) -> Sequence[Renaming]:
        """Return the renames that a sheet has yet to follow. `lineage` shows if it is another campaign's."""
        return self.renamed[followed:] if lineage == self.lineage(followed) else self._lasting_renames

    def after(self, renames: Sequence[Renaming]) -> "Game":
        """Return this game with only these names changed, or itself if that gives a name twice."""
        with suppress(Refusal):
            renamed = reduce(rename_in_definition, renames, self.to_json())
            return Game.read(renamed | {"renamed": [each.to_json() for each in (*self.renamed, *renames)]})
        return self

    @cached_property
    def _lasting_renames(self) -> list[Renaming]:
        """The renames whose old name hasn't been given to something else.

        If the new name has, the rename leads straight to the present one.
        """
        return [
            each.replace(new=name_after(self.renamed[number:], each.kind, each.new))
            if self._has(each.kind, each.new) and not self._has(each.kind, each.old)
            else each
            for number, each in enumerate(self.renamed, 1)
            if not self._has(each.kind, each.old) or find_name(each.old, [each.new])
        ]

    def _has(self, kind: str, name: str) -> bool:
        """Return whether something has this name among those that this kind shares."""
        if kind in IN_FORMULAS:
            return self.find(name) is not None
        return find_name(name, KINDS[kind].parts_in(dict(self))) is not None


def _as_text(data: object, subject: str) -> str:
    """Return a definition as JSON, or raise GameRefused if it can't be written so."""
    try:
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, default=str)
        text.encode()
        # The two writers spell some fractions differently, and equal games must have equal texts.
        return to_json(json.loads(text)).decode()
    except UnicodeEncodeError:
        raise GameRefused([Mistake((), "It has a character that can't be shown.")], subject) from None
    except (RecursionError, ValueError, PydanticSerializationError):
        mistake = Mistake((), "It is nested too deeply, or has a number with too many digits.")
        raise GameRefused([mistake], subject) from None


@cached_by_game(len)
def _read(text: str) -> Game | list[Mistake]:
    try:
        limits.require_at_most(MAX_CHARACTERS, len(text), "The game", "characters as JSON")
        data = json.loads(text)
        limits.check_depth(data)
    except limits.TooLarge as too_large:
        return [Mistake((), str(too_large))]
    checked = _check(data)
    return checked if isinstance(checked, Game) else all_mistakes(data, len(text), checked, _check)


def _check(data: object) -> Game | Failure:
    """Return the game, or else the first pass that it fails."""
    running = Pass.SHAPE
    try:
        game = super(Game, Game).read(data, "")
        check_size(game)
        running = Pass.NAMES
        game, shared_games, shared_mistakes = _with_shared_read(game)
        json_text = game.model_dump_json(by_alias=True, exclude_unset=True, exclude_none=True)
        game = check_names(game, json.loads(json_text))
        running = Pass.WORK
        check_links(game)
        check_work(game)
        game = game.replace(json_text=json_text, dependencies=find_dependencies(game))
    except Malformed as malformed:
        return running, list(map(Mistake.from_problem, malformed.problems))
    except GameRefused as refused:
        return running, refused.mistakes
    return (Pass.SHARED, shared_mistakes) if shared_mistakes else game.replace(shared_games=shared_games)


def _with_shared_read(game: Game) -> tuple[Game, dict[str, Game], list[Mistake]]:
    """Return the game with its shared sheets as they are stored, those sheets' games, and their mistakes."""
    games, shared, mistakes = {}, dict(game.shared), []
    for name, part in game.shared.items():
        try:
            inherited = {key: getattr(game, key) for key in INHERITED_KEYS & game.model_fields_set}
            games[name] = Game.read({**inherited, "title": name, **part.definition})
            own = {key: value for key, value in games[name].to_json().items() if key in part.definition}
            shared[name] = part.replace(definition=own)
        except GameRefused as refused:
            mistakes += [Mistake((part.section, name, *path), message) for path, message in refused.mistakes]
    return game.replace(shared=shared) if shared else game, games, mistakes
