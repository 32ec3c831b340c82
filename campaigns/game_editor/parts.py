"""Finding, replacing and renaming one part of a game's definition, such as a group. No row is touched."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import Refusal
from rules.engine.renames import name_after
from rules.games.custom.definition import Renaming, formula_text
from rules.games.custom.renaming import IN_FORMULAS, SECTIONS, rename_in_definition
from rules.games.custom.rulebook import WORDS

ABOUT, WHOLE_GAME = "about", "The game"
ABOUT_KEYS = ("title", "gm_title", "credit", "accent")
KINDS = {section: kind for kind, section in SECTIONS.items()}
CHECK = "check"


class NameInUse(Refusal):
    def __init__(self, name: str, cure: str = "Choose another name.") -> None:
        super().__init__(f"The game has something called {name} already. {cure}")


@dataclass(frozen=True)
class PartEdit:
    section: str
    # The part's name as the form found it, or "" for a new part.
    was: str
    name: str
    # Its stats are under the names that they had.
    part: Any
    # The new name of each stat that is renamed.
    renamed_stats: Mapping[str, str] = field(default_factory=dict)


class Rename(NamedTuple):
    """A new name for something in a draft, or a new formula for a check."""

    kind: str
    old: str
    new: str

    def applied_to(self, definition: Json) -> Json:
        if self.kind == CHECK:
            return definition
        return rename_in_definition(definition, Renaming(**self._asdict()))

    def follow(self, kind: str, name: str) -> str:
        """Return the name that something of this kind, or the formula that a check, has after it."""
        if kind != CHECK:
            return self.new if self.kind == kind and find_name(name, [self.old]) else name
        if self.kind == CHECK:
            return self.new if name == self.old else name
        return formula_of(self.applied_to({"checks": [{"requires": name}]})["checks"][0])


def formula_of(check: Json) -> str:
    return formula_text(check["requires"])


def parts_in(definition: Json, section: str) -> Json:
    """Return a section's parts by name. A check's name is its place, and the game's own keys are one part."""
    if section == ABOUT:
        return {WHOLE_GAME: {key: definition[key] for key in ABOUT_KEYS if key in definition}}
    if section == "checks":
        return {f"Check {number}": each for number, each in enumerate(definition.get(section, ()), 1)}
    if section == "texts":
        return {name: {} for name in definition.get(section, ())}
    return dict(definition.get(section, {}))


def with_parts(definition: Json, section: str, parts: Json) -> Json:
    """Return the definition with a section replaced by what `parts_in` gives, after changes."""
    if section == ABOUT:
        return {
            **parts[WHOLE_GAME],
            **{key: each for key, each in definition.items() if key not in ABOUT_KEYS},
        }
    stored = {"checks": list(parts.values()), "texts": list(parts)}.get(section, parts)
    return {key: each for key, each in (definition | {section: stored}).items() if each or key != section}


def address_of(definition: Json, section: str, name: str) -> str:
    """Return what a part's URL calls it. For a check that is its formula, since its place can shift."""
    if section != "checks" or name not in (checks := parts_in(definition, section)):
        return name
    formula = formula_of(checks[name])
    return formula if formula and list(map(formula_of, checks.values())).count(formula) == 1 else name


def part_at(definition: Json, section: str, address: str, renames: Iterable[Rename]) -> str:
    """Return the name of the part that has this address, or had it before some renames. Else return ""."""
    names = {name: name for name in parts_in(definition, section)}
    names |= {address_of(definition, section, name): name for name in names}
    return names.get(first_known(KINDS.get(section, CHECK), address, names, renames), "")


def first_known(kind: str, name: str, known: Mapping[str, object], renames: Iterable[Rename]) -> str:
    """Follow a name through the renames until it is a known one. Return it unchanged if it never is."""
    if not name or name in known:
        return name
    later = accumulate(renames, lambda last, rename: rename.follow(kind, last), initial=name)
    return next((each for each in later if each in known), name)


def stats_of(group: Json) -> dict[str, Json]:
    """Return a group's listed stats, each as a table."""
    names = group.get("names", {})
    if isinstance(names, list):
        return {name: {} for name in names}
    return {name: {"under": own} if isinstance(own, str) else deepcopy(own) for name, own in names.items()}


