"""The log of rolls: who sees what, on pages, in events, in Discord and in a person's data."""

import json

import pytest

from campaigns.characters.models import Character
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import delete_character, set_archived
from campaigns.deletion.personal_data import account_files
from campaigns.membership.operations import hand_over
from campaigns.notices import operations as notices
from campaigns.notices.live import seen_changes
from campaigns.notices.models import Message, Webhook
from campaigns.pages import live_events
from campaigns.play import recording
from campaigns.play.models import Roll
from campaigns.play.recording import RollOptions
from campaigns.play.rolls import add_die
from campaigns.play.typed_rolls import roll_formula
from campaigns.transfer.sharing import share
from rules.engine.refusals import Refusal
from tests.site.pages import Visitor
from tests.site.table import Person
from tests.steps import spend

pytestmark = pytest.mark.postgres


def roll_d6(person, label="", **options):
    options = RollOptions(label=label, **options)
    return roll_formula(campaign=person.table.campaign, actor=person.user, formula="d6", options=options)


def events(person, table, after=0, seen=None):
    query = {"seen": seen or seen_changes(person.user.pk), "campaign": table.id, "after": after}
    return person.client.get("/events/", query).content.decode()


@pytest.fixture
def rolls(table):
    """Make one roll of each sort, with the channel taking rolls, and return them by label."""
    Webhook.objects.create(campaign=table.campaign, url="https://discord.com/api/webhooks/1/unsent")
    table.gm.open(table.url("discord")).press("Send rolls too")
    Character.objects.filter(pk=table.accept(table.other, "Shade").pk).update(is_private=True)
    made = [
        table.player.roll("Agility", label="open-stat"),
        roll_d6(table.other, "open-formula"),
        table.other.roll("Agility", label="private-stat"),
        table.gm.roll("Agility", character=table.other.character, label="secret-stat", is_secret=True),
        roll_d6(table.gm, "secret-formula", is_secret=True),
    ]
    return {roll.label: roll for roll in made}


OPEN = {"open-stat", "open-formula"}
SEEN_BY = {
    "player": OPEN,
    "other": OPEN | {"private-stat"},
    "gm": OPEN | {"private-stat", "secret-stat", "secret-formula"},
}


def labels_seen_by(person, rolls):
    """Return the labels of the rolls that the person sees, which are the same by every way of looking."""
    table = person.table
    places = [person.open(table.url("rolls")), events(person, table)]
    seen = {label for label, roll in rolls.items() if person.open(roll).status == 200}
    assert [{label for label in rolls if label in place} for place in places] == [seen] * len(places)
    return seen


@pytest.mark.parametrize("role", SEEN_BY)
def test_who_sees_which_roll(table, rolls, role):
    person = getattr(table, role)

    assert labels_seen_by(person, rolls) == SEEN_BY[role]
    for label in rolls.keys() - SEEN_BY[role]:
        for character in Character.objects.all():
            assert label not in person.open(f"{character.get_absolute_url()}?roll={rolls[label].pk}")


def test_making_a_character_public_shows_none_of_its_private_rolls(table, rolls):
    table.other.page("character_details").press("Save", is_private=[])

    assert {role: labels_seen_by(getattr(table, role), rolls) for role in SEEN_BY} == SEEN_BY
    assert "private-stat Private" in table.other.open(table.url("rolls"))
    assert table.player.open(table.other.roll("Agility")).status == 200


def test_a_new_player_sees_none_of_the_last_ones_private_rolls(table, rolls):
    hand_over(character=table.other.character, gm=table.gm.user, player=table.player.user)

    assert labels_seen_by(table.player, rolls) == OPEN


def test_a_character_that_turns_private_hides_its_earlier_rolls_meanwhile(table, rolls):
    table.player.page("character_details").press("Save", is_private="on")
    assert "open-stat" not in labels_seen_by(table.other, rolls)

    table.player.page("character_details").press("Save", is_private=[])
    assert "open-stat" in labels_seen_by(table.other, rolls)


def test_a_bought_die_gives_no_private_roll_away(table, rolls):
    shade, olly = table.other.character, table.other.user
    bought = add_die(character=shade, actor=olly, roll_id=rolls["private-stat"].pk)
    table.other.page("character_details").press("Save", is_private=[])

    assert "On a roll of" not in table.player.open(shade).follow("History")
    with pytest.raises(Refusal):
        add_die(character=shade, actor=olly, roll_id=bought.pk)


def test_an_outsider_and_a_share_link_get_none(table, rolls):
    link = share(character=table.player.character, actor=table.player.user)

    assert events(Person("rival"), table) == ""
    assert "open-" not in Visitor().open(link)


def test_a_sheet_shows_the_latest_roll_of_the_others_and_leads_to_the_log(table, rolls):
    table.player.roll("Strength", label="my-own")
    sheet = table.player.page("character")

    others = sheet.soup.find(id="table-rolls").get_text()
    assert ("open-formula" in others, "my-own" in others) == (True, False)
    assert "my-own" in sheet.follow("All rolls")


def test_rolls_stay_out_of_the_feed(table, rolls):
    assert "open-" not in table.gm.open(table.campaign).soup.find(id="lately").get_text()


def test_the_channel_gets_what_the_whole_party_sees(table, rolls):
    posts = Message.objects.filter(url__contains="/rolls/").order_by("pk")

    assert [post.subjects for post in posts] == [["Vesna"], ["olly"]]
    assert posts[0].text == "Agility, 3D (open-stat): 9 from 3, 3, 3."


