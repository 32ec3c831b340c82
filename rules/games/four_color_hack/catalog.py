"""The named things on a hero's sheet, and the stats that a requirement can name."""

from rules.engine.catalog import OWN_VALUE, Catalog, Kind, Measure
from rules.engine.names import normalize_name
from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.four_color_hack.hero_dice import SIZES

FULL_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")


def _read_size(text: str) -> int | None:
    die = normalize_name(text).removeprefix("1")
    return SIZES.index(die) if die in SIZES else None


def _ability(name: str) -> Measure:
    return Measure(lambda sheet, *_: sheet.abilities[name])


CATALOG = Catalog(
    kinds=(
        Kind(key="container", label="container", path="containers", in_library=False),
        Kind(
            key="power",
            label="power",
            path="containers.*.powers",
            measures=[Measure(lambda sheet, house, die: SIZES.index(die), _read_size, SIZES.__getitem__)],
        ),
        Kind(key="skill", label="skill", path="skills", under=OWN_VALUE, parents=ABILITIES),
        Kind(key="idiom", label="idiom", path="idioms", in_library=False),
    ),
    stats={
        "Level": Measure(lambda sheet, *_: sheet.level),
        "Body": Measure(lambda sheet, *_: sheet.body),
        "Spirit": Measure(lambda sheet, *_: sheet.spirit),
        "Issues": Measure(lambda sheet, *_: sheet.issues),
        **{name: _ability(name) for name in ABILITIES},
        **{full: _ability(name) for full, name in zip(FULL_NAMES, ABILITIES, strict=True)},
    },
    example_requirement="Level 3, STR 13 or DEX 13",
)
