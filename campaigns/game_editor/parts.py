"""Finding, replacing and renaming one part of a game's definition, such as a group. No row is touched."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import accumulate
from typing import Any

from campaigns.game_editor.duplicates import (
    Holder,
    holders_by_name,
    holders_of,
    is_duplicate,
    with_holders_renamed,
)
from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Json
from rules.engine.names import find_name, normalize_name, without
from rules.engine.refusals import Refusal
from rules.engine.renames import Renames, name_after
from rules.engine.words import join_words
from rules.games.custom.constructs import IN_FORMULAS, KINDS, rival_kinds
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.keys import formula_text, why_reserved
from rules.games.custom.constructs.roll import Roll, parts_and_asks
from rules.games.custom.constructs.section import Section
from rules.games.custom.definition import Renaming
from rules.games.custom.renaming import rename_in_definition, rename_in_formula
from rules.games.custom.wording.meanings import first_few

# The kind of renaming that gives a new formula to a numbered part, such as a check.
NEW_FORMULA = "check"
# The kind that gives a new title to a section. No definition records either.
NEW_TITLE = "section"
NAME_IN_USE = "The game has something called {} already. {}"
ANOTHER_NAME = "Choose another name."


@dataclass(frozen=True)
class PartEdit:
    construct: type[Construct]
    # The part's name as the form found it, or "" for a new part.
    was: str
    name: str
    # Its members, such as a group's stats, have the names that they had.
    part: Any
    # The new name of each member that is renamed.
    renamed_members: Mapping[str, str] = field(default_factory=dict)
    # If its form also changes other parts: the whole game as the form found it, with those changes.
    elsewhere: Json | None = None


class NameRefused(Refusal):
    """A name that a part, or one of its members, can't be given."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def address_kind(construct: type[Construct]) -> str:
    """Return the kind of renaming that changes a part's address, or "" if the address is a formula."""
    return NEW_TITLE if construct is Section else construct.kind


def address_after(kind: str, address: str, rename: BaseRenaming) -> str:
    """Return a part's name after the rename. With no kind, it is the formula that the part is known by."""
    if kind:
        return name_after([rename], kind, address)
    is_replaced = rename.kind == NEW_FORMULA and rename.old == address
    return rename.new if is_replaced else rename_in_formula(address, rename)


def formula_of(construct: type[Construct], part: Json) -> str:
    """Return the formula that a numbered part is known by."""
    return formula_text(part[construct.known_by])


def addresses_in(definition: Json, construct: type[Construct]) -> dict[str, str]:
    """Return what each part's URL calls it. A numbered part goes by its formula, as its place can shift."""
    parts = construct.parts_in(definition)
    formulas = {name: formula_of(construct, part) for name, part in parts.items() if construct.known_by}
    counts = Counter(formulas.values())
    return {name: name for name in parts} | {
        name: each for name, each in formulas.items() if each and counts[each] == 1
    }


def part_at(
    definition: Json, construct: type[Construct], address: str, renames: Iterable[BaseRenaming]
) -> str:
    """Return the name of the part that has this address, or had it before some renames. Else return ""."""
    addresses = addresses_in(definition, construct)
    names = {name: name for name in addresses} | {each: name for name, each in addresses.items()}
    return names.get(first_known(address_kind(construct), address, names, renames), "")


def first_known(kind: str, name: str, known: Container[str], renames: Iterable[BaseRenaming]) -> str:
    """Follow a name through the renames until it is a known one. Return it unchanged if it never is."""
    if not name or name in known:
        return name
    later = accumulate(renames, partial(address_after, kind), initial=name)
    return next((each for each in later if each in known), name)


def names_of_kind(definition: Json, *kinds: str) -> list[str]:
    return [
        defined
        for kind in kinds
        for name, part in KINDS[kind].parts_in(definition).items()
        for its_kind, defined, _ in KINDS[kind].names_defined(name, part)
        if its_kind == kind
    ]


def refuse_used_name(definition: Json, kind: str, name: str, cure: str = ANOTHER_NAME) -> None:
    if known := find_name(name, names_of_kind(definition, *rival_kinds(kind))):
        raise NameRefused(name, NAME_IN_USE.format(known, cure))


def pending_renames(definition: Json, in_play: Json) -> list[Renaming]:
    return [Renaming(**each) for each in definition.get("renamed", [])[len(in_play.get("renamed", [])) :]]


def with_pending_renames(definition: Json, in_play: Json) -> Json:
    """Return the game in play with the names that the game draft has given its parts."""
    return reduce(rename_in_definition, pending_renames(definition, in_play), in_play)


def without_reverted_renames(definition: Json, in_play: Json) -> Json:
    """Forget each pending rename whose thing has its old name again, as after an edit of the text."""
    pending, kept, unused = pending_renames(definition, in_play), [], set()
    for index, each in enumerate(pending):
        names = names_of_kind(definition, each.kind)
        last_name = name_after(pending[index:], each.kind, each.old)
        if (each.kind, each.old) in unused or (
            find_name(each.old, names) and not find_name(last_name, names)
        ):
            unused.add((each.kind, each.new))
        else:
            kept.append(each.to_json())
    renamed = [*in_play.get("renamed", ()), *kept]
    return definition | {"renamed": renamed} if renamed else without(definition, "renamed")