def test_the_channel_gets_no_more_once_it_is_told_or_is_far_behind(table, rolls, monkeypatch):
    waiting = Message.objects.count()
    with monkeypatch.context() as patch:
        patch.setattr(notices, "MAX_WAITING_ROLLS", len(OPEN))
        roll_d6(table.player)
    table.gm.open(table.url("discord")).press("Stop sending rolls")
    roll_d6(table.player)

    assert Message.objects.count() == waiting


def test_a_page_is_sent_only_the_rolls_that_it_lacks(table):
    for label in ("first", "second"):
        roll_d6(table.player, label)

    sent = events(table.other, table, after=1)

    assert (sent.count("event: roll"), "id: 2\n" in sent, "second" in sent) == (1, True, True)
    assert events(table.other, table, after=2) == ""


def test_a_page_that_is_out_of_date_or_far_behind_is_told_to_fetch_itself(table, monkeypatch):
    seen = seen_changes(table.other.user.pk)
    roll_d6(table.player)
    monkeypatch.setattr(live_events, "MAX_ROLLS_BEHIND", 0)
    assert events(table.other, table, seen=seen) == live_events.CHANGED

    table.gm.award(table.player.character, spend())
    assert events(table.other, table, after=1, seen=seen) == live_events.CHANGED


@pytest.mark.parametrize(
    ("button", "typed"), [("Fate Points: add", {}), ("Add to the list", {"name": "Rope"})]
)
def test_a_mark_or_gear_refreshes_only_the_pages_that_show_it(table, button, typed):
    oru, user = table.accept(table.other, "Oru"), table.gm.user
    party, vesnas_sheet, orus_sheet = (
        live_events.listener_for(user, seen_changes(user.pk), live_events.PlayShown(table.id, 0, 0, shown))
        for shown in ([], [table.player.character.pk], [oru.pk])
    )

    table.player.page("character").follow("Add gear").press(button, typed)
    assert set(live_events.next_events([party, vesnas_sheet, orus_sheet])) == {party, vesnas_sheet}

    table.other.page("character").follow("Add gear").press(button, typed)
    assert live_events.next_events([orus_sheet]) == {orus_sheet: live_events.CHANGED}


def test_someone_who_is_removed_is_sent_no_more_rolls(table):
    user = table.other.user
    listener = live_events.listener_for(user, seen_changes(user.pk), live_events.PlayShown(table.id, 0, 0))

    table.gm.post(table.url("remove_seat", table.campaign.seats.get(user=user).pk))
    roll_d6(table.player)

    assert live_events.next_events([listener]) == {listener: live_events.CHANGED}


def test_idle_pages_share_one_query_and_a_roll_adds_one(table, django_assert_num_queries):
    users = [each.user for each in (table.gm, table.player, table.other)]
    listeners = [
        live_events.listener_for(each, seen_changes(each.pk), live_events.PlayShown(table.id, 0, 0))
        for each in users
    ]
    with django_assert_num_queries(1):
        assert live_events.next_events(listeners) == {}

    table.player.roll("Agility")

    with django_assert_num_queries(2):
        assert len(live_events.next_events(listeners)) == 3


def test_a_page_with_no_rolls_hears_of_a_mark_and_of_no_roll(table):
    query = {"seen": seen_changes(table.other.user.pk), "campaign": table.id, "played": 0}

    roll_d6(table.player)
    assert table.other.client.get("/events/", query).content == b""
    table.player.page("character").press("Fate Points: add")
    assert b"changed" in table.other.client.get("/events/", query).content


def test_someone_with_no_character_rolls_a_formula(table):
    page = table.other.open(table.campaign).follow("Rolls")

    refused = page.press("Roll", formula="2d6 + Luck", label="<i>Fate</i>")
    assert ("such as Luck" in refused, refused.value("label")) == (True, "<i>Fate</i>")
    assert "olly <i>Fate</i> 2d1 + 1 Total: 3" in refused.press("Roll", formula="2d1 + 1")


def test_old_rolls_are_paged_and_then_thinned_but_for_one_that_earned_something(cards, monkeypatch):
    monkeypatch.setattr(recording, "ROLLS_KEPT", 32)
    cards.player.roll("Strength", 4)
    for number in range(35):
        roll_d6(cards.player, f"roll {number}.")

    older = cards.other.open(cards.url("rolls")).follow("Older")

    assert [each.get_text() for each in older.soup.select(".roll q")] == ["roll 4.", "roll 3."]
    assert ("Black Joker" in older, older.soup.select("[data-rolls]")) == (True, [])


def test_an_archived_campaign_keeps_its_log_and_takes_no_roll(table, rolls):
    page = table.player.open(table.url("rolls"))
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    assert page.press("Roll", formula="d6").status == 403
    assert "open-stat" in table.player.open(table.url("rolls"))
    assert not table.gm.open(table.url("screen")).soup.select("main form[method=post]")


def test_a_characters_rolls_and_their_posts_go_with_it(table, rolls):
    delete_character(character=table.player.character, actor=table.gm.user)

    assert not Roll.objects.filter(label="open-stat").exists()
    assert [post.subjects for post in Message.objects.filter(url__contains="/rolls/")] == [["olly"]]


def test_a_persons_rolls_are_in_their_data_and_lose_their_name_with_their_account(table, rolls):
    data = json.loads(dict(account_files(table.other.user))["rolls.json"])
    assert [each["character"] for each in data] == ["Shade", None]
    assert "olly" in table.gm.open(table.url("rolls"))

    delete_account(user=table.other.user)

    log = table.gm.open(table.url("rolls"))
    assert ("olly" in log, "A former player open-formula d6" in log) == (False, True)
    assert "olly" not in str(list(Message.objects.values()))
