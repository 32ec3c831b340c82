"""The demo's campaign of The Four Color Hack: the night shift of a harbour city's heroes."""

from collections.abc import Sequence

from campaigns.characters.models import Character
from campaigns.demo.table import Table, step
from rules.engine.model import Json

DESCRIPTION = "Port Marlow's famous heroes go home at five. These are the other ones."


def container(limitation: str, powers: dict[str, str]) -> Json:
    return {"limitation": limitation, "powers": powers}


def bonus(party: Sequence[Character], die: str) -> dict[Character, Json]:
    return {hero: {"bonus_die": die} for hero in party}


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = bee_girl, rivet, lumen, undertow = _heroes(table)

    table.calendar.begin_evening()
    table.roll_in_play(lumen, "WIS", "What is that ticking?")
    table.close_out("Nine O'Clock", "Every clock in Port Marlow stopped at nine.", party, bonus(party, "d6"))
    table.close_out(
        "Out of Time",
        "**Issue 1 ends.** Doctor Escapement is wound up for good.",
        party,
        bonus(party, "d10"),
        ends_issue=True,
    )
    table.calendar.skip_to(days_after=1, hour=12)
    table.roll(
        bee_girl,
        "level_up",
        {
            "d8": "body",
            "twice": "DEX",
            "skip": ["INT", "CHA"],
            "skill": {"name": "Aerobatics", "ability": "DEX"},
        },
        {"STR": 12, "DEX": 3, "DEX_again": 17, "CON": 10, "WIS": 20, "d8": 5, "d6": 1},
        story="Flying through a clock tower's gears teaches you to corner.",
    )
    table.calendar.skip_to(days_after=3, hour=20)
    table.take(
        rivet,
        step("rename_idiom", old="I work alone", new="I work alone, mostly"),
        story="Somebody had to catch him when the minute hand gave way.",
    )
    table.close_out(
        "The Thing Under Pier Thirteen",
        "**Issue 2.** It only wanted its anchor back.",
        party,
        bonus(party, "d8"),
        ends_issue=True,
    )
    table.calendar.skip_to(days_after=2, hour=18)
    table.roll(
        undertow,
        "level_up",
        {"d8": "body", "twice": "CON"},
        {"STR": 6, "DEX": 15, "CON": 9, "CON_again": 16, "INT": 4, "WIS": 11, "CHA": 18, "d8": 7, "d6": 3},
        story="An hour under Pier Thirteen, holding up one end of it. She was in no hurry to surface.",
    )
    table.take(
        undertow,
        step("upgrade_power", container="Gift of the Tide", name="Riptide"),
        story="The Thing pulled. She pulled harder.",
    )
    table.calendar.begin_evening()
    table.roll_in_play(bee_girl, "DEX", "Between the girders")
    table.roll_in_play(rivet, "Welding", "Opening up the mayor")
    table.roll_in_play(undertow, "STR", "Holding the ferry")
    table.close_out(
        "Vote of No Confidence",
        "**Issue 3.** The mayor is three ferrets in a robot.",
        party,
        bonus(party, "d12"),
        ends_issue=True,
    )
    table.set_mark(undertow, "body", 15)
    table.set_mark(lumen, "spirit", 12)
    table.pack(rivet, "Bag of rivets", 2)
    table.pack(lumen, "Key to Marlow Light")
    table.set_mark(bee_girl, "body", 13)
    table.set_goal(bee_girl, containers={"Bee Powers": {"powers": {"Flight": "d10"}}}, abilities={"STR": 12})
    table.calendar.skip_to(days_after=1, hour=12)
    table.roll(
        rivet,
        "level_up",
        {"d8": "spirit", "twice": "INT"},
        {"STR": 19, "DEX": 2, "CON": 8, "INT": 14, "INT_again": 5, "WIS": 13, "CHA": 7, "d8": 6, "d6": 4},
        story="He knew the mayor's welds at a glance. They were his own, from the shipyard's last order.",
    )
    table.propose(
        rivet,
        step("split_die", die="d8"),
        step("upgrade_power", container="Shipyard Armour", name="Rivet Gun"),
        step(
            "add_power",
            container="Salvaged Mayor",
            name="Commanding Voice",
            die="d6",
            limitation="The ferrets want it back",
        ),
        story="Nobody claimed the robot, and its loudspeaker fits the helmet.",
    )
    table.calendar.skip_to(days_after=1, hour=20)
    table.propose(
        lumen,
        step(
            "rearrange", container="Lighthouse Heart", powers={"Beam": "d8", "Dazzle": "d4", "Mirage": "d4"}
        ),
        story="She bent the light round the ferry to hide it, and wants to learn how she did that.",
    )


def _heroes(table: Table) -> list[Character]:
    return [
        table.add_character(
            table.players[0],
            "Bee Girl",
            "Keeps hives on the roof of the public library. One of them keeps her.",
            abilities={"STR": 9, "DEX": 14, "CON": 11, "INT": 12, "WIS": 13, "CHA": 12},
            body=12,
            spirit=11,
            idioms=["Busy as a bee", "Nobody touches my hive"],
            containers={"Bee Powers": container("Useless in smoke", {"Flight": "d6", "Bee Senses": "d6"})},
        ),
        table.add_character(
            table.players[1],
            "Rivet",
            "The shipyard closed. He kept building.",
            abilities={"STR": 15, "DEX": 8, "CON": 14, "INT": 13, "WIS": 9, "CHA": 8},
            body=16,
            spirit=9,
            skills={"Welding": "INT"},
            idioms=["I work alone", "Built to last"],
            containers={
                "Shipyard Armour": container("Ten minutes to put on", {"Plating": "d8", "Rivet Gun": "d6"})
            },
        ),
        table.add_character(
            table.players[2],
            "Madame Lumen",
            "The last keeper of Marlow Light. When they switched it off, it moved in with her.",
            abilities={"STR": 7, "CON": 9, "INT": 14, "WIS": 16, "CHA": 14},
            body=8,
            spirit=16,
            idioms=["No ship lost on my watch"],
            containers={"Lighthouse Heart": container("Only after dusk", {"Beam": "d8", "Dazzle": "d6"})},
        ),
        table.add_character(
            table.players[3],
            "Undertow",
            "Fell off the night ferry at nine years old, and walked home along the bottom.",
            abilities={"STR": 13, "DEX": 12, "CON": 15, "WIS": 11, "CHA": 9},
            body=14,
            skills={"Swimming": "STR"},
            idioms=["Still waters", "The sea gives everything back"],
            containers={
                "Gift of the Tide": container(
                    "Fades out of sight of salt water", {"Riptide": "d6", "Gills": "d4", "Sea Mist": "d6"}
                )
            },
        ),
    ]
