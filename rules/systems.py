from rules.engine.system import AnySystem
from rules.games.c22 import C22
from rules.games.custom import CUSTOM
from rules.games.fallen_empire import FALLEN_EMPIRE
from rules.games.four_color_hack import FOUR_COLOR_HACK
from rules.games.ron_d6 import RON_D6

SYSTEMS: dict[str, AnySystem] = {
    system.slug: system for system in (RON_D6, C22, FOUR_COLOR_HACK, FALLEN_EMPIRE, CUSTOM)
}
