"""Deleting a campaign or a character."""

from unittest.mock import patch
from uuid import uuid4

import pytest

from campaigns.advancement.awards import award
from campaigns.campaign.models import Campaign, Role
from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character
from campaigns.common.models import Receipt
from campaigns.deletion.operations import delete_campaign, finish_deleting_campaigns, set_archived
from campaigns.membership.operations import hand_over
from campaigns.notices.models import Message
from campaigns.players.models import User
from tests.deletion.traces import import_copy, play, rows, tables_with
from tests.site.table import PASSWORD, Person
from tests.site.test_races import race
from tests.steps import step

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize("archived", [False, True])
def test_a_campaign_takes_everything_with_it_and_nothing_else(table, archived):
    start_campaign(gm=table.gm.user, name="Another", game="c22")
    play(table)
    import_copy(table.player, "Twin")
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=archived)
    page = table.gm.open(table.url("archive")).follow("Delete the campaign")

    assert page.follow("Download the campaign").response["Content-Type"] == "application/zip"
    assert "nothing was deleted" in page.press("Delete for good", name="Another")
    assert "The Cinder Run was deleted" in page.press("Delete for good", name="the cinder run ")

    djangos = ("auth.", "contenttypes.", "site.")
    assert not Receipt.objects.exclude(user=None).exists()
    left = {label: len(each) for label, each in rows().items() if each and not label.startswith(djangos)}
    assert left == {
        "players.User": 3,
        "api.Token": 2,
        "schedule.CalendarFeed": 1,
        "campaign.Campaign": 1,
        "campaign.Seat": 1,
        "campaign.HouseRulesVersion": 1,
    }


def test_a_character_takes_everything_with_it_and_nothing_else(table):
    play(table)
    vesna, oru = table.player.character, table.accept(table.other, "Oru")
    points = table.campaign.system.read_steps([step("award_points", points=1)])
    award(awards={vesna: points, oru: points}, gm=table.gm.user, story="For both.", idempotency_key=uuid4())
    hand_over(character=vesna, gm=table.gm.user, player=table.other.user)
    assert tables_with("Vesna") >= {"notices.Notice", "notices.Message", "common.Receipt"}
    page = table.gm.open(vesna).follow("Details").follow("Delete Vesna")

    assert page.follow("Download the character file").response.json()["name"] == "Vesna"
    assert "nothing was deleted" in page.press("Delete for good", name="Oru")
    assert "Vesna was deleted" in page.press("Delete for good", name="Vesna")

    assert tables_with("Vesna") == set()
    assert not Receipt.objects.exclude(user=None).exists()
    assert Message.objects.get(story="For both.").subjects == ["Oru"]
    assert oru.entries.count() == 2
    assert table.gm.open(table.url("game_session", 1)).status == 200


def test_an_imported_characters_house_rules_go_with_it(table):
    twin = import_copy(table.player, "Twin")
    assert table.campaign.house_rules_versions.filter(number=None).exists()

    table.gm.post(f"/characters/{twin.pk}/delete/", {"name": "Twin"})

    assert [each.number for each in table.campaign.house_rules_versions.all()] == [1]


def test_a_player_can_delete_only_a_character_that_was_never_accepted(table):
    table.other.bring("Oru")

    assert "Oru was deleted" in table.other.page("delete_character").press("Delete", name="Oru")
    assert "Delete Vesna" not in table.player.page("character_details")
    assert "You can retire it" in table.player.post(
        f"/characters/{table.player.character.pk}/delete/", {"name": "Vesna"}
    )


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("what", "name"), [("campaigns", "The Cinder Run"), ("characters", "Vesna")])
def test_deleting_while_others_write_leaves_nothing(table, what, name):
    pk = table.id if what == "campaigns" else table.player.character.pk
    delete = (table.gm.open(f"/{what}/{pk}/delete/"), "Delete for good", {"name": name})
    spends = [(table.player.page("character"), "Spend 1") for _ in range(3)]

    race(*spends, delete, delete, or_gone=True)

    assert not Character.objects.exists()
    assert rows()["characters.Entry"] == rows()["notices.Notice"] == []
    assert Campaign.objects.exists() == (what == "characters")


@pytest.mark.django_db(transaction=True)
def test_the_last_two_gms_or_owners_cannot_both_go(table):
    owners = [Person(name, is_superuser=True, is_staff=True) for name in ("first", "second")]
    people = [table.gm, table.seat("heir", Role.GM), *owners]

    race(*[(each.open("/accounts/delete/"), "Delete for good", {"password": PASSWORD}) for each in people])

    assert table.campaign.seats.filter(role=Role.GM).count() == 1
    assert User.objects.filter(is_superuser=True).count() == 1


def test_a_campaign_whose_deletion_was_cut_short_is_closed_and_then_finished(table):
    play(table)
    sheet, campaign = table.player.character.get_absolute_url(), table.campaign
    with patch.object(Character, "delete", side_effect=SystemExit), pytest.raises(SystemExit):
        delete_campaign(campaign=campaign, gm=table.gm.user)
    kept = start_campaign(gm=table.gm.user, name="Another", game="c22")
    assert table.player.open(sheet).status == 404

    finish_deleting_campaigns()

    assert (list(Campaign.objects.all()), tables_with("Vesna")) == ([kept], set())
