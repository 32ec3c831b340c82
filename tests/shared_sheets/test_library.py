"""Each kind of shared sheet has a library of its own, apart from the characters'."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.campaign.models import Campaign
from campaigns.game_editor.game_sources import game_file_of, start_chosen_game
from campaigns.library import operations
from campaigns.library.loading import library_of, rows_in_play
from rules.engine.refusals import Refusal
from rules.games.custom.files import read_game_file, write_game_file
from tests.game_editor.scenes import editor, form_for, offer_starter, part_url, review, save
from tests.shared_sheets.crews import GAME, named, page_of, room, start
from tests.steps import step

ROWS = """
[[library]]
kind = "Rooms"
name = "Rooms"
description = "Where you sleep."

[[shared.Crew.library]]
kind = "Rooms"
name = "Vault"
description = "Holds the take."
availability = "open"

[[shared.Crew.library]]
kind = "Rooms"
name = "Workshop"
requires = "Vault; Crypt or Cellar"

[[shared.Crew.library]]
kind = "Rooms"
name = "Crypt"
description = "Under the floor."
availability = "secret"

[[shared.Ship.library]]
kind = "Hulls"
name = "Sloop"
description = "Quick and frail."
"""


def upload(table, text):
    file = SimpleUploadedFile("game.toml", text.encode())
    return table.gm.open(table.url("game_text")).press("Keep", file=file)


@pytest.fixture
def stocked(table):
    upload(table, GAME + ROWS)
    save(table)
    return table


def rows(table, shared_as):
    return {row.name: row for row in library_of(table.campaign, shared_as).rows(with_secrets=True)}


def tab(person, sheet="Crew"):
    return person.open(person.table.url("library")).follow(sheet)


def thing(table, name, sheet="Crew"):
    return table.gm.open(part_url(table, "groups", stat=name, sheet=sheet))


def rename_kind(table, old, new):
    form_for(table, "shared", old).press("Keep in", name=new)


def test_a_game_file_keeps_each_sheets_rows_apart():
    file = read_game_file((GAME + ROWS).replace("shared.Ship", 'shared."Sky ship"'))

    assert {name: len(each) for name, each in file.libraries.items()} == {"": 1, "Crew": 3, "Sky ship": 1}
    assert "library" not in file.game.to_json()["shared"]["Crew"]
    assert read_game_file(write_game_file(file.game.to_json(), file.libraries)) == file


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[[shared.Ship.library]]\nkind = "Rooms"\nname = "Hold"', "The Ship library's row 1 can't be used"),
        ('[shared.Ship.library]\nname = "Hold"', r"each begun with \[\[shared.Ship.library\]\]"),
        (
            ROWS + '[[shared.Crew.library]]\nkind = "Rooms"\nname = "vault"',
            "The Crew library has vault twice",
        ),
        ("[[library]]\n" * 2500 + "[[shared.Crew.library]]\n" * 2501, "5,001 rows"),
    ],
    ids=["kind", "shape", "twice", "too many"],
)
def test_a_bad_row_is_refused_with_its_sheets_name(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_game_file(GAME + text)


def test_a_file_or_a_copy_starts_a_campaign_with_every_library(stocked):
    download = stocked.gm.client.get(stocked.url("game_file"), {"secrets": "yes"}).content

    for choice in ("file", f"copy-{stocked.id}"):
        new = start_chosen_game(
            gm=stocked.gm.user, name="Again", choice=choice, upload=read_game_file(download)
        )
        new.refresh_from_db()
        assert rows_in_play(new) == rows_in_play(stocked.campaign)
        assert new.library_rows.count() == 5


def test_a_starter_brings_its_rows(table, monkeypatch):
    offer_starter(monkeypatch, "crews", GAME + ROWS)

    page = table.gm.open(reverse("starter", args=["crews"]))
    new = start_chosen_game(gm=table.gm.user, name="Again", choice="crews")

    assert "Holds the take." in page
    assert "Crypt" not in page
    assert new.library_rows.filter(shared_as="Crew").count() == 3


def test_an_upload_is_reviewed_by_sheet_and_follows_the_drafts_renames(table):
    upload(table, (GAME + ROWS).replace("shared.Ship", "shared.Boat"))
    rename_kind(table, "Boat", "Barque")
    rename_kind(table, "Crew", "Gang")
    thing(table, "Vault", "Gang").press("Keep in", name="Safe")

    assert "For the shared sheet Gang 3 added" in review(table)
    save(table)
    assert rows(table, "Gang")["Workshop"].requires.startswith("Safe")
    assert rows(table, "Gang")["Safe"].description == "Holds the take."
    assert list(rows(table, "Barque")) == ["Sloop"]


def test_a_secret_row_reaches_no_player(stocked):
    player = stocked.player
    pages = [tab(player), tab(player, "Characters"), player.open(stocked.url("house_rules"))]
    pages += [*page_of(player, "level_up").every_step(), stocked.gm.open(stocked.url("game_file"))]
    pages.append(tab(player).follow("Download as CSV"))

    assert [page.url for page in pages if page.status != 200 or b"Crypt" in page.html] == []
    assert b"Holds the take." in pages[-1].html
    assert "Crypt" in tab(stocked.gm)
    assert "Crypt" not in tab(stocked.gm, "Characters")


def test_a_picker_describes_a_sheets_things_from_its_own_rows(stocked):
    assert "Quick and frail." in start(stocked.player, "Ship", "Gull")


def test_the_rules_the_requirements_and_the_sheet_use_the_sheets_own_rows(stocked):
    rules = stocked.player.open(stocked.url("house_rules"))
    assert all(each in rules for each in ("Where you sleep.", "Holds the take.", "Quick and frail."))
    with pytest.raises(Refusal, match="Vault"):
        stocked.player.submit(room("Workshop"), character=named())

    stocked.player.submit(room("Vault"), character=named())

    assert "Holds the take." in stocked.player.open(named())
    assert "Who has it: Lampblacks" in tab(stocked.player)


def test_the_tab_offers_a_choice_only_where_there_are_shared_sheets(table):
    assert tab(table.player, "Ship").soup.select_one("nav.chips [aria-current]").text == "Ship"
    assert table.gm.open(table.url("library") + "?sheet=Coven").status == 404

    other = start_chosen_game(gm=table.gm.user, name="Plain", choice="spend-xp")
    assert not table.gm.open(f"/campaigns/{other.pk}/library/").soup.select("nav.chips")


def test_the_tabs_forms_change_only_the_chosen_library(stocked):
    gm = stocked.gm
    stocked.player.submit(room("Vault"), character=named())

    page = (
        tab(gm)
        .follow("Add a row")
        .press("Add to the library", kind="Rooms", name="Rooms", description="All.")
    )
    page = page.follow("Edit Vault").press("Save", description="Holds more.")
    page = page.follow("Edit Crypt").press("Save", name="Tomb")
    assert rows(stocked, "Crew")["Workshop"].requires == "Vault; Tomb or Cellar"
    page = page.follow("Edit Vault").press("Delete Vault")
    page = page.press("Save these choices", {"policy-Rooms": "no"})

    assert "Workshop" in page
    assert "Holds more." in stocked.player.open(named())
    assert [rows(stocked, each)["Rooms"].description for each in ("", "Crew")] == ["Where you sleep.", "All."]
    policies = [library_of(stocked.campaign, each).write_in_policy("Rooms") for each in ("", "Crew")]
    assert policies == ["usual", "no"]


def test_a_spreadsheet_or_another_campaign_fills_the_chosen_library(stocked):
    page = tab(stocked.gm).follow("Paste or upload").press("Preview", text="kind,name\nRooms,Rooms")
    assert "Workshop" in page.press("Import")

    other = start_chosen_game(gm=stocked.gm.user, name="Other", choice="file", upload=read_game_file(GAME))
    page = stocked.gm.open(f"/campaigns/{other.pk}/library/import/?sheet=Crew")
    page.press("Preview", source=stocked.id).press("Import")

    copied = other.library_rows.values_list("shared_as", "name")
    assert set(copied) == {("Crew", name) for name in ("Rooms", "Vault", "Workshop", "Crypt")}


def test_approving_a_crews_write_in_adds_it_to_the_crews_library(table):
    proposal = table.player.propose(step("raise", group="Rooms", name="Dock", to=1), character=named())

    table.gm.open(proposal).press("Approve, and add to the library")

    assert list(table.campaign.library_rows.values_list("shared_as", "kind", "name")) == [
        ("Crew", "Rooms", "Dock")
    ]


def test_a_description_follows_renames_of_its_thing_its_group_and_its_sheet(stocked):
    tab(stocked.gm).press("Save these choices", {"policy-Rooms": "ask"})
    open_form = tab(stocked.gm).follow("Add a row")
    rename_kind(stocked, "Crew", "Gang")
    form_for(stocked, "groups", "Rooms", "Gang").press("Keep in", name="Upgrades")
    assert thing(stocked, "Vault", "Gang").value("description") == "Holds the take."

    thing(stocked, "Vault", "Gang").press("Keep in", name="Safe", description="Locked.")
    assert rows(stocked, "Crew")["Vault"].description == "Locked."
    save(stocked)

    assert rows(stocked, "Gang")["Safe"][:3] == ("Upgrades", "Safe", "Locked.")
    assert rows(stocked, "Gang")["Workshop"].requires.startswith("Safe")
    assert rows(stocked, "")["Rooms"].kind == "Rooms"
    assert library_of(stocked.campaign, "Gang").write_in_policy("Upgrades") == "ask"
    open_form.press("Add to the library", kind="Luck", name="Luck")
    assert "Luck" in rows(stocked, "Gang")


def test_a_new_sheet_that_takes_a_renamed_ones_name_has_its_own_rows(stocked):
    rename_kind(stocked, "Crew", "Gang")
    editor(stocked).follow("Add a shared sheet").press("Keep in", name="Crew")
    form_for(stocked, "groups", sheet="Crew").press("Keep in", name="Rooms", kind="list", more="Vault")
    assert thing(stocked, "Vault").value("description") == ""

    thing(stocked, "Vault").press("Keep in", description="A new one.")
    rename_kind(stocked, "Crew", "Cult")
    assert "A new one." not in tab(stocked.player)
    save(stocked)

    descriptions = [rows(stocked, each)["Vault"].description for each in ("Gang", "Cult")]
    assert descriptions == ["Holds the take.", "A new one."]


def test_a_removed_sheets_rows_wait_for_it_to_come_back(stocked):
    tab(stocked.gm, "Ship").press("Save these choices", {"policy-Hulls": "no"})
    form_for(stocked, "shared", "Ship").press("Remove Ship")
    assert "1 library row will be out of sight" in review(stocked)
    save(stocked)
    assert "Ship" not in game_file_of(stocked.campaign, with_secrets=True).libraries

    upload(stocked, GAME.replace("shared.Ship", "shared.SHIP"))
    save(stocked)

    assert rows(stocked, "SHIP")["Sloop"].description == "Quick and frail."
    assert library_of(stocked.campaign, "SHIP").write_in_policy("Hulls") == "no"


def test_the_limits_count_all_the_libraries_and_rows_that_come_back(stocked, monkeypatch):
    monkeypatch.setattr(operations, "MAX_ROWS", 5)

    def add_row():
        return tab(stocked.gm).follow("Add a row").press("Add to the library", kind="Rooms", name="Dock")

    assert "at most 5 rows, with those of its shared sheets" in add_row()
    form_for(stocked, "shared", "Ship").press("Remove Ship")
    save(stocked)
    add_row()
    upload(stocked, GAME)

    assert "delete some rows first" in review(stocked)


def test_released_policies_become_the_characters(table):
    Campaign.objects.update(write_in_policies={"Rooms": "no"}, library_version="released")

    migration = import_module("campaigns.campaign.migrations.0012_write_in_policies_by_sheet")
    migration.file_under_the_characters(apps, None)

    assert [library_of(table.campaign, each).write_in_policy("Rooms") for each in ("", "Crew")] == [
        "no",
        "usual",
    ]
