"""The demo's campaign in a game of the table's own, which the GM changes as they play."""

from campaigns.demo.table import Table, step
from rules.engine.model import Json

DESCRIPTION = "Somebody has to light the lamps of Gallowgate. Lately, something has been putting them out."

SKILL_RULE: Json = {"cost": {"XP": "2 * new"}, "limit": {"times": 1, "per": "sessions", "each": True}}
GAME: Json = {
    "title": "Lamplighters",
    "gm_title": "Warden",
    "accent": "teal",
    "texts": ["Ambition"],
    "points": {"XP": {"start": 20}},
    "groups": {
        "Attributes": {
            "names": ["Might", "Grace", "Wits"],
            "start": 1,
            "max": 5,
            "show": "dots",
            "roll": "(score)d6cs>=5",
            "raise": {"cost": {"XP": "4 * new"}},
        },
        "Skills": {
            "under": "Attributes",
            "names": {
                "Brawling": "Might",
                "Climbing": "Might",
                "Fencing": "Grace",
                "Stealth": "Grace",
                "Lore": "Wits",
                "Streetwise": "Wits",
            },
            "others": "ask",
            "max": "parent",
            "show": "dots",
            "roll": "(parent + score)d6cs>=5",
            "raise": SKILL_RULE,
        },
        "Nerve": {"start": 4, "raise": {"cost": {"XP": 3}, "by": "1d4"}},
        "Talents": {
            "list": True,
            "others": "allow",
            "max": 3,
            "raise": {"cost": {"XP": "5 * (new - old)"}, "approval": True},
        },
    },
    "derived": {"Defence": "2 + Grace + FLOOR(Fencing / 2)"},
    "awards": {"Kept the lamps lit": {"gives": {"XP": 2}, "max_times": 1}},
    "tracks": {"Wounds": {"max": "3 + Might", "show": "boxes"}},
}


def raises(*names: str) -> list[Json]:
    return [step("raise", name=name) for name in names]


def talent(name: str) -> Json:
    return step("raise", name=name, group="Talents", to=1)


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = nettle, brannock, pim = [
        table.add_character(table.players[0], "Nettle", "Knows the rooftops better than the streets."),
        table.add_character(
            table.players[1], "Brannock Vale", "Carries the ladder, and sometimes the others."
        ),
        table.add_character(
            table.players[2], "Doctor Pim", "Struck off, for asking what the fog is made of."
        ),
    ]
    table.take(nettle, *raises("Grace", "Stealth", "Fencing", "Climbing"))
    table.take(brannock, *raises("Might", "Brawling", "Climbing"))
    table.take(pim, *raises("Wits", "Lore", "Streetwise"))
    table.approve(table.propose(nettle, talent("Cat's Feet"), story="She has fallen off every roof once."))
    table.calendar.begin_evening()
    table.roll_in_play(pim, "Lore", "What walks behind the dark?")
    recap = "The lamps on Tanner's Row went out one by one, and something walked along behind the dark."
    table.close_out("The Dark on Tanner's Row", recap, party, {pim: {"xp": 1}}, xp=4, kept_the_lamps_lit=1)
    table.calendar.skip_to(days_after=1, hour=13)
    table.take(nettle, *raises("Stealth"), story="She followed it for a mile, and it never turned.")
    table.calendar.skip_to(days_after=2, hour=19)
    table.roll(
        brannock, "raise", {"name": "Nerve"}, {"nerve_1": 3}, story="He held the ladder, and didn't run."
    )
    table.calendar.skip_to(days_after=4, hour=10)
    skills = GAME["groups"]["Skills"] | {"raise": SKILL_RULE | {"cost": {"XP": "3 * new"}}}
    table.change_house_rules(groups=GAME["groups"] | {"Skills": skills})
    table.calendar.begin_evening()
    table.roll_in_play(nettle, "Stealth", "Down the chapel stair")
    table.roll_in_play(brannock, "Brawling", "The thing in the font")
    table.close_out("A Light Below", "A lamp burns in the drowned chapel, and nobody lit it.", party, xp=5)
    table.calendar.skip_to(days_after=1, hour=17)
    table.propose(pim, talent("Fog Reader"), story="After #2 he bottles some, and listens to it all night.")
    table.set_mark(brannock, "wounds", 2)
    table.pack(brannock, "Ladder")
    table.pack(pim, "Bottle of fog", 3, "Keep it corked.")
    table.write_text(nettle, "Ambition", "To light the lamp at the top of the Gallow Tower.")
