"""The demo's Ron D6 campaign: smugglers on a frontier run."""

from collections.abc import Sequence

from campaigns.characters.models import Character
from campaigns.players.models import User
from campaigns.site.demo.table import Table, step
from rules.engine.model import Json

ADVANCE = step("advance")


def pips(*attributes: str) -> list[Json]:
    return [step("add_pip", attribute=attribute) for attribute in attributes]


def ranks(attribute: str, *skills: str) -> list[Json]:
    return [step("raise_skill", name=skill, attribute=attribute) for skill in skills]


def powers(*names: str) -> list[Json]:
    return [step("learn_power", name=name) for name in names]


def skill(attribute: str, ranks: int, **specializations: int) -> Json:
    return {"attribute": attribute, "ranks": ranks, "specializations": specializations}


def play(gm: User, players: Sequence[User]) -> None:
    table = Table("The Cinder Run", "ron-d6", gm, players)
    party = vesna, oru, tam, ilse = _crew(table, players)

    table.award(party, step("grant_advancement"), story="You got the Magpie through the Karth blockade.")
    table.award(party, step("award_points", points=3), story="The medicine reached Low Harbour in time.")
    table.take(
        vesna,
        ADVANCE,
        *pips("Agility", "Agility", "Agility"),
        *ranks("Agility", "Ranged Weapons", "Dodge", "Drive/Pilot"),
        story="Three weeks of target practice in the cargo hold.",
    )
    table.take(
        oru,
        ADVANCE,
        *pips("Strength", "Strength", "Stamina"),
        *ranks("Strength", "Athletics"),
        *ranks("Stamina", "Fortitude", "Fortitude"),
    )
    table.take(ilse, ADVANCE, *powers("Far Hearing", "Still Mind"), *pips("Magic", "Magic", "Willpower"))
    table.approve(
        table.propose(
            tam,
            ADVANCE,
            *ranks("Presence", "Charm", "Persuasion", "Disguise"),
            step("gain_talent", name="Dockside Contacts", points=2),
            story="Tam paid for every round in Low Harbour, and remembered every name.",
        )
    )
    table.take(vesna, step("spend_points", points=1), story="Threading the wreck field with one engine out.")

    table.award(
        party,
        step("grant_trait", kind="drawback", name="Wanted in Karth", points=1),
        story="The customs cutter got a clear look at your hull.",
    )
    table.award(party, step("grant_advancement"), story="The salt vaults of Meridian are behind you.")
    table.award(
        party, step("award_points", points=4), story="Nobody was left in the vaults, not even the guard."
    )
    table.propose(
        oru,
        step("remove_drawback", name="Indentured"),
        story="Oru's share from the vaults covers the last of his contract. He will hand it over in person.",
    )
    table.propose(
        ilse,
        ADVANCE,
        *ranks("Magic", "Divination", "Divination", "Apportation"),
        step("gain_talent", name="Patron", points=3, drawback={"name": "Oath of Silence", "points": 2}),
        story="The Abbess of Meridian saw what Ilse did. She will teach her, if Ilse never speaks of it.",
    )


def _crew(table: Table, players: Sequence[User]) -> list[Character]:
    return [
        table.bring(
            players[0],
            "Vesna Kade",
            "Pilot of the Magpie. She left the navy with its best jacket.",
            rank="Novice +2",
            class_attribute="Agility",
            attributes={"Agility": "3D", "Perception": "3D+1", "Presence": "2D+2"},
            skills={
                "Ranged Weapons": skill("Agility", 3, Blasters=1),
                "Drive/Pilot": skill("Agility", 2, Freighters=2),
                "Search": skill("Perception", 1),
            },
            talents={"Steady Hands": {"points": 1}},
        ),
        table.bring(
            players[1],
            "Oru",
            "A dock loader who followed his crate on board.",
            class_attribute="Strength",
            attributes={"Strength": "4D+1", "Stamina": "3D+1", "Agility": "2D+1"},
            skills={"Athletics": skill("Strength", 2, Lifting=1), "Melee Weapons": skill("Agility", 2)},
            talents={"Brawny": {"points": 1, "lifting": 2}},
            drawbacks={"Indentured": {"points": 2}},
        ),
        table.bring(
            players[2],
            "Tam Sorrel",
            "Has four passports, and a favourite.",
            class_attribute="Presence",
            attributes={"Presence": "4D", "Intellect": "3D", "Agility": "2D+2"},
            skills={
                "Charm": skill("Presence", 2),
                "Languages": skill("Intellect", 2),
                "Stealth": skill("Agility", 1),
            },
        ),
        table.bring(
            players[3],
            "Sister Ilse",
            "Booked passage for one stop, eleven stops ago.",
            class_attribute="Magic",
            attributes={"Willpower": "3D+2", "Intellect": "3D", "Magic": "2D+1"},
            skills={"Divination": skill("Magic", 1), "Resolve": skill("Willpower", 2)},
            powers=["Second Sight"],
        ),
    ]
