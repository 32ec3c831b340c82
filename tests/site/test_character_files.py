"""Exporting and importing characters, and downloading a campaign."""

import json
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.advancement.undo import undo
from campaigns.approvals import new_characters
from campaigns.campaign.operations import start_campaign
from campaigns.characters import ledger, undoing
from campaigns.characters.models import Character
from campaigns.characters.operations import edit_details
from campaigns.characters.prepared_entries import SheetChange
from campaigns.transfer import imported_character
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.importing import import_character
from campaigns.transfer.spreadsheet import as_csv
from campaigns.transfer.zips import campaign_files
from rules import replay
from rules.engine.names import without
from rules.engine.refusals import Refusal
from rules.systems import SYSTEMS
from tests.rules.walks import Walk, house_rules
from tests.server import ROOT
from tests.site.table import Table
from tests.steps import spend, step

ZOE = (ROOT / "tests" / "formats" / "character-1.json").read_text("utf-8")
AWARD = step("award_points", points=2)


def paste(person, file, **typed):
    text = file if isinstance(file, str) else json.dumps(file)
    page = person.open(person.table.url("new_character")).follow("From a file")
    return page.press("Import", text=text, **typed)


def newest():
    return Character.objects.latest("pk")


def accepted(table, file, **typed):
    paste(table.other, file, **typed)
    table.gm.open("/queue/").press("Accept")
    return newest()


def undo_entry(table, character, number):
    undo(undos={character: [number]}, author=table.gm.user, idempotency_key=uuid4(), reason="A typo.")


def replayed(character):
    return undoing.replay(character, undoing.entries_to_replay({character: [1]})[character.pk]).sheet


def play(table, walk):
    """Record a random history, with undos and changes of house rules, which may follow the last entry."""
    # On the site creation is one entry, and a walk's is several.
    character = table.gm.bring(**without(walk.start.to_json(), "creating"))
    for _ in range(8):
        character = Character.objects.get(pk=character.pk)
        walk.sheet, walk.house = character.sheet, character.ruleset.house
        if steps := walk.take_entry():
            ledger.append(
                {character: SheetChange(steps=steps)},
                author=table.gm.user,
                idempotency_key=uuid4(),
                story="Ö\n",
            )
        if walk.random.random() < 0.3:
            table.gm.replace_house_rules(house_rules(walk.system, walk.random))
        if walk.random.random() < 0.3:
            try:
                undo_entry(table, character, walk.random.randint(1, character.entry_count))
            except Refusal:
                continue
    return Character.objects.get(pk=character.pk)


@pytest.mark.parametrize("game", SYSTEMS)
@pytest.mark.slow
def test_export_import_and_export_again_loses_nothing(db, game):
    table = Table(game)

    @settings(max_examples=8)
    @given(random=st.randoms(use_true_random=True))
    def round_trip(random):
        with transaction.atomic():
            original = play(table, Walk(game, random))
            file = json.loads(to_json_text(character_file(original)))
            elsewhere = start_campaign(gm=table.gm.user, name="Elsewhere", game=game)
            table.gm.approve(
                import_character(
                    campaign=elsewhere,
                    actor=table.gm.user,
                    data=to_json_text(file).encode(),
                    idempotency_key=uuid4(),
                    from_any_game=True,
                )
            )
            copy = newest()
            again = character_file(copy)

            assert replay(file) == {"sheet": original.sheet.to_full_json(original.campaign.ruleset.house)}
            assert replay(again) == {"sheet": copy.sheet_json}
            assert replayed(copy) == copy.sheet == original.sheet
            assert again["entries"][:-1] == [entry | {"imported": True} for entry in file["entries"]]
            assert again | {"entries": []} == file | {"entries": []}
            fields = (
                "sheet_json",
                "summary",
                "balance_changes",
                "step_counts",
                "milestone",
                "undone_by__number",
            )
            before, after = (each.entries.order_by("number").values(*fields) for each in (original, copy))
            assert list(after[: original.entry_count]) == list(before)
            transaction.set_rollback(True)

    round_trip()


def test_a_file_of_the_first_format_opens(table):
    upload = SimpleUploadedFile("zoe.json", ZOE.encode("utf-16"))

    table.other.open(table.url("import_character")).press("Import", file=upload)

    zoe = table.other.character
    assert (zoe.name, zoe.sheet.character_points, zoe.is_private, zoe.is_new) == ("Zoë Marsh", 9, True, True)
    assert zoe.notes == "The key is under the seat."
    assert character_file(zoe)["entries"][2] == json.loads(ZOE)["entries"][2] | {"imported": True}


def test_only_its_player_and_the_gms_get_the_notes_and_no_one_gets_the_gms(table):
    Character.objects.update(notes="My secret", gm_notes="Her doom")
    url = f"/characters/{table.player.character.pk}/export/"

    own, gms, others = (each.client.get(url) for each in (table.player, table.gm, table.other))

    assert own["Content-Disposition"] == 'attachment; filename="vesna.json"'
    assert own.json() == gms.json() == others.json() | {"notes": "My secret"}
    assert b"My secret" not in others.content
    assert b"Her doom" not in gms.content


