"""The named things on a Ron D6 sheet, and the notations of its requirements."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules.engine.catalog import Catalog, Kind, Measure, Rating
from rules.engine.die_codes import DieCode, read_die_code
from rules.games.ron_d6.display import attribute_blocks
from rules.games.ron_d6.ranks import RANKS, find_rank_index
from rules.games.ron_d6.sheet import ATTRIBUTES
from rules.games.ron_d6.suggestions import LISTED_SKILLS

ALL_ATTRIBUTES = (*ATTRIBUTES, "Magic", "Psionics")


def _die_code_measure(of: Callable[[Any, Any, Any], DieCode]) -> Measure:
    """Return a measure that is written as a die code, and compared in pips."""
    return Measure(
        lambda sheet, house, value: of(sheet, house, value).total_pips,
        read=lambda text: code.total_pips if (code := read_die_code(text)) else None,
        show=lambda pips: str(DieCode(pips)),
    )


class _Specializations(Kind):
    def ratings_on(self, sheet: Any, house: Any, shown_marks: Mapping[str, int]) -> Iterator[Rating]:
        """Yield each one's die code, which includes its skill's."""
        for line in (line for attribute in attribute_blocks(sheet) for line in attribute.lines):
            if line.specialization:
                yield Rating(line.specialization, str(line.score), line.skill)


TRAIT_POINTS = Measure(lambda sheet, house, trait: trait.points)
CATALOG = Catalog(
    kinds=(
        Kind(
            key="talent",
            label="talent",
            path="talents",
            also_called=("advantage", "edge", "feat", "merit", "perk"),
            points="points",
            creation_only=lambda house: house.creation_only_talents,
            measures=[TRAIT_POINTS],
        ),
        Kind(
            key="drawback",
            label="drawback",
            path="drawbacks",
            also_called=("disadvantage", "flaw", "hindrance"),
            points="points",
            measures=[TRAIT_POINTS],
        ),
        Kind(key="power", label="power", path="powers"),
        Kind(
            key="skill",
            label="skill",
            path="skills",
            listed=[name for names in LISTED_SKILLS.values() for name in names],
            listed_under={name: attribute for attribute, names in LISTED_SKILLS.items() for name in names},
            under="attribute",
            parents=ALL_ATTRIBUTES,
            has_other_parents=True,
            measures=[
                Measure(lambda sheet, house, skill: skill.ranks),
                _die_code_measure(lambda sheet, house, skill: sheet.score(skill)),
            ],
        ),
        _Specializations(
            key="specialization",
            label="specialization",
            path="skills.*.specializations",
            in_library=False,
            listed=["Lifting"],
            measures=[Measure(lambda sheet, house, ranks: ranks)],
        ),
        Kind(
            key="attribute",
            label="attribute",
            path="attributes",
            in_library=False,
            can_be_renamed=False,
            listed=ALL_ATTRIBUTES,
            measures=[_die_code_measure(lambda sheet, house, code: code)],
        ),
    ),
    stats={
        "Rank": Measure(lambda sheet, *_: RANKS.index(sheet.rank), find_rank_index, RANKS.__getitem__),
        "Character Points": Measure.at("character_points"),
        "Toughness": Measure(lambda sheet, house, _: sheet.toughness(house)),
        "Strength Damage": _die_code_measure(lambda sheet, *_: sheet.strength_damage()),
    },
    example_requirement="Agility 3D, Dodge 2 or Stealth 2, Rank Veteran",
)
