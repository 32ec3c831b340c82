"""Each game's sample sheet, and the actions that the benchmarks take with it."""

from dataclasses import dataclass, field

from campaigns.demo.c22 import JOKER, SAMSONS_DECK, train
from campaigns.demo.ron_d6 import ADVANCE, pips, ranks
from campaigns.demo.table import step
from harness.large_sheets import LARGE_SHEETS, SPEND_XP
from rules.engine.model import Json


@dataclass(frozen=True, kw_only=True)
class Script:
    # A character some way into a campaign, with enough to spend on all that follows.
    sheet: Json
    # None for a game with no planner.
    goal: Json | None
    # The answers that close out a game session.
    close_out: Json
    house_rules: Json = field(default_factory=dict)
    # These steps need no approval.
    purchase: list[Json]
    # How many of them are picked in the level-up form. The last of those is timed.
    picks: int = 2
    proposals: list[list[Json]]
    # A purchase of one step, which needs no approval.
    one_tap: Json
    # How many times the usual targets, in floors, its main pages may take.
    allowance: int = 1


SCRIPTS = {
    "ron-d6": Script(
        sheet=LARGE_SHEETS["ron-d6"](1) | {"rank": "Novice +2", "advancements": 5, "character_points": 12},
        goal={"skills": {"Old Skill no. 1": {"ranks": 6}, "Old Skill no. 2": {"ranks": 6}}},
        one_tap=step("spend_points", points=1),
        close_out={"advancements": 1, "points": 3},
        purchase=[
            ADVANCE,
            *pips("Agility", "Strength", "Willpower"),
            *ranks("Agility", "Dodge", "Dodge", "Stealth"),
        ],
        # With a rank still to pick, the form offers every skill.
        picks=6,
        proposals=[
            [ADVANCE, *pips("Presence", "Intellect", "Stamina"), step("gain_talent", name=name, points=2)]
            for name in ("Patron", "Dockside Contacts", "Steady Hands")
        ],
    ),
    "c22": Script(
        sheet=LARGE_SHEETS["c22"](1) | {"skill_points": 8, "card_upgrades": 1, "deck": SAMSONS_DECK},
        goal={"deck": [*(card for card in SAMSONS_DECK if card != "3S"), "5S", "QC"]},
        one_tap=train("Stealth", "Finesse", "Move Silently")[0],
        close_out={"levels": 1},
        purchase=[*train("Stealth", "Finesse", "Move Silently", "Hide in Shadows")],
        proposals=[[JOKER]] * 3,
    ),
    "four-color-hack": Script(
        sheet=LARGE_SHEETS["four-color-hack"](1) | {"hero_dice": ["d12", "d8", "d6", "d4"]},
        house_rules={"dice_any_time": True},
        goal={"containers": {"Container no. 1": {"powers": {"Flight": "d10"}}}, "abilities": {"STR": 12}},
        one_tap=step("split_die", die="d12"),
        close_out={"ends_issue": True},
        purchase=[step("split_die", die="d12"), step("split_die", die="d10")],
        proposals=[
            [step("add_power", container=name, name="Gust", die=die, limitation="Only out of doors")]
            for name, die in (("Kite", "d8"), ("Cloak", "d6"), ("Fan", "d4"))
        ],
    ),
    "fallen-empire": Script(
        sheet=LARGE_SHEETS["fallen-empire"](1) | {"points": 60},
        goal={"abilities": {"mental": 5}, "details": {"mental": ["knowledge"]}},
        one_tap=step("add_box", track="equipment"),
        close_out={"outcome": "success", "sessions": 2},
        purchase=[step("add_box", track="equipment"), step("learn_path", name="Fire")],
        proposals=[
            [step("add_trait", name=name)] for name in ("Knows Every Road", "Old Soldier", "Raised by Monks")
        ],
    ),
    "custom": Script(
        sheet=LARGE_SHEETS["custom"](1) | {"points": {"XP": 90}},
        house_rules=SPEND_XP,
        goal=None,
        one_tap=step("raise", name="Presence"),
        close_out={"xp": 3},
        purchase=[step("raise", name="Wits"), step("raise", name="Lore")],
        proposals=[
            [step("raise", name=name, group="Talents", to=2)]
            for name in ("Sea Legs", "Patron", "Steady Hands")
        ],
    ),
}
