"""A player's notes and goal stay theirs and the GMs' when a character changes hands."""

import pytest

from campaigns.characters.models import Character
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.personal_data import account_files
from campaigns.goals.operations import set_goal
from campaigns.membership.joining import remove_seat
from campaigns.transfer.zips import campaign_files
from tests.api.script import Script
from tests.past.scenes import STAT_BLOCK, paste

NOTES, GOAL = "I mean to betray Oru.", "Willpower 5D"


@pytest.fixture
def vesna(table):
    table.player.page("character").follow("Write notes").press("Save the notes", notes=NOTES)
    goal = {"attributes": {"Willpower": "5D"}}
    set_goal(character=table.player.character, actor=table.player.user, goal_json=goal, length=9)
    return table.player.character


def hand_over(table, character, person):
    details = table.gm.open(f"{character.get_absolute_url()}details/")
    details.press("Hand over", player=person.user.pk if person else "")


def all_that_is_read_by(person, character):
    url, script = character.get_absolute_url(), Script.of(person)
    pages = [person.open(url + page).soup for page in ("", "details/", "handouts/", "export/", "goal/")]
    answers = [script.get(f"/characters/{character.pk}{path}") for path in ("", "/export")]
    return str([pages, answers, list(account_files(person.user))])


def by_way_of_a_guest(table, vesna):
    hand_over(table, vesna, None)


def after_leaving(table, vesna):
    remove_seat(seat=table.player.user.seats.get(), actor=table.player.user)


def after_deleting_the_account(table, vesna):
    delete_account(user=table.player.user)


@pytest.mark.parametrize("before", [None, by_way_of_a_guest, after_leaving, after_deleting_the_account])
@pytest.mark.postgres
def test_the_next_player_gets_neither_and_the_gm_keeps_both(table, vesna, before):
    if before:
        before(table, vesna)

    hand_over(table, vesna, table.other)

    assert table.other.character == vesna
    read = all_that_is_read_by(table.other, vesna)
    assert NOTES not in read
    assert GOAL not in read
    assert "goal" not in Script.of(table.other).get(f"/characters/{vesna.pk}/export")
    assert f"{NOTES} Goal: {GOAL}" in table.gm.open(vesna)
    assert NOTES in dict(campaign_files(table.gm.user.seats.get()))["gm-notes.md"]


def test_their_author_keeps_them_even_when_the_character_is_hidden(table, vesna):
    hand_over(table, vesna, table.other)
    assert f"Notes from when pat played Vesna Only for pat and the GMs. {NOTES}" in table.player.open(vesna)

    table.other.page("character_details").press("Save", is_private="on", name="Shade", notes="Mine.")

    kept = dict(account_files(table.player.user))["former_notes.json"]
    assert [text in kept for text in (NOTES, GOAL, "Shade", "Mine.")] == [True, True, False, False]


@pytest.mark.postgres
def test_handing_a_character_back_restores_each_players_own_notes(table, vesna):
    hand_over(table, vesna, table.other)
    table.other.page("character").follow("Write notes").press("Save the notes", notes="Mine.")

    hand_over(table, vesna, table.player)

    assert table.player.character.notes == NOTES
    assert "Mine." not in all_that_is_read_by(table.player, vesna)
    assert "Mine." in table.other.open(vesna)


def test_the_notes_that_a_gm_wrote_for_a_guest_go_with_the_character(table):
    oru = table.gm.bring("Oru", for_guest=True)
    table.gm.open(oru).follow("Write notes").press("Save the notes", notes="Owns a mule.")

    hand_over(table, oru, table.other)

    assert Character.objects.get(pk=oru.pk).notes == "Owns a mule."


def test_a_character_that_a_gm_brings_from_paper_reaches_its_player_with_its_notes(table):
    paste(table, STAT_BLOCK).press("Add to the party")

    hand_over(table, Character.objects.latest("pk"), table.other)

    assert "Move: 5" in table.other.character.notes