def is_single(group: Json) -> bool:
    return "names" not in group and group.get("others", "no") == "no"


def names_of_kind(definition: Json, kind: str) -> Iterator[str]:
    if kind != "stat":
        yield from parts_in(definition, SECTIONS[kind])
        return
    for name, group in parts_in(definition, "groups").items():
        yield from [name] if is_single(group) else stats_of(group)


def _rivals(definition: Json, kind: str) -> list[str]:
    """Return the names that something of this kind can't share."""
    kinds = IN_FORMULAS if kind in IN_FORMULAS else [kind]
    return [name for each in kinds for name in names_of_kind(definition, each)]


def pending_renames(definition: Json, in_play: Json) -> list[Renaming]:
    return [Renaming(**each) for each in definition.get("renamed", [])[len(in_play.get("renamed", [])) :]]


def without_reverted_renames(definition: Json, in_play: Json) -> Json:
    """Forget each pending rename whose thing has its old name again, as after an edit of the text."""
    pending, kept, unused = pending_renames(definition, in_play), [], set()
    for index, each in enumerate(pending):
        names = list(names_of_kind(definition, each.kind))
        last_name = name_after(pending[index:], each.kind, each.old)
        if (each.kind, each.old) in unused or (
            find_name(each.old, names) and not find_name(last_name, names)
        ):
            unused.add((each.kind, each.new))
        else:
            kept.append(each.to_json())
    renamed = [*in_play.get("renamed", ()), *kept]
    return {
        key: each for key, each in (definition | {"renamed": renamed}).items() if each or key != "renamed"
    }


def apply_edit(definition: Json, in_play: Json, edit: PartEdit) -> Json:
    """Return the draft's definition after the edit, or raise Refusal. `in_play` is the campaign's."""
    kind, parts = KINDS.get(edit.section), parts_in(definition, edit.section)
    if kind and not edit.was and (known := find_name(edit.name, _rivals(definition, kind))):
        raise NameInUse(known)
    key = edit.was or (edit.name if kind else "")
    definition = with_parts(definition, edit.section, parts | {key: edit.part})
    for old, new in edit.renamed_stats.items():
        definition = _rename(definition, in_play, ["stat"], old, new)
    if kinds := _kinds_renamed(edit):
        definition = _rename(definition, in_play, kinds, edit.was, edit.name)
    return definition


def renames_in(definition: Json, edit: PartEdit) -> list[Rename]:
    """Return the renames that `apply_edit` makes in this definition."""
    if edit.section == "checks" and edit.was:
        old, new = formula_of(parts_in(definition, edit.section)[edit.was]), formula_of(edit.part)
        return [Rename(CHECK, old, new)] if old != new else []
    return [
        *(Rename("stat", old, new) for old, new in edit.renamed_stats.items()),
        *(Rename(kind, edit.was, edit.name) for kind in _kinds_renamed(edit)),
    ]


def _kinds_renamed(edit: PartEdit) -> list[str]:
    if not (kind := KINDS.get(edit.section)) or edit.was in ("", edit.name):
        return []
    return [kind, "stat"] if kind == "group" and is_single(edit.part) else [kind]


def _rename(definition: Json, in_play: Json, kinds: list[str], old: str, new: str) -> Json:
    """Rename it everywhere. If it is in play, note that in `renamed`, so that the sheets follow."""
    in_play = reduce(rename_in_definition, pending_renames(definition, in_play), in_play)
    renames = [Renaming(kind=kind, old=old, new=new) for kind in kinds]
    noted = [each.to_json() for each in renames if find_name(old, names_of_kind(in_play, each.kind))]
    if kinds[0] in IN_FORMULAS and find_name(new, WORDS):
        raise Refusal(f"{new} is a word of the formulas, so nothing can be called that.")
    if not find_name(new, [old]):
        if known := find_name(new, _rivals(definition, kinds[0])):
            raise NameInUse(known)
        if noted and (known := find_name(new, _rivals(in_play, kinds[0]))):
            raise NameInUse(known, "Save the draft that removes it, and then rename this.")
    definition = reduce(rename_in_definition, renames, definition)
    return definition | {"renamed": [*definition.get("renamed", ()), *noted]} if noted else definition
