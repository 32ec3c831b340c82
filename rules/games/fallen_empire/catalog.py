"""The named things on a Fallen Empire sheet, and the stats that a requirement can name."""

from rules.engine.catalog import PARENT_KEY, Catalog, Kind, Measure
from rules.engine.words import label_for_key
from rules.games.fallen_empire.sheet import FREE_ABILITIES, FREE_BOXES, MUNDANE_ABILITIES
from rules.games.fallen_empire.suggestions import LISTED_DETAILS

CATALOG = Catalog(
    kinds=(
        Kind(key="trait", label="trait", path="traits"),
        Kind(key="path", label="Magic Path", path="paths"),
        Kind(
            key="detail",
            label="detail",
            path="details.*",
            listed=[name for names in LISTED_DETAILS.values() for name in names],
            listed_under={name: ability for ability, names in LISTED_DETAILS.items() for name in names},
            under=PARENT_KEY,
            parents=MUNDANE_ABILITIES,
        ),
        Kind(key="ally", label="ally", path="allies", in_library=False),
    ),
    stats={
        **{label_for_key(key): Measure.at(f"abilities.{key}") for key in FREE_ABILITIES},
        **{label_for_key(key): Measure.at(f"boxes.{key}") for key in FREE_BOXES},
    },
    example_requirement="Magical 2, wits or knowledge",
)
