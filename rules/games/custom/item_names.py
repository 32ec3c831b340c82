"""Finding what an item of a section or of the card stands for. The JSON may have mistakes."""

from collections import defaultdict
from collections.abc import Collection

from rules.engine.model import Json
from rules.engine.names import normalize_name
from rules.games.custom.constructs import CONSTRUCTS, rival_kinds
from rules.games.custom.constructs.award import Award


class ItemNames:
    """All of a definition's names, but for the awards that only the GM gives."""

    def __init__(self, definition: Json) -> None:
        # By normalized name, and then by kind: the name as it is defined.
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        for construct in CONSTRUCTS:
            for name, part in construct.parts_in(definition).items():
                if construct is not Award or part.get("players"):
                    for kind, defined, _ in construct.names_defined(name, part):
                        self._spellings[normalize_name(defined)][kind] = defined

    def meanings(self, name: str, kinds: Collection[str]) -> dict[str, str]:
        """Return the name's spelling for each of these kinds that has it. A group that is one stat is one."""
        found = self._spellings.get(normalize_name(name), {})
        apart = {rival_kinds(kind): kind for kind in found if kind in kinds}
        return {kind: found[kind] for kind in apart.values()}

    def all_of(self, kinds: Collection[str]) -> list[str]:
        return [name for found in self._spellings.values() for kind, name in found.items() if kind in kinds]
