"""Telling apart the things in a game draft that share a name by mistake, as when two GMs each add it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.model import Json
from rules.engine.names import normalize_name
from rules.games.custom.constructs import CONSTRUCTS, rival_kinds
from rules.games.custom.constructs.base import MEMBERS, Construct


class Holder(NamedTuple):
    """What has a name: a part, or one of its members."""

    construct: type[Construct]
    part: str
    member: str = ""

    @property
    def name(self) -> str:
        return self.member or self.part


def holders_by_name(definition: Json, kind: str) -> dict[str, list[Holder]]:
    """Return all that has each normalized name, among the kinds that can't share one with this kind."""
    holders, kinds = defaultdict[str, list[Holder]](list), rival_kinds(kind)
    for construct in (each for each in CONSTRUCTS if each.kind in kinds):
        for part, table in construct.parts_in(definition).items():
            for _, name, within in construct.names_defined(part, table):
                holder, known = Holder(construct, part, name if within else ""), holders[normalize_name(name)]
                if holder not in known:
                    known.append(holder)
    return holders


def holders_of(definition: Json, kind: str, name: str) -> list[Holder]:
    return holders_by_name(definition, kind).get(normalize_name(name), [])


def is_duplicate(definition: Json, in_play: Json, holder: Holder) -> bool:
    """Return whether formulas and sheets mean something else by its name: the one in play, or the first."""
    kind = holder.construct.kind
    holders = holders_of(definition, kind, holder.name)
    if holder not in holders or not holders[1:]:
        return False
    played = holders_of(in_play, kind, holder.name)
    return holder != next((each for each in holders if each in played), holders[0])


def with_holders_renamed(definition: Json, holders: Sequence[Holder], names: Sequence[str]) -> Json:
    """Return the definition with a new name for each holder. Whatever mentions the old name is left alone."""
    for holder, new in zip(holders, names, strict=True):
        parts = holder.construct.parts_in(definition)
        if holder.member:
            members = parts[holder.part][MEMBERS]
            renamed = [new if each == holder.member else each for each in members]
            listed = (
                dict(zip(renamed, members.values(), strict=True)) if isinstance(members, dict) else renamed
            )
            parts[holder.part] = parts[holder.part] | {MEMBERS: listed}
        else:
            parts = {new if name == holder.part else name: part for name, part in parts.items()}
        definition = holder.construct.with_parts(definition, parts)
    return definition
