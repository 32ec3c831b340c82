"""People add their own accounts of a game session to the journal."""

import json

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.campaign.models import Recollection
from campaigns.deletion.operations import set_archived
from campaigns.notices.models import Message
from campaigns.pages.recollections import remove_recollection, write_recollection
from campaigns.players.models import User
from tests.deletion.test_accounts import data_of, delete_account
from tests.party.test_exports import zip_of
from tests.past.scenes import add_recap, played_before
from tests.site.table import Person


def evening(person, number=1):
    return person.open(person.table.url("game_session", number))


def tell(person, text, number=1):
    return evening(person, number).follow("Add your own account").press("Save", text=text)


def test_a_player_adds_an_account_and_edits_it_and_the_gm_hears_once_without_email(table, settings):
    table.close_out()
    settings.HAS_MAIL_SERVER = True
    User.objects.update(email="someone@example.org", wants_email=True)

    page = tell(table.player, "I held the **gate**. <script>")
    assert "Add your own account" not in page
    page.follow("Edit what you wrote").press("Save", text="I held the **bridge**. <script>")

    read = table.other.open(table.url("journal")).follow("Read 1 more account")
    assert "As pat tells it I held the bridge. <script>" in read
    assert "Remove" not in read
    assert table.gm.open("/notices/").text.count("pat added their account of #1 The Blockade.") == 1
    assert "their account" not in table.other.open("/notices/")
    assert not Message.objects.exists()


def test_a_game_session_from_before_levelbook_takes_accounts(table):
    add_recap(played_before(table), 3)

    assert "As pat tells it I lost a boot." in tell(table.player, "I lost a boot.", 3)


def test_an_empty_or_too_long_account_is_refused_and_what_was_typed_stays(table):
    table.close_out()

    assert "required" in tell(table.player, " ")
    page = tell(table.player, "a" * 10_001)
    assert "at most 10000 characters" in page
    assert page.value("text") == "a" * 10_001
    assert not Recollection.objects.exists()


def test_a_second_device_does_not_overwrite_an_account_unseen(table):
    table.close_out()
    on_phone = evening(table.player).follow("Add your own account")
    tell(table.player, "From the laptop.")

    page = on_phone.press("Save", text="From the phone.")

    assert "From the laptop" in page
    assert "As pat tells it From the phone." in page.press("Save")
    assert Recollection.objects.count() == 1


def test_a_gm_removes_only_the_account_that_they_read_and_its_author_hears(table):
    table.close_out()
    own = tell(table.player, "Spoilers.")
    asking = evening(table.gm).follow("Remove what they wrote")
    own.follow("Edit what you wrote").press("Save", text="Fewer spoilers.")

    asking = asking.press("Remove it")
    assert "edited meanwhile" in asking
    assert "Fewer spoilers." in asking
    assert "spoilers" not in asking.press("Remove it")

    assert "gail removed your account of #1 The Blockade." in table.player.open("/notices/")
    assert "their account" not in table.gm.open("/notices/")


def test_the_operations_check_who_asks(table):
    table.close_out()
    tell(table.player, "Mine.")
    pats = Recollection.objects.get()

    with pytest.raises(PermissionDenied):
        remove_recollection(recollection=pats, actor=table.other.user, seen=pats.fingerprint)
    with pytest.raises(PermissionDenied):
        write_recollection(game_session=pats.game_session, author=Person("nell").user, text="Hi.", edits={})


def test_an_archived_campaign_shows_accounts_and_takes_none(table):
    table.close_out()
    editing = tell(table.player, "Mine.").follow("Edit what you wrote")
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    assert editing.press("Save", text="Other.").status == 403
    for person in (table.player, table.other, table.gm):
        accounts = evening(person).soup.find(id="accounts")
        assert "Mine." in accounts.text
        assert not accounts.select("a")


def test_an_account_is_in_the_downloads_and_outlives_its_authors_name(table):
    table.close_out()
    tell(table.player, "I *ran*. <b>")
    tell(table.other, "So did I.")

    journal = zip_of(table.gm.open(table.url("export_campaign")))["journal.md"]
    assert "### As pat tells it\n\nI *ran*. &lt;b>\n\n### As olly tells it\n\nSo did I." in journal
    [own] = json.loads(data_of(table.player)["game_session_accounts.json"])
    assert (own["number"], own["text"]) == (1, "I *ran*. <b>")

    delete_account(table.player)

    assert "As a former player tells it I ran." in evening(table.other)
