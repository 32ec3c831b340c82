"""Whatever the site exports, it imports."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.characters.models import Character, LogLine
from campaigns.transfer.exporting import character_file
from campaigns.transfer.zips import campaign_files
from rules import replay
from rules.engine import limits
from rules.engine.abbreviations import abbreviate, expand
from rules.systems import SYSTEMS
from tests.rules.walks import Walk
from tests.site.table import Table
from tests.site.test_character_files import AWARD, newest, play, undo_entry
from tests.steps import step

XP = step("award", name="XP")
# About 96 kB. Long sentences fill that in fewer names, which are what takes time to check.
KNACKS = {
    f"Knack {number}": {"cost": {"XP": number}, "requires": "Fencing >= 2", "otherwise": "x" * 300}
    for number in range(253)
}


def download_and_import(table, character):
    """Return the character's file, and the copy that importing it makes."""
    contents = table.gm.client.get(f"/characters/{character.pk}/export/").content
    upload = SimpleUploadedFile("character.json", contents)
    page = table.other.open(table.url("import_character")).press("Import", file=upload)
    assert newest() != character, page
    assert newest().sheet_json == Character.objects.get(pk=character.pk).sheet_json
    return json.loads(contents), newest()


def play_through_versions(table, count, **groups):
    """Change the game's price for Attributes so many times, and award XP under each."""
    character, groups = table.accept(table.player), table.campaign.house_rules["groups"] | groups
    for number in range(1, count + 1):
        attributes = groups["Attributes"] | {"raise": {"cost": {"XP": number}}}
        table.gm.change_house_rules(groups=groups | {"Attributes": attributes})
        table.gm.award(table.player.character, XP)
    return character


def rules_of_each_entry(character):
    return [json.dumps(entry.house_rules.values) for entry in character.entries.order_by("number")]


@pytest.mark.slow
def test_a_character_whose_large_game_was_saved_120_times_comes_back_whole(db):
    table = Table.playing("spend-xp")
    character = play_through_versions(table, 120, Knacks={"list": True, "max": 1, "names": KNACKS})

    file, copy = download_and_import(table, character)

    assert (file["format_version"], len(json.dumps(file)) < 300_000) == (2, True)
    assert rules_of_each_entry(copy) == rules_of_each_entry(character)
    assert replay(file) == {"sheet": copy.sheet_json}
    assert len(json.dumps(copy.imported_rules)) < 300_000
    assert "Its house rules are the same as this campaign's." in table.gm.open("/queue/")


@pytest.mark.slow
def test_a_small_game_saved_210_times_stays_in_the_first_format(db):
    table = Table.playing("spend-xp")

    file, copy = download_and_import(table, play_through_versions(table, 210))

    assert (file["format_version"], copy.entry_count) == (1, 211)
    assert all("groups" in entry["house_rules"] for entry in file["entries"][1:])


@pytest.mark.postgres
def test_a_game_that_was_only_rearranged_is_exported_in_its_new_order(db):
    table = Table.playing("spend-xp")
    character, groups = table.accept(table.player), table.campaign.house_rules["groups"]
    table.gm.change_house_rules(groups=dict(reversed(groups.items())))

    _, copy = download_and_import(table, character)

    assert list(copy.entries.latest("number").house_rules.values["groups"]) == list(reversed(groups))


VALUES = st.recursive(
    st.integers(0, 1) | st.booleans() | st.lists(st.integers(0, 1), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
)
OBJECTS = st.dictionaries(st.sampled_from("abc"), VALUES)


@given(OBJECTS, OBJECTS)
def test_abbreviated_house_rules_expand_to_the_same_text(whole, earlier):
    assert json.dumps(expand(abbreviate(whole, earlier), earlier)) == json.dumps(whole)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"changed_house_rules": {"title": None, "groups": None}}], "'groups' is null, but"),
        ([{"changed_house_rules": {}, "house_rules": {}}], "but not both"),
        ([{"changed_house_rules": []}], "Entry 0's house rules can't be used"),
        ([{"changed_house_rules": {"title": None}}] * 2001, "2,000 is the most"),
        (
            [{"house_rules": {"credit": "x" * 90_000}}] + [{"changed_house_rules": {"credit": None}}] * 400,
            "characters of house rules",
        ),
    ],
    ids=range(5),
)
def test_changed_house_rules_that_cannot_be_used_say_why(entries, cause):
    assert (
        cause in replay({"system": "custom", "house_rules": {"title": "Ours"}, "entries": entries})["error"]
    )


def test_a_history_past_the_limits_begins_later_and_keeps_each_undo_with_its_entry(table, monkeypatch):
    for _ in range(8):
        table.gm.award(table.player.character, AWARD)
    undo_entry(table, table.player.character, 2)
    for _ in range(2):
        table.gm.award(table.player.character, AWARD)
    undo_entry(table, table.player.character, 10)
    monkeypatch.setattr(limits, "MAX_ENTRIES", 11)

    file, copy = download_and_import(table, table.player.character)

    assert (file["left_out"], file["entries"][-1]["undo"], copy.entry_count) == ({"entries": 9}, [1], 4)
    assert "This file begins after entry 9" in table.other.page("history")
    zipped = dict(campaign_files(table.campaign.seats.get(user=table.gm.user)))
    assert zipped[f"characters/vesna-{table.player.character.pk}.csv"].count(b"\n") == 1 + 13


@pytest.mark.slow
@pytest.mark.parametrize("game", SYSTEMS)
def test_any_games_file_can_begin_later(db, game, monkeypatch):
    table = Table(game)
    monkeypatch.setattr(limits, "MAX_ENTRIES", 4)

    @settings(max_examples=3)
    @given(random=st.randoms(use_true_random=True))
    def replays(random):
        with transaction.atomic():
            character = play(table, Walk(game, random))
            sheet = character.sheet.to_full_json(character.ruleset.house)
            assert replay(character_file(character)) == {"sheet": sheet}
            transaction.set_rollback(True)

    replays()


@pytest.mark.slow
def test_a_log_past_the_limits_keeps_its_last_lines(table):
    character = table.player.character
    LogLine.objects.bulk_create(
        LogLine(character=character, game_session_number=number, text="[" * 4000) for number in range(2600)
    )
    table.gm.award(character, AWARD)

    file, copy = download_and_import(table, character)

    assert file["left_out"] == {"log": 2600 - copy.log_lines.count()}
    assert (copy.log_lines.last().game_session_number, copy.entry_count) == (2599, 2)