def test_the_gm_sees_the_sheet_the_history_and_rules_that_differed_at_any_time(table):
    paste(table.other, ZOE)

    queue = table.gm.open("/queue/")

    assert "history of 6 entries" in queue
    assert "Melee Weapons" in queue
    assert f"2, then {table.campaign.ruleset.house.attribute_pips} in the file" in queue
    assert "It would have hit anyway" in queue.follow("history of")


@pytest.mark.postgres
def test_names_in_a_file_are_shown_as_unverified(table):
    table.close_out()
    zoe = accepted(table, ZOE.replace('"by": "pat"', '"by": "<b>olly</b>"'))

    history = table.other.page("history")

    assert "Imported The file says: 1 Mar 2025, 18:00 · <b>olly</b> · approved by gail" in history
    assert not history.soup.select("#entry-2 a[href*=journal]")
    here = zoe.entries.order_by("number").values_list("author", "approver", "game_session", "by_gm")
    assert set(here[:6]) == {(None, None, None, False)}
    assert here[6][:2] == (table.other.user.pk, table.gm.user.pk)


def test_the_csv_shows_an_imported_entry_as_its_file_did(table):
    entry = {"steps": [spend()], "by": "gail", "at": "2020-03-14T19:30:00Z"}
    character = accepted(table, {"system": "ron-d6", "name": "Oru", "entries": [entry]})

    assert "1,2020-03-14 19:30,,gail (imported),," in as_csv(character).decode()


def test_an_import_is_one_line_of_the_feed_and_its_rules_are_not_the_campaigns(table):
    table.close_out()
    accepted(table, ZOE)
    table.gm.change_house_rules(attribute_pips=2)

    feed = table.gm.open(table.campaign).soup.select_one(".feed").get_text()

    assert (feed.count("Zoë"), feed.count("The house rules changed")) == (1, 1)
    assert "with a history from a file" in feed
    stops = [
        tag.text.strip()
        for tag in table.other.page("sheet_at_entry", 0).soup.select(".timeline-links .byline")
    ]
    assert stops == ["Starting sheet, imported", "Joined", "Now"]


def test_a_bare_file_gets_a_starting_entry_and_its_undos_are_renumbered(table):
    file = {"system": "ron-d6", "entries": [[AWARD], [spend()], [AWARD], {"undo": [1]}]}
    oru = accepted(table, file, name="Oru")
    assert oru.entries.get(number=4).undo == [2]
    assert oru.sheet_json == replay(file)["sheet"]

    undo_entry(table, oru, 1)

    assert newest().sheet.character_points == oru.sheet.character_points - 2
    assert replayed(newest()) == newest().sheet


def test_what_a_file_claims_for_sheets_and_prices_is_ignored(table):
    entry = {"steps": [spend()], "sheet": {"character_points": 99}, "summary": {"price": "nothing"}}
    file = {"system": "ron-d6", "name": "Oru", "sheet": entry["sheet"], "entries": [entry]}

    oru = accepted(table, file)

    assert oru.sheet.character_points == 5
    assert oru.entries.get(number=1).balance_changes == {"character_points": -1}


def test_imported_dice_are_marked_and_kept_through_an_undo(lantern):
    descend = step("descend", virtue="Courage", rolls=77)
    file = {"system": "lantern", "name": "Oru", "entries": [{"steps": [descend], "dice": "site"}]}
    paste(lantern.other, file)
    assert newest().is_new
    lantern.gm.open("/queue/").press("Accept")
    assert "as the file gives them" in lantern.other.page("rolled", 1)

    undo_entry(lantern, newest(), 1)
    lantern.other.page("roll", "descend").press("Use the same dice")

    again = newest().entries.latest("number")
    assert (again.number, again.steps, again.dice) == (4, [descend], "file")


def test_an_import_never_overwrites_and_a_double_tap_makes_one(table):
    vesna = table.player.character
    page = table.player.open(table.url("import_character"))
    request = page.request_for("Import", text=to_json_text(character_file(vesna)))

    assert table.player.post(*request).url == table.player.post(*request).url
    assert Character.objects.filter(name="Vesna").count() == 2
    assert character_file(table.player.character) == character_file(vesna)


def test_a_gm_imports_for_a_guest_and_looks_before_accepting(table):
    assert "1 of its rules changed during its history" in paste(table.gm, ZOE, for_guest="on")
    table.gm.open("/queue/").press("Accept")

    assert (newest().player, newest().is_active) == (None, True)


