"""How a game's characters take a class and gain its levels, written with the format's ordinary keys."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from campaigns.game_editor.class_tables.adding import with_new_part
from campaigns.game_editor.class_tables.cells import read_numbers
from campaigns.game_editor.class_tables.grid import MAX_LEVELS, GridColumn
from campaigns.game_editor.parts import names_of_kind
from rules.engine.formulas.parsing import as_reference
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.games.custom.constructs import KINDS
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.effects import CHOICE
from rules.games.custom.constructs.group import GROUP, Group
from rules.games.custom.constructs.rule import STAT

CLASSES, LEVEL, XP = "Classes", "Level", "XP"
FIRST_CLASS, CLASS_LEVELS, STAGE = "First class", "Class levels", "Class"
LEVELS_AWARDED, AWARD = "Levels awarded", "A level"
THRESHOLD = re.compile(r"\(\[?([^()\[\]]+?)\]? >= ([0-9]{1,7})\)")


def class_group_in(definition: Json) -> str:
    """Return the list whose sum is a derived number, as Level is, or else one that is called Classes."""
    lists = [
        name
        for name, group in Group.parts_in(definition).items()
        if group.get("list") and not Group.is_written_as_single(group)
    ]
    formulas = list(Derived.parts_in(definition).values())
    named = find_name(CLASSES, lists) or find_name("Class", lists)
    return named or next((name for name in lists if f"SUM({as_reference(name)})" in formulas), "")


def own_level_in(definition: Json) -> str:
    """Return the game's name for a character's level, or "" if it has none."""
    return find_name(LEVEL, names_of_kind(definition, STAT, Derived.kind)) or ""


def with_classes(definition: Json, *, by_xp: bool, allows_several: bool) -> Json:
    """Return the game with a group for classes, a first one at creation, and a way to gain levels.

    Where the game has a Level already, its classes follow that.
    """
    has_level = bool(own_level_in(definition))
    classes: Json = {"list": True, "names": []} | ({"max": 1} if has_level else {})
    game = _with_part(definition, GROUP, CLASSES, classes | ({} if allows_several else {"max_count": 1}))
    game = _with_part(game, CHOICE, FIRST_CLASS, {"count": 1, "from": [CLASSES]})
    stages = game.get("creation", [])
    if not find_name(STAGE, [each.get("title", "") for each in stages]):
        game = game | {"creation": [{"title": STAGE, "choices": [FIRST_CLASS]}, *stages]}
    if has_level:
        return game
    game = _with_part(game, Derived.kind, LEVEL, f"SUM({CLASSES})")
    levels = {"from": {CLASSES: f"{LEVEL} > 0"}, "each": MAX_LEVELS}
    if not by_xp:
        game = _with_part(game, GROUP, LEVELS_AWARDED, {})
        game = _with_part(game, Award.kind, AWARD, {"gives": {LEVELS_AWARDED: 1}})
        return _with_part(game, CHOICE, CLASS_LEVELS, {"count": as_reference(LEVELS_AWARDED)} | levels)
    if not find_name(XP, Balance.parts_in(game)):
        game = _with_part(game, Balance.kind, XP, {"next": f"CHOOSE({LEVEL}{_amounts([])}"})
    return _with_part(game, CHOICE, CLASS_LEVELS, levels)


def _with_part(definition: Json, kind: str, name: str, part: object) -> Json:
    return with_new_part(definition, kind, name, part, "Classes need that name, so rename it first.")


@dataclass(frozen=True)
class XpTable:
    """The choice that gives levels of a class for a balance, and what each level from the second takes."""

    choice: str = CLASS_LEVELS
    balance: str = XP
    thresholds: tuple[int, ...] = ()

    @classmethod
    def of(cls, definition: Json, group: str) -> Self | None:
        for name, choice in KINDS[CHOICE].parts_in(definition).items():
            terms = THRESHOLD.findall(str(choice.get("count"))) if group in choice.get("from", ()) else []
            if terms and terms[0][0] in Balance.parts_in(definition):
                table = cls(name, terms[0][0], tuple(int(least) for _, least in terms))
                if table.count_formula(table.thresholds) == choice["count"]:
                    return table
        return None

    def with_column(self, column: GridColumn) -> tuple[int, ...]:
        """Return the thresholds with a grid's XP in their place. Those past a full column's end stay."""
        levels = len(column.cells)
        filled = max((n for n, each in enumerate(read_numbers(column.cells)[0], 1) if each), default=0)
        later = self.thresholds[levels - 1 :] if filled == levels or levels == 1 else ()
        return (*column.totals[1:filled], *later)

    def count_formula(self, thresholds: Sequence[int]) -> str:
        """Return the formula for how many of these thresholds the balance has reached."""
        return " + ".join(f"({as_reference(self.balance)} >= {each})" for each in thresholds)

    def written(self, definition: Json, thresholds: Sequence[int]) -> Json:
        """Return the game with other thresholds. The balance's `next` follows, if it had the old ones."""
        choices, balances = KINDS[CHOICE].parts_in(definition), Balance.parts_in(definition)
        choices[self.choice] = choices[self.choice] | {"count": self.count_formula(thresholds)}
        shown = str(balances.get(self.balance, {}).get("next"))
        if shown.endswith(old := _amounts(self.thresholds)) and "," not in shown.removesuffix(old):
            new = shown.removesuffix(old) + _amounts(thresholds)
            balances[self.balance] = balances[self.balance] | {"next": new}
        return Balance.with_parts(KINDS[CHOICE].with_parts(definition, choices), balances)


def _amounts(thresholds: Sequence[int]) -> str:
    """Return the end of a balance's `next`, which follows the level that it goes by."""
    return f"{''.join(f', {each}' for each in thresholds)}, 0)"
