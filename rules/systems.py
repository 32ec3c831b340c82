"""The list of game systems."""

from rules.engine.system import AnySystem
from rules.ron_d6 import RON_D6

SYSTEMS: dict[str, AnySystem] = {
    RON_D6.key: RON_D6,
}
