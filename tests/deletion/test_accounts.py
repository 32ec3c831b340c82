"""Downloading your data, and deleting your account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from campaigns.api.models import Mention
from campaigns.approvals import drafts
from campaigns.campaign.models import Role
from campaigns.characters.models import Character
from campaigns.deletion.operations import set_archived
from campaigns.membership import joining
from campaigns.membership.operations import hand_over
from campaigns.players.models import User
from rules import replay
from rules.engine.draft import pick_digest
from tests.api.script import Script
from tests.deletion.traces import import_copy, play, tables_with
from tests.site.table import PASSWORD, Person
from tests.steps import step, talent_advancement

pytestmark = pytest.mark.postgres

NAME = "zoë.quill"


def rename(person):
    """Give the person a username that no other text contains."""
    person.user.username = NAME
    person.user.save()


def delete_account(person, password=PASSWORD):
    return person.open("/accounts/").follow("Delete my account").press("Delete for good", password=password)


def data_of(person):
    files = ZipFile(BytesIO(person.client.get("/accounts/export/").getvalue()))
    return {name: files.read(name).decode(errors="replace") for name in files.namelist()}


def test_my_data_has_all_that_is_mine_and_no_secret(table):
    play(table)
    vesna = table.player.character
    table.accept(table.other, "Oru")
    Character.objects.update(notes="Owes Oru.", gm_notes="The mole.")

    files = data_of(table.player)

    read = {name: json.loads(text) for name, text in files.items() if name.endswith(".json")}
    assert read["account.json"]["username"] == "pat"
    assert [(each["campaign"], each["role"]) for each in read["seats.json"]] == [("The Cinder Run", "player")]
    assert [each["status"] for each in read["proposals.json"]] == ["approved", "waiting"]
    assert [each["text"] for each in read["comments.json"]] == ["Please?"]
    assert read["notices.json"][-1]["text"] == "gail commented on Vesna's proposal."
    token = table.player.user.tokens.get()
    assert [each["name"] for each in read["tokens.json"]] == [token.name]
    path = f"characters/vesna-{vesna.pk}"
    assert {name for name in files if "/" in name} == {f"{path}.json", f"{path}.webp"}
    assert read[f"{path}.json"]["notes"] == "Owes Oru."
    assert replay(read[f"{path}.json"]) == {"sheet": vesna.sheet_json}
    for secret in ("The mole.", token.digest, table.player.user.password):
        assert secret not in str(files)


@pytest.mark.parametrize("how", ["removed", "handed over"])
def test_my_data_has_nothing_that_i_can_no_longer_open(table, how):
    play(table)
    if how == "removed":
        joining.remove_seat(seat=table.player.user.seats.get(), actor=table.gm.user)
    else:
        hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)

    files = data_of(table.player)

    assert files["proposals.json"] == files["comments.json"] == "[]\n"
    assert not [name for name in files if name.startswith("characters/")]


@pytest.mark.parametrize("state", ["playing", "archived", "left"])
@pytest.mark.slow
def test_a_players_name_goes_and_their_history_stays(table, state):
    rename(table.player)
    proposal, vesna = play(table), table.player.character
    assert Script.of(table.gm).post(f"/proposals/{proposal.pk}/reject", reason="No.").status == 200
    waiting = table.player.propose(*talent_advancement())
    twin = import_copy(table.player, "Twin")
    hand_over(character=table.accept(table.other, "Oru"), gm=table.gm.user, player=table.player.user)
    LogEntry.objects.log_actions(table.gm.user.pk, [table.player.user], CHANGE)
    if state == "archived":
        set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)
    elif state == "left":
        joining.remove_seat(seat=table.player.user.seats.get(), actor=table.player.user)
    assert tables_with(".quill") >= {"notices.Notice", "characters.Entry", "admin.LogEntry"}
    assert Mention.objects.filter(user=table.player.user).exists()

    assert "Your account was deleted" in delete_account(table.player)

    assert tables_with(".quill") == set()
    assert "Sign in" in table.player.open("/")
    assert "a former player" in table.gm.open(f"/characters/{vesna.pk}/history/")
    assert "A guest's character" in table.gm.open(twin)
    assert "Withdrawn" in table.gm.open(waiting)
    assert "A former player withdrew it" in table.gm.open(waiting)
    assert vesna.entries.count() == vesna.entry_count
    assert not vesna.proposals.filter(status="draft").exists()


@pytest.mark.slow
def test_a_gms_name_goes_too_with_their_counter_offers_draft(table):
    rename(table.gm)
    proposal = play(table)
    import_copy(table.player, "Twin")
    drafts.remove_pick(
        character=proposal.character,
        author=table.gm.user,
        digest=pick_digest(proposal.steps[0]),
        shown_at=0,
        about=proposal,
    )
    heir = table.seat("heir", Role.GM)

    delete_account(table.gm)

    assert tables_with(".quill") == set()
    assert not proposal.drafts.exists()
    assert heir.approve(proposal).status == "approved"


def test_a_request_sent_again_is_still_done_once(table):
    proposal, gm = table.player.propose(*talent_advancement()), Script.of(table.gm)
    vesna = table.player.character

    def approve():
        return gm.post(f"/proposals/{proposal.pk}/approve", key="once", revision=proposal.revision)

    assert approve()["author"] == "pat"
    delete_account(table.player)

    assert (approve().status, approve()["author"]) == (200, None)
    assert gm.award(Character.objects.get(pk=vesna.pk), step("award_points", points=1)).status == 200


def test_a_gm_can_still_accept_a_character_whose_player_has_gone(table):
    oru = table.other.bring("Oru")
    delete_account(table.other)

    table.gm.open(oru).follow("Edit the sheet").press("Save the starting sheet")
    table.gm.open("/queue/").press("Accept")

    assert Character.objects.get(pk=oru.pk).is_active


def test_a_wrong_password_deletes_nothing(table):
    assert "Incorrect password" in delete_account(table.player, "guess")
    assert table.player.user.seats.exists()


def test_a_campaigns_only_gm_is_told_what_to_do_first(table):
    page = table.gm.post("/accounts/delete/", {"password": PASSWORD})

    assert "wasn't deleted" in page
    assert "You are the only GM of The Cinder Run. Make someone else GM, or delete the campaign." in page
    page.follow("delete the campaign").press("Delete for good", name="The Cinder Run")
    assert "Your account was deleted" in delete_account(table.gm)


def test_the_site_keeps_an_owner_who_can_sign_in(db):
    owner = Person("owner", is_superuser=True, is_staff=True)
    Person("heir", is_superuser=True, is_staff=True, is_active=False)

    assert "this site's only owner" in owner.post("/accounts/delete/", {"password": PASSWORD})
    User.objects.update(is_active=True)
    assert "Your account was deleted" in delete_account(owner)


def test_the_admin_site_deletes_no_account(db):
    owner, other = Person("owner", is_superuser=True, is_staff=True), Person("other")

    assert owner.post(f"/admin/players/user/{other.user.pk}/delete/", {"post": "yes"}).status == 403
    assert "Delete selected" not in owner.open("/admin/players/user/")
