"""A game that the site has never heard of works on the default templates alone."""

import re

from rules.systems import SYSTEMS
from tests.server import ROOT


def test_from_creation_to_approval(lantern):
    gm, player = lantern.gm, lantern.player
    assert "Lantern" in gm.open("/campaigns/new/")
    gm.open(lantern.url("settings")).press("Save settings", {"house.secret_price": "3"})
    form = player.open(lantern.url("paper_character")).press("Add name")
    form.press(
        "Send to the GM", {"sheet.virtues.Cunning": "5", "sheet.secrets.0.value": "the well"}, name="Wick"
    )
    gm.open("/queue/").press("Accept")
    gm.open(lantern.campaign).follow("Give oil").press("Give oil", {"give_oil.flasks": "4"})

    form = player.open("/").follow("Level up")
    assert "More Cunning costs 5 flasks of oil, and you have 4." in form
    form.press("Pick: Train Courage").press("Learn a secret", {"learn_secret.name": "the stair"}).press(
        "Send to the GM"
    )
    queue = gm.open("/queue/")
    assert "Price: 4 flasks of oil" in queue
    queue.press("Approve")

    assert "Oil 0 Depth 0 Virtues Courage 2 Cunning 5 Secrets the well the stair" in player.page("character")
    assert "Virtues Courage 1 → 2" in player.page("history").follow("What changed")


def test_no_code_of_the_site_names_a_game():
    names = [re.sub("[- ]", ".", name) for system in SYSTEMS.values() for name in (system.slug, system.title)]
    # "Custom" is also a plain word, so it counts only as a slug or in a path.
    names[names.index("custom")] = r"""["'/.]custom\b"""
    files = [
        *(ROOT / "campaigns").rglob("*.*"),
        *(ROOT / "static").rglob("*.*"),
        *(ROOT / "templates").rglob("*.html"),
    ]
    own = [
        file
        for file in files
        if file.suffix != ".png"
        and not {"demo", "game_editor", "games", "__pycache__"} & set(file.relative_to(ROOT).parts)
    ]

    assert [file for file in own if re.search("|".join(names), file.read_text("utf-8"), re.IGNORECASE)] == []
