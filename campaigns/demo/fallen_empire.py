"""The demo's Fallen Empire campaign: strangers on an old imperial road."""

from collections.abc import Sequence

from campaigns.characters.models import Character
from campaigns.demo.table import Table, step
from rules.engine.model import Json

DESCRIPTION = "The empire is gone, but its road is still there. Four travellers mean to see where it ends."


def ability(name: str) -> Json:
    return step("raise_ability", ability=name)


def detail(ability: str, name: str) -> Json:
    return step("add_detail", ability=ability, name=name)


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = [
        table.add_character(
            table.players[0], "Maren Ashgrove", "A toll keeper on a road where nobody has paid in years."
        ),
        table.add_character(
            table.players[1], "Big Hodd", "A huge, silent drover, with old ink under his nails."
        ),
        table.add_character(table.players[2], "Livia Corvane", "Wears a senator's ring, turned inward."),
        table.add_character(
            table.players[3], "Old Tessaly", "Sells lamp oil, and is never seen to light a lamp."
        ),
    ]
    _the_bridge(table, party)
    _the_archive(table, party)


def _the_bridge(table: Table, party: Sequence[Character]) -> None:
    maren, hodd, livia, tessaly = party
    table.calendar.begin_evening()
    table.take(hodd, ability("physical"), story="The cart slips off the bridge. Hodd doesn't let it.")
    table.take(maren, ability("mental"), story="She counted the riders by their dust, an hour ago.")
    table.take(maren, detail("mental", "perception"), story="“And one of their horses is lame.”")
    table.take(livia, ability("social"), story="She gives one order, and the deserters stand up straight.")
    table.take(
        livia, detail("social", "etiquette"), story="She corrects the bandit chief's bow. He tries it again."
    )
    table.take(tessaly, ability("magical"), story="Every lamp on the cart lights at once.")
    table.take(tessaly, step("learn_path", name="Fire"), story="“I never said that it was the oil.”")
    table.take(maren, step("split_harm", severity="lesser"), story="The bolt finds mail under her shawl.")
    table.approve(
        table.propose(
            maren,
            step("add_trait", name="Knows Every Road"),
            story="Her mother made her recite the milestones instead of prayers.",
        )
    )
    table.approve(
        table.propose(
            livia,
            step("add_ally", name="Captain Oren", enemy="an enemy yet unknown"),
            story="The ferry captain kneels when he sees the ring. Someone on the bank sees it too.",
        )
    )
    table.close_out("The Toll House", "Four strangers, one grain cart, and riders behind.", party)
    table.calendar.begin_evening()
    table.roll_in_play(hodd, "Physical", "Hauling the cart across")
    table.roll_in_play(livia, "Social", "A parley at the far end")
    table.close_out(
        "Varrow Bridge",
        "The grain crossed the bridge, and so did all of you.",
        party,
        outcome="success",
        sessions=2,
    )


def _the_archive(table: Table, party: Sequence[Character]) -> None:
    maren, hodd, livia, tessaly = party
    table.calendar.begin_evening()
    table.roll_in_play(maren, "Mental", "The old inscription")
    table.take(hodd, detail("mental", "knowledge"), story="Hodd reads the old script aloud, and corrects it.")
    table.take(hodd, ability("physical"), story="The vault door was made for six men to move.")
    table.take(maren, step("add_box", track="equipment"), story="Of course she brought a rope.")
    table.take(tessaly, ability("magical"), story="She asks the fire to wait, and it waits.")
    table.take(
        tessaly,
        step("add_box", track="mana_burnout"),
        story="Her hands are smoking. She puts them in her pockets.",
    )
    table.award([tessaly], step("start_roll"))
    table.award([tessaly], step("die"), story="She held the burning roof up until the last of you was out.")
    table.take(tessaly, step("transfer_to_soul", points=5), story="One lamp on the cart will not go out.")
    table.close_out(
        "The Burning Archive",
        "The archive is ash, but you have the last emperor's will. *Tessaly stayed behind.*",
        party,
        outcome="partial",
        sessions=3,
        milestone=True,
    )
    table.set_mark(maren, "stress", 2)
    table.set_mark(maren, "coins", 7)
    table.set_mark(hodd, "lesser", 1)
    table.set_mark(livia, "coins", 12)
    table.pack(hodd, "Drover's staff")
    table.pack(livia, "The last emperor's will", note="Scorched at one corner.")
    table.set_goal(maren, abilities={"mental": 4}, details={"mental": ["knowledge"]})
    table.calendar.skip_to(days_after=1, hour=9)
    table.propose(
        hodd,
        step("add_trait", name="Raised by Archivists"),
        story="He knew which shelf to save. He learned to walk between those shelves.",
    )
    table.calendar.skip_to(days_after=1, hour=19)
    table.propose(
        livia,
        step("add_ally", name="The Widow Sarn", enemy="Prefect Dolabar"),
        story="The Widow will hide the will. The Prefect is not named in it, and expected to be.",
    )
