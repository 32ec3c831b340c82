"""The named things on a hero's sheet, and the stats that a requirement can name."""

from rules.engine.catalog import OWN_VALUE, Catalog, Kind, Measure
from rules.games.four_color_hack.abilities import ABILITIES, ABILITY_BY_NAME
from rules.games.four_color_hack.hero_dice import SIZES, read_size


def _size_index(text: str) -> int | None:
    return SIZES.index(die) if (die := read_size(text)) else None


CATALOG = Catalog(
    kinds=(
        Kind(key="container", label="container", path="containers", in_library=False),
        Kind(
            key="power",
            label="power",
            path="containers.*.powers",
            measures=[Measure(lambda sheet, house, die: SIZES.index(die), _size_index, SIZES.__getitem__)],
        ),
        Kind(key="skill", label="skill", path="skills", under=OWN_VALUE, parents=ABILITIES),
        Kind(key="idiom", label="idiom", path="idioms", in_library=False),
    ),
    stats={
        **{name: Measure.at(name.lower()) for name in ("Level", "Body", "Spirit", "Issues")},
        **{name: Measure.at(f"abilities.{ability}") for name, ability in ABILITY_BY_NAME.items()},
    },
    example_requirement="Level 3, STR 13 or DEX 13",
)