def apply_edit(definition: Json, in_play: Json, edit: PartEdit) -> Json:
    """Return the game draft's definition after the edit, or raise Refusal. `in_play` is the campaign's."""
    construct = edit.construct
    if construct.kind and not edit.was:
        refuse_used_name(definition, construct.kind, edit.name)
    parts = construct.parts_in(definition)
    had = construct.members_of(parts.get(edit.was, {}))
    definition = construct.with_parts(definition, parts | {edit.was or edit.name: edit.part})
    for kinds, holder, new in _new_names(edit):
        definition = _rename(definition, with_pending_renames(definition, in_play), kinds, holder, new)
    _refuse_used_members(definition, edit, had)
    return definition


def _refuse_used_members(definition: Json, edit: PartEdit, had: Container[str]) -> None:
    """Refuse the edit if a member that it adds has the name of something else."""
    construct = edit.construct
    if added := [name for name in construct.members_of(edit.part) if name not in had]:
        holders = holders_by_name(definition, construct.member_kind)
        if used := [name for name in added if holders[normalize_name(name)][1:]]:
            cure = "Choose other names." if used[1:] else ANOTHER_NAME
            raise NameRefused(used[0], NAME_IN_USE.format(join_words(first_few(used)), cure))


def renames_in(definition: Json, in_play: Json, edit: PartEdit) -> Renames:
    """Return the renames that `apply_edit` makes throughout this definition."""
    construct = edit.construct
    if construct.known_by and edit.was:
        old = formula_of(construct, construct.parts_in(definition)[edit.was])
        new = formula_of(construct, edit.part)
        return (
            [BaseRenaming(kind=address_kind(construct) or NEW_FORMULA, old=old, new=new)]
            if old != new
            else []
        )
    return [
        Renaming(kind=kind, old=holder.name, new=new)
        for kinds, holder, new in _new_names(edit)
        if not is_duplicate(definition, with_pending_renames(definition, in_play), holder)
        for kind in kinds
    ]


def _new_names(edit: PartEdit) -> Iterator[tuple[list[str], Holder, str]]:
    """Yield the kinds, holder and new name of each renamed thing. A group that is one stat is two kinds."""
    for old, new in edit.renamed_members.items():
        yield [edit.construct.member_kind], Holder(edit.construct, edit.was, old), new
    kinds = [kind for kind, _, within in edit.construct.names_defined(edit.was, edit.part) if not within]
    if kinds and edit.was not in ("", edit.name):
        yield kinds, Holder(edit.construct, edit.was), edit.name


def _rename(definition: Json, in_play: Json, kinds: list[str], holder: Holder, new: str) -> Json:
    """Rename it everywhere. If it is in play, note that in `renamed`, so that the sheets follow.

    A duplicate is renamed only where it is listed, since formulas and sheets mean the original.
    """
    old, is_alone = holder.name, is_duplicate(definition, in_play, holder)
    renames = [Renaming(kind=kind, old=old, new=new) for kind in kinds]
    noted = [each.to_json() for each in renames if find_name(old, names_of_kind(in_play, each.kind))]
    if kinds[0] in IN_FORMULAS and (reason := why_reserved(new)):
        raise NameRefused(new, reason)
    if kinds[0] in IN_FORMULAS:
        _refuse_name_in_a_roll(definition, new)
    if not find_name(new, [old]):
        refuse_used_name(definition, kinds[0], new)
        if noted:
            refuse_used_name(in_play, kinds[0], new, "Save the draft that removes it, and then rename this.")
    if is_alone:
        return with_holders_renamed(definition, [holder], [new])
    definition = _renamed_without_duplicates(definition, holder, renames)
    return definition | {"renamed": [*definition.get("renamed", ()), *noted]} if noted else definition


def _renamed_without_duplicates(definition: Json, original: Holder, renames: Renames) -> Json:
    """Apply the original's renames, with any duplicates set aside so that they keep their name."""
    kind = original.construct.kind
    duplicates = [each for each in holders_of(definition, kind, original.name) if each != original]
    spare_names = [f"\0{n}" for n in range(len(duplicates))]
    definition = with_holders_renamed(definition, duplicates[::-1], spare_names[::-1])
    definition = reduce(rename_in_definition, renames, definition)
    for duplicate, spare_name in zip(duplicates, spare_names, strict=True):
        definition = with_holders_renamed(
            definition, holders_of(definition, kind, spare_name), [duplicate.name]
        )
    return definition


def _refuse_name_in_a_roll(definition: Json, name: str) -> None:
    """Refuse the name of a roll's ask or part, which its formulas couldn't tell from the renamed thing."""
    for roll, part in Roll.parts_in(definition).items():
        if known := find_name(name, parts_and_asks(part)):
            raise NameRefused(name, f"The roll {roll} has something called {known}. Choose another name.")
