"""Characters who share both a name and a player."""

import re

from campaigns.characters.models import Character
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import delete_character
from campaigns.membership.operations import hand_over
from campaigns.transfer.zips import party_files
from tests.steps import talent_advancement


def shown_names():
    return [str(each) for each in Character.objects.order_by("pk")]


def set_private(person, character, is_private):
    details = person.open(f"{character.get_absolute_url()}details/")
    details.press("Save", is_private="on" if is_private else [])


def test_a_players_second_character_of_one_name_has_a_number_everywhere(table):
    twin = table.accept(table.player, "Vesna", advancements=1)
    table.player.propose(*talent_advancement(), character=twin)
    table.player.roll("Agility", character=twin)
    journal = table.close_out(party__points="1")

    for url in (table.url("close_out"), table.url("campaign"), table.url("screen"), journal.url):
        assert all(name in table.gm.open(url) for name in ("Vesna (pat)", "Vesna (pat, 2)")), url
    for url in ("/queue/", table.url("rolls"), "/notices/", twin):
        assert "Vesna (pat, 2)" in table.gm.open(url), url
    files = dict(party_files(table.campaign))
    assert f"characters/vesna-pat-no1-{table.player.character.pk}.json" in files
    assert f"characters/vesna-pat-no2-{twin.pk}.json" in files


def test_a_list_does_not_repeat_the_player_that_a_name_shows(table):
    twin = table.accept(table.player, "Vesna", advancements=1)
    table.player.propose(*talent_advancement(), character=twin)

    def repeats(url):
        return re.search(r"\bpat\b(?![,)])", str(table.gm.open(url).soup.select_one("#content").text))

    for url in (table.url("close_out"), table.url("campaign"), table.url("screen"), "/queue/"):
        assert not repeats(url), url

    table.player.user.first_name = "Patricia"
    table.player.user.save()
    assert "Vesna (pat, 2) Patricia" in table.gm.open(table.url("close_out"))


def test_guests_are_numbered_and_keep_their_numbers_when_one_goes(table):
    guards = [table.gm.bring("Guard", for_guest=True) for _ in range(3)]
    assert shown_names()[1:] == ["Guard (a guest)", "Guard (a guest, 2)", "Guard (a guest, 3)"]

    delete_character(character=guards[1], actor=table.gm.user)
    assert shown_names()[1:] == ["Guard (a guest)", "Guard (a guest, 3)"]


def test_no_number_gives_a_hidden_character_away(table):
    hidden = [table.accept(table.player, "Vesna") for _ in range(2)]
    for each in hidden:
        set_private(table.player, each, True)
    assert shown_names() == ["Vesna", "Vesna (pat, 2)", "Vesna (pat, 3)"]

    set_private(table.player, hidden[1], False)
    assert shown_names() == ["Vesna (pat)", "Vesna (pat, 3)", "Vesna (pat, 2)"]


def test_a_character_that_changes_hands_takes_no_number_from_another(table):
    table.accept(table.other, "Vesna")
    table.gm.bring("Vesna", for_guest=True)

    hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)
    assert shown_names() == ["Vesna (olly, 2)", "Vesna (olly)", "Vesna (a guest)"]

    delete_account(user=table.other.user)
    assert shown_names() == ["Vesna (a guest, 2)", "Vesna (a guest, 3)", "Vesna (a guest)"]
