"""The demo's C22 campaign: four strangers on a riverboat."""

from campaigns.characters.models import Character
from campaigns.demo.table import Table, step
from rules.engine.model import Json

DESCRIPTION = "Four strangers ride the steamer *Marigold* downriver. Nobody will say who booked cabin nine."

JOKER = step("draw_black_joker")
SAMSONS_DECK = [*(rank + suit for rank in "2468" for suit in "CDHS"), "5D", "3S", "7H", "3C", "BJ", "RJ"]


def swap(remove: str, add: str) -> Json:
    return step("upgrade_card", add=add, remove=remove)


def train(skill: str, potential: str, *specifics: str) -> list[Json]:
    """Return steps that raise each Specific Skill by a rank, each with its free General rank."""
    return [
        step("raise_specific", skill=skill, name=name, potential=potential, with_general=True)
        for name in specifics
    ]


def skill(potential: str, ranks: int, specifics: dict[str, int]) -> Json:
    return {"potential": potential, "ranks": ranks, "specifics": specifics}


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = samson, odile, wick, marguerite = _passengers(table)

    table.calendar.begin_evening()
    table.roll_in_play(marguerite, "Persuasion", "Talking down the mutiny")
    table.close_out(
        "Widow's Bend", "The *Marigold* cleared the bend with her boiler in one piece.", party, levels=1
    )
    table.calendar.skip_to(days_after=1, hour=7)
    table.take(
        odile,
        swap("8H", "9H"),
        step("raise_influence", style="River", effect="Drag Under"),
        step("learn_effect", style="River", name="Whisper"),
        story="She sat up all night on the paddle box, listening to the water.",
    )
    table.calendar.skip_to(days_after=1, hour=13)
    table.take(
        wick,
        swap("2S", "3S"),
        *train("Stealth", "Finesse", "Move Silently", "Hide in Shadows"),
        story="The purser counted the passengers three times, and got three answers.",
    )
    table.calendar.skip_to(days_after=2, hour=20)
    table.take(
        marguerite,
        step("upgrade_card", add="JD"),
        *train("Authority", "Presence", "Intimidate", "Intimidate", "Rally"),
        story="She faced down the mutiny with an empty pistol.",
    )
    table.calendar.skip_to(days_after=4, hour=11)
    table.take(
        samson,
        *train("Environment Resist", "Fortitude", "Heat", "Heat", "Hold Breath"),
        story="The safety valve stuck at Widow's Bend. He went into the steam and unstuck it.",
    )
    table.calendar.begin_evening()
    table.approve(table.propose(odile, JOKER, story="Drawn while calling the fog over the toll fort."))
    table.take(
        odile, swap("9H", "10H"), story="The fog came when she called. It has not quite left her hair."
    )
    table.reject(
        table.propose(wick, JOKER, story="Black Joker, right off the top!"),
        "It came off the top of your sleeve, Wick.",
    )

    table.roll_in_play(wick, "Pick Lock", "The door of cabin nine")
    table.roll_in_play(marguerite, "Learn Tell", "Is the purser lying?")
    table.close_out(
        "The Sealed Cabin",
        "You found out who is in cabin nine. Samson held the boiler door with his back.",
        party,
        {samson: {"card_upgrades": 1}},
        notes="It has been on board longer than the boat has.",
        levels=1,
    )
    table.set_goal(samson, deck=[*(card for card in SAMSONS_DECK if card != "3S"), "5S", "QC"])
    table.set_mark(samson, "recovery", 1)
    table.set_mark(marguerite, "recovery", 1)
    table.pack(odile, "Jar of river water")
    table.pack(wick, "Brass key", note="It fits a door in Perdition.")
    table.pack(marguerite, "Pistol", note="Still empty.")
    table.calendar.skip_to(days_after=1, hour=8)
    table.take(
        marguerite,
        step("raise_potentials", names=["Presence", "Charisma", "Finesse"]),
        swap("JD", "QH"),
        *train("Weapon Skill", "Finesse", "Hearts Maneuver"),
        *train("Authority", "Presence", "Leadership"),
        story="The crew have started calling her Captain. The captain has noticed.",
    )
    table.calendar.skip_to(days_after=1, hour=12)
    table.propose(odile, JOKER, story="Drawn as the thing in the sealed cabin said her name.")
    table.calendar.skip_to(days_after=1, hour=21)
    gambling = table.propose(
        wick,
        *train("Gambling", "Ingenuity", "Count Cards", "Count Cards"),
        story="Eleven nights in the saloon, and he has only been thrown overboard once.",
    )
    table.calendar.skip_to(days_after=2, hour=18)
    table.ask(gambling, "Who would play with him, after #1?")


def _passengers(table: Table) -> list[Character]:
    return [
        table.add_character(
            table.players[0],
            "Samson",
            "The Marigold's stoker. A fortune teller promised him the Queen of clubs.",
            skill_points=0,
            potentials={"Strength": 5, "Fortitude": 4, "Intelligence": 2, "Ingenuity": 2, "Charisma": 2},
            skills={
                "Athletics": skill("Strength", 4, {"Move Heavy Object": 3, "Swim": 1}),
                "Brawling": skill("Strength", 4, {"Grab": 2, "Block": 1, "Throw": 1}),
                "Resist Physical": skill("Fortitude", 3, {"Downed": 2, "Weakened": 1}),
            },
            deck=SAMSONS_DECK,
        ),
        table.add_character(
            table.players[1],
            "Odile Fontenot",
            "Drowned once, as a child. The river gave her back, and keeps in touch.",
            skill_points=0,
            potentials={"Willpower": 5, "Strength": 1},
            skills={
                "Mysticism": skill("Willpower", 4, {"Mystical Being": 2, "Measure Power": 2}),
                "Awareness": skill("Willpower", 3, {"Detect Magic": 2, "Listen": 1}),
            },
            styles={"River": {"Drag Under": {"influence": 1}, "Fog": {"duration": 2}}},
        ),
        table.add_character(
            table.players[2],
            "Wick",
            "Not on the passenger list. Somebody in Perdition has his sister, and he has their key.",
            skill_points=2,
            potentials={"Finesse": 5, "Ingenuity": 4, "Strength": 2, "Presence": 1},
            skills={
                "Stealth": skill("Finesse", 3, {"Sleight of Hand": 3}),
                "Tinkering": skill("Ingenuity", 3, {"Pick Lock": 2, "Repair": 1}),
                "Avoidance": skill("Finesse", 3, {"Dodge": 2, "Advance": 1}),
            },
        ),
        table.add_character(
            table.players[3],
            "Marguerite Vane",
            "Won a third of the boat at cards, and means to have the rest.",
            skill_points=0,
            potentials={"Charisma": 4, "Fortitude": 2},
            skills={
                "Insight": skill("Charisma", 4, {"Learn Tell": 3, "Sense Motive": 1}),
                "Persuasion": skill("Charisma", 4, {"Entice": 2, "Calm": 2}),
                "Weapon Skill": skill("Finesse", 2, {"Diamonds Maneuver": 2}),
            },
        ),
    ]
