"""Checking each thing that a step adds against its library row: is it allowed, and must it wait?"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.catalog import Catalog, Item, Kind
from rules.engine.library.contents import Library, WriteInPolicy
from rules.engine.library.requirement_checks import Requirement, RequirementChecks, Status
from rules.engine.library.rows import Availability, RowValues
from rules.engine.spelling import find_match, match_key
from rules.engine.step import AnySheet, AnyStep
from rules.engine.words import join_words, pluralize

MAX_POINTS_LISTED = 5


@dataclass(frozen=True)
class Finding:
    item: Item
    kind: Kind
    # None if the library has no row for it that this reader may see.
    row: RowValues | None = None
    requirements: Sequence[Requirement] = ()
    # Why a player can't take it, apart from its requirements.
    objection: str = ""
    # Whether the pick waits for the GM, even if its step's gate wouldn't make it.
    waits: bool = False
    # Whether the step puts it under a different attribute than its row does.
    is_misfiled: bool = False

    @property
    def reasons(self) -> str:
        """Why a player can't take it, or "" if they can."""
        return " ".join(filter(None, [self.objection, *(each.missing for each in self.requirements)]))

    @property
    def refusal(self) -> str:
        """The thing's name followed by `reasons`, or "" if a player can take it."""
        reasons = self.reasons
        return f"{self.item.name}: {reasons}" if reasons else ""

    @property
    def shown_requirements(self) -> list[Requirement]:
        return [each for each in self.requirements if each.text]

    @property
    def is_write_in(self) -> bool:
        return self.row is None and not self.kind.is_listed(self.item.name)

    @property
    def is_open(self) -> bool:
        return self.row is not None and self.row.availability == Availability.OPEN

    @property
    def is_tables_own_skill(self) -> bool:
        """Whether this is a skill that the GM added to the library. It is gated like the game's own."""
        if self.row is None or not self.kind.under:
            return False
        # A row that only describes one of the game's skills doesn't let it go under any attribute.
        return bool(self.row.under) or not self.kind.is_listed(self.item.name)


def _items_named_by(step: AnyStep, catalog: Catalog) -> list[Item]:
    """Return the things that the step adds to a sheet, or raises if the sheet has them already."""
    return [item for field in step.name_fields if field.adds for item in field.items_in(step, catalog)]


def examine_step(checks: RequirementChecks, step: AnyStep) -> list[Finding]:
    """Return a finding for each new thing that the step adds, if the library can have rows of its kind."""
    catalog, during = checks.library.catalog, checks.during(step)
    return [
        examine(during, item)
        for item in _items_named_by(step, catalog)
        if (kind := catalog.library_kinds.get(item.kind))
        and not find_match(item.name, kind.names_on(checks.sheet, item.within))
    ]


def points_refusal(library: Library, step: AnyStep, sheet: AnySheet, house: object) -> str:
    """Return a refusal if the step raises an item to a point value that its row doesn't list, or ""."""
    for key in (item.key for item in _items_named_by(step, library.catalog)):
        row = library.find(key, with_secrets=False)
        if row and row.point_values and (after := step.try_on(sheet, house)):
            items = library.catalog.by_key[row.kind].items_on(after)
            if reasons := "".join(_wrong_points(item, row) for item in items if item.key == key):
                return f"{row.name}: {reasons}"
    return ""


def is_creation_only(kind: Kind, name: str, row: RowValues | None, house: object) -> bool:
    """Return whether the item's row, or a house rule, allows it only at character creation."""
    if row and row.availability == Availability.CREATION:
        return True
    return find_match(name, kind.creation_only(house)) is not None


def examine(checks: RequirementChecks, item: Item, *, at_creation: bool = False) -> Finding:
    """Return a Finding: whether the item is allowed on the sheet, and whether it waits for the GM."""
    library = checks.library
    kind, row = library.catalog.by_key[item.kind], library.find(item.key, with_secrets=checks.for_gm)
    is_new = at_creation or checks.sheet.is_creating
    is_too_late = not is_new and is_creation_only(kind, item.name, row, checks.house)
    objection = "Only a new character can have it." if is_too_late else ""
    if row is None:
        return Finding(item, kind, objection=objection) if objection else _examine_rowless(checks, item, kind)
    requirements = checks.of(row)
    is_misfiled = bool(row.under and item.under) and match_key(row.under) != match_key(item.under)
    waits = (
        row.availability in (Availability.ASK, Availability.SECRET)
        or is_misfiled
        or any(each.status is Status.CONDITION for each in requirements)
    )
    return Finding(item, kind, row, requirements, objection or _wrong_points(item, row), waits, is_misfiled)


def _examine_rowless(checks: RequirementChecks, item: Item, kind: Kind) -> Finding:
    # It may have a secret row, or a renamed row that once had this name. Either makes it wait.
    has_row = checks.library.find(checks.library.present_key(item.key), with_secrets=True) is not None
    if kind.is_listed(item.name):
        return Finding(item, kind, waits=has_row)
    policy = checks.library.write_in_policy(kind.key)
    # A blank name stands for one that is yet to be chosen.
    if policy is WriteInPolicy.NO and item.name:
        return Finding(item, kind, objection=f"This table takes only {kind.plural} from its library.")
    return Finding(item, kind, waits=has_row or policy is WriteInPolicy.ASK)


def _wrong_points(item: Item, row: RowValues) -> str:
    values = row.point_values
    if not values or item.points is None or item.points in values:
        return ""
    listed = join_words([*map(str, values[:-1]), pluralize(values[-1], "point")], "or")
    return (
        f"It comes in {f'{row.points} points' if values[MAX_POINTS_LISTED:] else listed}, not {item.points}."
    )