def test_a_rejected_import_cannot_be_edited_but_can_be_sent_again_or_deleted(table):
    paste(table.other, ZOE)
    zoe = newest()
    table.gm.reject(zoe.proposals.get())
    with pytest.raises(Refusal, match="can't be edited"):
        new_characters.edit_start(character=zoe, actor=table.other.user, sheet=zoe.sheet, seen=zoe.sheet)

    table.other.page("edit_start").press("Send it again")
    assert "history of 6 entries" in table.gm.open("/queue/")

    table.other.page("edit_start").follow("Delete").press("Delete", name=table.other.character.name)
    assert Character.objects.count() == table.campaign.house_rules_versions.count() == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Choose a character file, or paste its text"),
        (ZOE[:-5], "This isn't JSON"),
        ('{"system": "c22"}', "and the campaign plays"),
        ('{"system": "ron-d6"}', "Type a name"),
        ('{"system": "ron-d6"}\n{"system": "ron-d6"}', "holds 2 characters"),
        (ZOE.replace('"format_version": 1', '"format_version": 3'), "later release"),
        (ZOE.replace('"points": 1', '"points": 50'), "entry 2, counting from 0, is refused"),
        (ZOE.replace("2025-03-08T", "0001-01-01T"), "entry 1 can't be used: at must be a time"),
        (ZOE.replace('"by": "pat"', '"by": []'), "entry 0 can't be used: by must be text"),
        (ZOE.replace("A lucky", "\\u0000"), "can't be shown, in entries.2.story"),
        (ZOE.replace("character_points", "\\ud800"), "can't be shown, in start"),
        (ZOE.replace('"points": 1', '"points": NaN'), "isn't finite, in entries.2.steps.0.points"),
    ],
    ids=range(12),
)
def test_a_bad_file_names_its_cause_keeps_the_text_and_stores_nothing(table, text, cause):
    page = paste(table.other, text)

    assert cause in page
    assert page.value("text").strip() == text.strip()
    assert Character.objects.count() == 1


def test_a_long_history_is_replayed_without_the_database(table, django_assert_num_queries):
    data = json.dumps({"system": "ron-d6", "name": "Oru", "entries": [[AWARD], [spend()]] * 1000}).encode()
    campaign = table.campaign

    with django_assert_num_queries(0):
        parsed = imported_character.read_character(campaign, data)
    assert len(parsed.entries) == 2001
    import_character(campaign=campaign, actor=table.gm.user, data=data, idempotency_key=uuid4())

    assert newest().entry_count == newest().entries.count() == 2001
    assert replayed(newest()) == newest().sheet


def test_a_gm_downloads_the_campaign(table):
    table.close_out("The <Blockade>", recap="We **ran**. <script>x</script>", gm_notes="The mole is Oru.")
    vesna, twin = table.player.character, table.accept(table.other, "../Vesna")
    edit_details(character=vesna, actor=table.gm.user, edits={}, portrait=b"RIFF")

    response = table.gm.client.get(table.gm.open(table.url("settings")).find("a", "Download")["href"])

    archive = ZipFile(BytesIO(response.getvalue()))
    assert set(archive.namelist()) == {
        "journal.md",
        "gm-notes.md",
        "attendance.csv",
        "proposals.md",
        f"characters/vesna-pat-no1-{vesna.pk}.json",
        f"characters/vesna-pat-no1-{vesna.pk}.webp",
        f"characters/vesna-olly-no1-{twin.pk}.json",
    }
    assert replay(json.loads(archive.read(f"characters/vesna-pat-no1-{vesna.pk}.json"))) == {
        "sheet": vesna.sheet_json
    }
    journal = archive.read("journal.md").decode()
    assert "## Game session 1: The \\<Blockade\\>" in journal
    assert "We **ran**. &lt;script>" in journal
    assert "mole" not in journal
    assert b"The mole is Oru." in archive.read("gm-notes.md")


def test_a_players_zip_has_only_what_they_may_see(table):
    table.close_out(gm_notes="A secret")
    Character.objects.update(notes="A secret", gm_notes="A secret")
    paste(table.player, ZOE)

    files = dict(campaign_files(table.campaign.seats.get(user=table.other.user)))

    assert len(files) == 3
    assert "A secret" not in str(files)


@pytest.mark.postgres
def test_the_queries_for_a_queue_of_imports_do_not_grow(table):
    def queries():
        paste(table.other, ZOE)
        table.close_out()
        with CaptureQueriesContext(connection) as made:
            table.gm.client.get("/queue/")
        return len(made)

    assert queries() == queries()


@pytest.mark.postgres
def test_a_zip_is_sent_one_character_at_a_time_with_one_query_for_each(table):
    for _ in range(3):
        paste(table.other, ZOE)
        table.close_out()
    chunks = table.gm.client.get(table.url("export_campaign")).streaming_content
    assert b"journal.md" in next(chunks)

    for _ in range(4):
        with CaptureQueriesContext(connection) as made:
            assert next(chunks).count(b"characters/") == 1
        assert len(made) == 1


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"story": 7}, "story must be text"),
        ({"story": "x" * 20_001}, "story has 20,001 characters, and 20,000 is the most"),
        ({"at": "last Tuesday"}, "at must be a time such as"),
    ],
)
def test_what_a_file_says_of_an_entry_is_checked_too(table, said, cause):
    file = {"system": "ron-d6", "name": "Zoë", "entries": [{"steps": [AWARD], **said}]}

    assert f"entry 0 can't be used: {cause}" in paste(table.other, file)


def test_a_file_and_pasted_text_together_are_refused(table):
    page = table.other.open(table.url("import_character"))

    assert "but not both" in page.press("Import", text=ZOE, file=SimpleUploadedFile("zoe.json", ZOE.encode()))
