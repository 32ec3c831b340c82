"""Shared sheets, the stash and clocks in zips, in print, in chat and behind share links."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.characters.models import Character
from campaigns.membership.operations import set_shared_players
from campaigns.transfer.library_import import import_library_file
from campaigns.transfer.sharing import share
from tests.party.heist import play_heist
from tests.shared_sheets.crews import named, page_of
from tests.site.pages import Visitor, text_of


@pytest.fixture
def heist(db):
    return play_heist()


def zip_of(page):
    files = ZipFile(BytesIO(page.html))
    return {name: files.read(name).decode() for name in files.namelist()}


def test_only_the_gms_zip_has_secret_clocks_and_private_names(heist):
    Character.objects.individuals().update(is_private=True)
    Character.objects.shared().update(notes="The safe is behind the stove.")
    set_shared_players(character=named(), gm=heist.gm.user, players=[heist.player.user])
    rows = "kind,name,availability\nRooms,Dock,\nRooms,Crypt,secret"
    import_library_file(campaign=heist.campaign, gm=heist.gm.user, contents=rows, shared_as="Crew")
    settings = heist.gm.open(heist.url("settings"))

    whole = zip_of(heist.gm.open(heist.url("export_campaign")))
    party = zip_of(heist.gm.open(settings.soup.select_one("a[href*='/export/?']")["href"]))

    assert "- Betrayal: 0/6 (secret)\n- Seals: 1/3, with box 2 ticked" in whole["clocks.md"]
    assert "- Knife ×2 · Stab 1d4" in party["stash.md"]
    assert "pat handed Knife to Vesna." in whole["stash.md"]
    assert "Dock" in party["library-crew.csv"]
    assert "Seals" in party["clocks.md"]
    assert f"characters/lampblacks-{named().pk}.json" in party
    for secret in ("Betrayal", "Vesna", "stove", "Crypt"):
        assert (secret in str(whole), secret in str(party)) == (True, False)


def test_print_chat_and_csv_follow_each_sheets_own_game(heist):
    vesna, crew = map(text_of, heist.other.open(heist.url("print_party")).soup.select(".paper"))
    chat = heist.player.page("exports").soup.select_one("#markdown").text

    assert "Knife Stab 1d4" in vesna
    assert "Raft" in vesna
    assert "Crew Lampblacks Players the whole party" in crew
    assert ("Purse 18" in chat, "Scratch" in chat) == (True, False)
    assert "**Lampblacks** · Crew - Coin 4 · Rep 0" in page_of(heist.other, "exports")
    assert b"Coin after,Rep after" in page_of(heist.other, "history_csv").html


@pytest.mark.parametrize(
    ("name", "shown"), [("Vesna", ["On the job", "Raft", "Stab 1d4"]), ("Lampblacks", ["Crew", "Heat"])]
)
def test_a_share_link_shows_one_sheet_with_nothing_to_press(heist, name, shown):
    Character.objects.update(notes="The safe is behind the stove.")

    page = Visitor().open(share(character=named(name), actor=heist.player.user))

    assert [each for each in shown if each not in page] == []
    assert [text_of(each) for each in page.soup.select("main :is(form, button, input)")] == ["Print"]
    assert not page.soup.select("a[href*='/characters/'], a[href*='/campaigns/']")
    for private in ("stove", "Betrayal", "Seals", "Cinder", "olly", "whole party", "docks", "Lesson"):
        assert private not in page.html.decode()
