"""The demo's Ron D6 campaign: smugglers on a frontier run."""

from campaigns.characters.models import Character
from campaigns.demo.table import Table, step
from rules.engine.model import Json

DESCRIPTION = "The freighter *Magpie* carries what the frontier needs, past those who would rather it didn't."

ADVANCE = step("advance")


def pips(*attributes: str) -> list[Json]:
    return [step("add_pip", attribute=attribute) for attribute in attributes]


def ranks(attribute: str, *skills: str) -> list[Json]:
    return [step("raise_skill", name=skill, attribute=attribute) for skill in skills]


def powers(*names: str) -> list[Json]:
    return [step("learn_power", name=name) for name in names]


def skill(attribute: str, ranks: int, **specializations: int) -> Json:
    return {"attribute": attribute, "ranks": ranks, "specializations": specializations}


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = vesna, oru, tam, ilse = _crew(table)
    for character, colour in zip(party, ("#d9714a", "#7fa383", "#e0a63c", "#9d8fc4"), strict=True):
        table.add_portrait(character, colour)
    table.edit_details(
        vesna, notes="Owes Tam 40 crowns.", gm_notes="Her old captain commands the customs cutter."
    )

    table.calendar.begin_evening()
    table.roll_in_play(vesna, "Drive/Pilot", "Through the wreck field")
    table.roll_in_play(oru, "Strength", "Holding the cargo")
    table.close_out(
        "The Karth Blockade",
        "You ran the blockade with a hold full of **fever medicine** and the lights off.\n\n"
        "- Vesna took the wreck field at full burn.\n- Tam was, briefly, a customs inspector.",
        party,
        {vesna: {"extra_points": 1}},
        notes="The cutter's captain recognised Vesna's jacket.",
        advancements=1,
        points=3,
    )
    table.calendar.skip_to(days_after=1, hour=8)
    table.take(
        vesna,
        ADVANCE,
        *pips("Agility", "Agility", "Agility"),
        *ranks("Agility", "Ranged Weapons", "Dodge", "Drive/Pilot"),
        story="Three weeks of target practice in the cargo hold.",
    )
    table.calendar.skip_to(days_after=1, hour=21)
    table.take(
        oru,
        ADVANCE,
        *pips("Strength", "Strength", "Stamina"),
        *ranks("Strength", "Athletics"),
        *ranks("Stamina", "Fortitude", "Fortitude"),
        story="The cargo clamps failed in the wreck field. Oru held the medicine in place for an hour.",
    )
    table.calendar.skip_to(days_after=3, hour=13)
    table.take(
        ilse,
        ADVANCE,
        *powers("Far Hearing", "Still Mind"),
        *pips("Magic", "Magic", "Willpower"),
        story="With the engines off she could hear the cutter's crew, a mile away, deciding to turn left.",
    )
    table.calendar.begin_evening()
    table.approve(
        table.propose(
            tam,
            ADVANCE,
            *ranks("Presence", "Charm", "Persuasion", "Disguise"),
            step("gain_talent", name="Dockside Contacts", points=2),
            story="Tam paid for every round in Low Harbour, and remembered every name.",
        )
    )
    low_harbour = table.close_out(
        "Low Harbour",
        "A quiet night ashore, until the posters went up. Oru minded the ship.",
        [vesna, tam, ilse],
        points=1,
    )
    table.calendar.skip_to(days_after=1, hour=9)
    table.catch_up(low_harbour, oru)
    mistake = table.award([tam], step("award_points", points=20), story="For the forged permit.")
    table.award(
        party,
        step("grant_trait", kind="drawback", name="Wanted in Karth", points=1),
        story="The customs cutter got a clear look at your hull in #1.",
    )
    table.calendar.skip_to(days_after=1, hour=12)
    table.undo(mistake[0], "That was meant to be 2, not 20.")
    table.award([tam], step("award_points", points=2), story="For the forged permit.")
    table.calendar.begin_evening()
    table.take(vesna, step("spend_points", points=1), story="Landing with one engine out.")
    table.set_mark(vesna, "fate_points", 1)
    table.pack(vesna, "Heavy blaster", note="5D damage. It pulls to the left.")
    table.pack(vesna, "Medpack", 3)
    table.roll_in_play(vesna, "Ranged Weapons", "The cutter's searchlight")
    table.roll_in_play(tam, "Presence")
    table.roll_in_play(ilse, "Divination", "Which stair is dry?")
    table.set_mark(ilse, "fate_points", 2)
    table.pack(oru, "Cargo hook")
    table.pack(tam, "Passport", 4, "One is nearly genuine.")
    table.pack(ilse, "Prayer beads")
    table.set_goal(vesna, skills={"Ranged Weapons": {"ranks": 5}, "Drive/Pilot": {"ranks": 5}})

    table.close_out(
        "The Salt Vaults",
        "Under Meridian abbey you found the vaults, the flood, and the way out, *in that order*. "
        "Nobody was left behind, not even the guard.",
        party,
        advancements=1,
        points=4,
    )
    table.calendar.skip_to(days_after=1, hour=8)
    counter_offered = table.propose(
        tam,
        ADVANCE,
        *pips("Presence", "Presence", "Intellect"),
        step("gain_talent", name="Diplomatic Immunity", points=5),
        story="The abbey's seal fell into Tam's pocket in #3.",
    )
    table.calendar.skip_to(days_after=1, hour=12)
    table.counter(
        counter_offered,
        ADVANCE,
        *pips("Presence", "Presence", "Intellect"),
        step("gain_talent", name="A Convincing Seal", points=2),
        message="It will fool a gate guard, but not an embassy.",
    )
    stowaway = table.add_character(
        None, "The Stowaway", "Lives behind the water tank.", attributes={"Agility": "4D"}
    )
    table.edit_details(stowaway, is_private=True)
    table.change_house_rules(creation_only_talents=["Noble Birth"])
    table.calendar.skip_to(days_after=1, hour=18)
    table.propose(
        oru,
        step("remove_drawback", name="Indentured"),
        story="Oru's share from the vaults covers the last of his contract. He will hand it over in person.",
    )
    table.calendar.skip_to(days_after=1, hour=21)
    patron = table.propose(
        ilse,
        ADVANCE,
        *ranks("Magic", "Divination", "Divination", "Apportation"),
        step("gain_talent", name="Patron", points=3, drawback={"name": "Oath of Silence", "points": 2}),
        story="The Abbess of Meridian saw what Ilse did. She will teach her, if Ilse never speaks of it.",
    )
    table.calendar.skip_to(days_after=2, hour=12)
    table.comment(patron, table.gm, "Does the oath cover writing it down?")
    table.calendar.skip_to(days_after=2, hour=20)
    table.comment(patron, table.players[3], "She hasn't asked, and doesn't mean to.")


def _crew(table: Table) -> list[Character]:
    return [
        table.add_character(
            table.players[0],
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
        table.add_character(
            table.players[1],
            "Oru",
            "A dock loader who followed his crate on board.",
            class_attribute="Strength",
            attributes={"Strength": "4D+1", "Stamina": "3D+1", "Agility": "2D+1"},
            skills={"Athletics": skill("Strength", 2, Lifting=1), "Melee Weapons": skill("Agility", 2)},
            talents={"Brawny": {"points": 1, "lifting": 2}},
            drawbacks={"Indentured": {"points": 2}},
        ),
        table.add_character(
            table.players[2],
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
        table.add_character(
            table.players[3],
            "Sister Ilse",
            "Booked passage for one stop, eleven stops ago.",
            class_attribute="Magic",
            attributes={"Willpower": "3D+2", "Intellect": "3D", "Magic": "2D+1"},
            skills={"Divination": skill("Magic", 1), "Resolve": skill("Willpower", 2)},
            powers=["Second Sight"],
        ),
    ]
