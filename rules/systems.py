"""The list of game systems."""

from rules.c22 import C22
from rules.engine.system import AnySystem
from rules.fallen_empire import FALLEN_EMPIRE
from rules.four_color_hack import FOUR_COLOR_HACK
from rules.ron_d6 import RON_D6

SYSTEMS: dict[str, AnySystem] = {
    RON_D6.key: RON_D6,
    C22.key: C22,
    FOUR_COLOR_HACK.key: FOUR_COLOR_HACK,
    FALLEN_EMPIRE.key: FALLEN_EMPIRE,
}
