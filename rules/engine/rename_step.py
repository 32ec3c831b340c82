"""The GM's step that renames a thing on a sheet."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.engine.catalog import Catalog, Kind, NameField
from rules.engine.model import Suggest
from rules.engine.name_paths import names_at
from rules.engine.names import Name, OneOf, find_name, require_name, require_new_name
from rules.engine.refusals import Refusal
from rules.engine.renames import ItemRenaming, Renames, sheet_after
from rules.engine.spelling import in_dictionary_order
from rules.engine.step import AnySheet, AnyStep, Step


def renameable_names(catalog: Catalog, sheet: AnySheet) -> list[str]:
    kinds = (kind for kind in catalog.kinds if kind.can_be_renamed)
    return in_dictionary_order({name for kind in kinds for name in kind.names_on(sheet)})


class BaseRename(Step[AnySheet, Any]):
    """Renames one thing. Unlike a correction, it only blocks the undo of entries that use that name.

    `rename_step` makes a game's subclass.
    """

    catalog: ClassVar[Catalog]
    title = "Rename something"
    wording = "Rename the {step.renamed_kind.label} {step.name} to {step.to}"
    done_wording = "Had the {step.renamed_kind.label} {step.name} renamed to {step.to}"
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

    @property
    def renaming(self) -> ItemRenaming:
        return ItemRenaming(item_kind=self.kind, old=self.name, new=self.to)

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
        renamed = sheet_after([self.renaming], self.catalog, sheet.finish_entry(house).to_json())
        return sheet.from_json(renamed, stored=True)

    @classmethod
    def is_meant_for(cls, sheet: AnySheet) -> bool:
        return bool(renameable_names(cls.catalog, sheet))

    def new_name_is_in(self, step: AnyStep) -> bool:
        """Return whether the step needs the new name. The old one would do, if only its case differs."""
        fields = (field for field in step.name_fields if self.renaming.covers(field.given_kind(step)))
        names = [found.name for field in fields for found in names_at(step, field.path)]
        return find_name(self.to, names) is not None and find_name(self.to, [self.name]) is None


def rename_step(game_catalog: Catalog) -> type[BaseRename]:
    """Return the step that renames things of this catalog's kinds."""
    kinds = OneOf(*(kind.key for kind in game_catalog.kinds if kind.can_be_renamed))

    class Rename(BaseRename):
        catalog = game_catalog

        kind: Annotated[str, kinds]

    return Rename


def renames_among(steps: Iterable[AnyStep]) -> Renames:
    return [step.renaming for step in steps if isinstance(step, BaseRename)]
