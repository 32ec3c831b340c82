"""The GM's step that renames a thing on a sheet."""

from collections import defaultdict
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from rules.engine.catalog import Catalog, Kind, NameField
from rules.engine.model import Json, Suggest
from rules.engine.name_paths import FoundName, names_at, replace_names, value_at
from rules.engine.names import Name, OneOf, find_name, normalize_name, require_name, require_new_name
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order
from rules.engine.step import AnySheet, AnyStep, Step


def renameable_kinds(catalog: Catalog) -> OneOf:
    """Return the annotation for the `kind` of a game's Rename."""
    return OneOf(*(kind.key for kind in catalog.kinds if kind.can_be_renamed))


def renameable_names(catalog: Catalog, sheet: AnySheet) -> list[str]:
    kinds = (kind for kind in catalog.kinds if kind.can_be_renamed)
    return in_dictionary_order({name for kind in kinds for name in kind.names_on(sheet)})


class BaseRename(Step[AnySheet, Any]):
    """Unlike a correction it touches one name alone, so it blocks no undo that doesn't involve that name.

    A game's subclass sets `catalog`, and annotates `kind` with `renameable_kinds`.
    """

    catalog: ClassVar[Catalog]
    title = "Rename something"
    gm_only = True
    for_whole_party = False
    only_on_sheets = True
    name_fields = (NameField(""),)

    step: Literal["rename"] = "rename"
    kind: str
    name: Annotated[Name, Suggest("names")] = Field(title="Current name")
    to: Name = Field(title="New name")

    @property
    def renamed_kind(self) -> Kind:
        return self.catalog.by_key[self.kind]

    def apply(self, sheet: AnySheet, house: Any) -> AnySheet:
        kind = self.renamed_kind
        name = require_name(self.name, kind.names_on(sheet), kind.label)
        if name == self.to:
            raise Refusal(f"The {kind.label} is called {name} already.")
        neighbours = defaultdict(list)
        for found in names_at(sheet, kind.path):
            neighbours[found.within].append(found.name)
        for names in neighbours.values():
            if same := find_name(name, names):
                require_new_name(self.to, (other for other in names if other != same), kind.label)
        return sheet.from_json(self.rename_in_sheet(sheet.finish_entry(house).to_json()), stored=True)

    @classmethod
    def is_meant_for(cls, sheet: AnySheet) -> bool:
        return any(kind.names_on(sheet) for kind in cls.catalog.kinds if kind.can_be_renamed)

    def describe(self) -> str:
        return f"Rename the {self.renamed_kind.label} {self.name} to {self.to}"

    def describe_done(self, before: AnySheet, after: AnySheet, house: Any) -> str:
        return f"Renamed the {self.renamed_kind.label} {self.name} to {self.to}"

    def reversed(self) -> Self:
        return self.replace(name=self.to, to=self.name)

    def rename_in_sheet(self, sheet: Json) -> Json:
        """Return the JSON of a sheet, or of part of one, with the new name."""
        renamed: Json = replace_names(sheet, self.renamed_kind.path, self._new_name)
        return renamed

    def rename_in_step(self, step: AnyStep) -> AnyStep:
        return rename_in_step(step, self.kind, self.name, self.to)

    def new_name_is_in(self, step: AnyStep) -> bool:
        """Return whether the step needs the new name. The old one would do, if only its case differs."""
        items = (item for field in step.name_fields for item in field.items_in(step, self.catalog))
        names = [item.name for item in items if item.kind == self.kind]
        return find_name(self.to, names) is not None and find_name(self.to, [self.name]) is None

    def _new_name(self, found: FoundName) -> str:
        return self.to if normalize_name(found.name) == normalize_name(self.name) else found.name


def rename_in_step(step: AnyStep, kind: str, old: str, new: str) -> AnyStep:
    """Return the step with `new` wherever it names the `old` thing of this kind."""
    data = step.to_json()
    for field in step.name_fields:
        if (field.kind or value_at(step, field.kind_path) or kind) == kind:
            data = replace_names(
                data, field.path, lambda found: new if find_name(found.name, [old]) else found.name
            )
    return step.read(data, step.title)
