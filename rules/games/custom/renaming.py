"""Renaming something in a game's definition, wherever that names it. The JSON may have other mistakes."""

from contextlib import suppress
from dataclasses import dataclass

from rules.engine.formulas.nodes import Reference
from rules.engine.formulas.parsing import FormulaError, parse_formula
from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Json
from rules.engine.renames import name_after
from rules.games.custom.constructs import IN_FORMULAS, rival_kinds
from rules.games.custom.constructs.keys import WORDS
from rules.games.custom.walking import Place, Walk


def rename_in_definition(definition: Json, rename: BaseRenaming) -> Json:
    """Return a copy with the new name. Its `renamed` is left as it is."""
    return _Rename(rename).rewrite(definition)


def rename_in_formula(text: str, rename: BaseRenaming) -> str:
    def is_meant(reference: Reference) -> bool:
        if reference.kind:
            return rename.kind in rival_kinds(reference.kind)
        # A thing that was given one of the WORDS as its name by mistake isn't what a formula means by it.
        return rename.kind in IN_FORMULAS and reference.key not in WORDS

    with suppress(FormulaError):
        return parse_formula(text).with_name(rename.old, rename.new, is_meant)
    return text


@dataclass
class _Rename(Walk):
    rename: BaseRenaming

    def name(self, name: str, place: Place) -> str:
        contains, kind = place.contains, self.rename.kind
        is_meant = kind == contains.defines or any(kind in rival_kinds(each) for each in contains.refers_to)
        return name_after([self.rename], kind, name) if is_meant else name

    def formula(self, source: object, place: Place) -> object:
        return rename_in_formula(source, self.rename) if isinstance(source, str) else source
