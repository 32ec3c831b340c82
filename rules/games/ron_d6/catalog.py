"""The named things on a Ron D6 sheet, and the notations of its requirements."""

from typing import Annotated

from rules.engine.catalog import Catalog, Kind, Measure
from rules.engine.names import normalize_name
from rules.engine.renaming import BaseRename, renameable_kinds
from rules.games.ron_d6.dice import DieCode, read_die_code
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import ATTRIBUTES
from rules.games.ron_d6.suggestions import LISTED_SKILLS

ALL_ATTRIBUTES = (*ATTRIBUTES, "Magic", "Psionics")


def _read_pips(text: str) -> int | None:
    code = read_die_code(text)
    return code.total_pips if code else None


def _show_pips(pips: int) -> str:
    return str(DieCode(pips))


def _read_rank(text: str) -> int | None:
    """Return the rank's place. A class alone, such as Veteran, is its first rank."""
    wanted = normalize_name(text).replace(" ", "")
    ranks = (normalize_name(rank).replace(" ", "") for rank in RANKS)
    return next((place for place, rank in enumerate(ranks) if rank in (wanted, f"{wanted}+1")), None)


TRAIT_POINTS = Measure(lambda sheet, house, trait: trait.points)
CATALOG = Catalog(
    kinds=(
        Kind(
            key="talent",
            label="talent",
            path="talents",
            points="points",
            creation_only=lambda house: house.creation_only_talents,
            measures=[TRAIT_POINTS],
        ),
        Kind(key="drawback", label="drawback", path="drawbacks", points="points", measures=[TRAIT_POINTS]),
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
                Measure(lambda sheet, house, skill: sheet.score(skill).total_pips, _read_pips, _show_pips),
            ],
        ),
        Kind(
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
            measures=[Measure(lambda sheet, house, code: code.total_pips, _read_pips, _show_pips)],
        ),
    ),
    stats={
        "Rank": Measure(lambda sheet, *_: RANKS.index(sheet.rank), _read_rank, RANKS.__getitem__),
        "Character Points": Measure(lambda sheet, *_: sheet.character_points),
        "Toughness": Measure(lambda sheet, house, _: sheet.toughness(house)),
        "Strength Damage": Measure(
            lambda sheet, *_: sheet.strength_damage().total_pips, _read_pips, _show_pips
        ),
    },
    example_requirement="Agility 3D, Dodge 2 or Stealth 2, Rank Veteran",
)


class Rename(BaseRename):
    catalog = CATALOG

    kind: Annotated[str, renameable_kinds(CATALOG)]
