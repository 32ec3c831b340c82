"""The fifth edition's sample character: a cleric of level 10, who has the XP for level 11."""

from campaigns.demo.fifth_edition import MAKE_A_CLERIC, improve, levels
from campaigns.demo.table import picks, step
from harness.scripts import Script
from rules.engine.model import Json
from rules.engine.ruleset import Ruleset
from rules.games.custom import CUSTOM
from rules.games.custom.starters import starters

FIFTH_EDITION = "fifth-edition"
SPELLS = (
    *("Detect Magic", "Spiritual Weapon", "Hold Person", "Spirit Guardians", "Dispel Magic", "Sending"),
    *("Banishment", "Freedom of Movement", "Flame Strike", "Raise Dead", "Commune"),
)


def _sheet_at_level_10() -> Json:
    game = starters()[FIFTH_EDITION].game
    system = CUSTOM.for_house_rules(game)
    ruleset = Ruleset(system.rules, game)
    creation = system.read_steps([*MAKE_A_CLERIC, step("finish")])
    sheet = ruleset.apply(ruleset.new_sheet, system.rules.in_order(ruleset.new_sheet, game, creation))
    since = [
        step("award", name="XP", times=85_000),
        *levels(*["Cleric"] * 9),
        *picks("Cleric subclass", "Life Domain"),
        *picks("Blessed Strikes", "Divine Strike"),
        *improve("WIS", "CHA"),
        *improve("WIS", "WIS"),
        *picks("Cleric cantrips", "Mending", "Resistance"),
        *picks("Cleric spells", *SPELLS),
    ]
    return ruleset.apply(sheet, system.read_steps(since)).to_json()


def fifth_edition_script() -> Script:
    """Return the script of the heaviest starter. It is made on demand, since its game is slow to read."""
    [level] = levels("Cleric")
    return Script(
        sheet=_sheet_at_level_10(),
        goal=None,
        close_out={"xp": 1000},
        one_tap=level,
        purchase=[level, *picks("Cleric spells", "Heal")],
        proposals=[
            [step("raise", name=name)]
            for name in ("Magic Armor Class", "Magic saving throws", "Magic spell attack")
        ],
        allowance=2,
    )
