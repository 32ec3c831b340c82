"""The named things on a C22 sheet, and the stats that a requirement can name."""

from rules.engine.catalog import Catalog, Kind, Measure
from rules.games.c22.sheet import POTENTIALS
from rules.games.c22.suggestions import LISTED_SKILLS

CATALOG = Catalog(
    kinds=(
        Kind(
            key="skill",
            label="General Skill",
            path="skills",
            listed=list(LISTED_SKILLS),
            listed_under={
                name: each.potentials[0] for name, each in LISTED_SKILLS.items() if len(each.potentials) == 1
            },
            under="potential",
            parents=POTENTIALS,
            measures=[Measure(lambda sheet, house, skill: skill.ranks)],
        ),
        Kind(
            key="specific",
            label="Specific Skill",
            path="skills.*.specifics",
            in_library=False,
            marker="(R)",
            listed=[name for skill in LISTED_SKILLS.values() for name in skill.specifics],
            measures=[Measure(lambda sheet, house, ranks: ranks)],
        ),
        Kind(key="style", label="Style", path="styles"),
        Kind(
            key="effect",
            label="Effect",
            path="styles.*",
            measures=[Measure(lambda sheet, house, effect: effect.influence)],
        ),
    ),
    stats={
        "Level": Measure.at("level"),
        "Recovery": Measure.at("recovery"),
        **{name: Measure.at(f"potentials.{name}") for name in POTENTIALS},
    },
    example_requirement="Level 3, Finesse 4, Stealth 2 or Awareness 2",
)
