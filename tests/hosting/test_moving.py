"""Moving characters from one running site to another."""

import json
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from campaigns.demo.building import STORIES
from rules import replay
from rules.systems import SYSTEMS
from tests.remote import Remote
from tests.server import Server, with_demo
from tests.site.pages import text_of

# Each import is slow, so of the starters' sheets only the crew and a character with two classes move.
LEFT_BEHIND = {"Orla Flint", "Tansy Underbough", "Wick", "Captain Dunmore"}


def history(gm, character):
    """Return the text of each entry on the history pages, oldest first."""
    entries, query = [], ""
    while query is not None:
        page = gm.open(f"{character}history/{query}").soup
        for entry in page.select("main li[id^=entry-]"):
            entries.insert(0, [text_of(part) for part in entry.select("blockquote, .changes, .price, a.tag")])
            entries[0] += [text_of(line) for line in entry.select(".steps li") if entry["id"] != "entry-0"]
        older = page.find("a", string="Older")
        query = older and older["href"]
    return entries


def look_of(portrait):
    """Return a rough copy's pixels, since an import draws a portrait anew."""
    return list(Image.open(BytesIO(b64decode(portrait))).resize((4, 4)).tobytes()) if portrait else []


@pytest.mark.slow
def test_each_demo_character_moves_to_a_second_site_with_the_same_sheet_and_history(tmp_path):
    games = set()

    with (
        Server(with_demo(tmp_path / "first"), "--demo") as first,
        Server(with_demo(tmp_path / "second"), "--demo") as second,
    ):
        here, there = Remote(first, "gm"), Remote(second, "gm")
        for campaign in (f"/campaigns/{number + 1}/" for number in range(len(STORIES))):
            archive = ZipFile(BytesIO(here.open(f"{campaign}export/").body))
            for name in (each for each in archive.namelist() if each.endswith(".json")):
                original = f"/characters/{name.removesuffix('.json').rpartition('-')[2]}/"
                text = here.open(f"{original}export/").body
                assert text == archive.read(name)
                if (file := json.loads(text))["name"] in LEFT_BEHIND:
                    continue

                proposal = there.press(f"{campaign}characters/import/", "Import", text=text)
                copy = proposal.soup.select_one(".tabs a")["href"]
                there.press(proposal, "Accept")

                again = json.loads(there.open(f"{copy}export/").body)
                assert list(replay(again)) == ["sheet"]
                assert replay(again) == replay(file)
                assert look_of(again.pop("portrait", None)) == pytest.approx(
                    look_of(file.pop("portrait", None)), abs=3
                )
                if file["start"].get("creating"):
                    # An import writes out the starting numbers that a new sheet leaves to its game.
                    assert replay(again | {"entries": []}) == replay(file | {"entries": []})
                    again["start"] = file["start"]
                assert again | {"entries": []} == file | {"entries": []}
                # An import puts a stepless entry before one that made the character in stages.
                added = int(bool(file["entries"][0]["steps"]))
                moved = again["entries"][added:][: len(file["entries"])]
                assert moved == [entry | {"imported": True} for entry in file["entries"]]
                entries, copied = history(here, original), history(there, copy)[added:]
                assert copied[added : len(entries)] == entries[added:]
                assert copied[-1] == ["Joined the campaign, with a history from a file"]
                games.add(file["system"])

    assert games == set(SYSTEMS)
