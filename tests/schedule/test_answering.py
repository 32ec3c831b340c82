"""The party answers: yes, maybe or no, ticks on the dates on offer, and a table's places."""

import pytest

from campaigns.campaign.models import Role
from campaigns.characters.models import Character
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import delete_character
from campaigns.membership.joining import remove_seat
from campaigns.membership.operations import change_role, hand_over
from campaigns.schedule.cards import next_cards
from campaigns.schedule.tables import characters_at
from tests.schedule.evenings import edit, evening, news, plan, replies, typed


def day(days):
    return f"{evening(days):%A} {evening(days).day} {evening(days):%B}"


def at_table(planned):
    return sorted(each.name for each in characters_at(planned))


def test_a_player_answers_in_one_tap_and_stays_on_their_page(table):
    planned = plan(table)

    home = table.player.open("/").press("Yes")
    party = table.other.open(table.url("campaign")).press("Maybe")

    assert (home.url, party.url) == ("/", table.url("campaign"))
    assert home.find("button", "Yes")["aria-pressed"] == "true"
    assert "Coming: pat as Vesna Maybe: olly" in party
    assert news(table.gm)[1:] == []
    home.press("No")
    assert replies(planned) == {"pat": "no", "olly": "maybe"}
    assert news(table.gm)[-1].startswith("pat can no longer come to a game session")


def test_a_player_brings_the_character_that_they_chose_last_time(table):
    table.accept(table.player, "Oru")
    first, second = plan(table, 7), plan(table, 14)

    still_open = table.player.open(first).press("Yes").press("come as Oru")
    assert "With Oru, or come as Vesna" in table.player.open(second).press("Yes")

    assert at_table(first) == at_table(second) == ["Oru"]
    table.player.open(second).press("come as Vesna")
    assert "Maybe: pat as Oru" in table.player.open(first).press("Maybe")
    hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)
    assert "no longer yours to bring" in still_open.press("come as Vesna")


def test_a_yes_from_before_a_player_had_a_character_brings_it(table):
    planned = plan(table)
    table.other.open(planned).press("Yes")

    table.accept(table.other, "Kip")

    assert at_table(planned) == ["Kip"]


def test_a_private_character_isnt_named_to_the_party(table):
    Character.objects.update(is_private=True)
    planned = plan(table)

    assert "pat as Vesna" in table.player.open(planned).press("Yes")
    assert "pat as Vesna" in table.gm.open(planned)
    for url in ("/", table.url("campaign"), table.url("schedule"), planned.get_absolute_url()):
        assert b"Vesna" not in table.other.open(url).html


def test_the_party_ticks_dates_and_the_gm_chooses_one(table):
    nell = table.seat("nell")
    planned = plan(table, 7, 8, 9)
    table.player.open("/").press(f"I can make {day(7)}").press(f"I can make {day(8)}").press(
        f"I can make {day(9)}"
    )
    table.player.open("/").press(f"I can make {day(9)}")
    late = table.other.open("/").press(f"I can make {day(7)}")
    nell.open("/").press(f"I can make {day(8)}").press("I can't make any")

    page = table.gm.open(table.url("campaign")).follow("Choose the date")
    assert [each.text.split() for each in page.soup.select(".lines .byline")] == [
        ["2", "can:", "pat,", "olly"],
        ["1", "can:", "pat"],
        ["No", "ticks", "yet"],
    ]
    fixed = page.press(f"Choose {day(8)}")

    assert "Coming: pat as Vesna Not coming: nell No answer yet from olly." in fixed
    assert "A date has been chosen already." in page.press(f"Choose {day(7)}")
    assert "A date has been chosen already." in late.press(f"I can make {day(9)}")
    planned.refresh_from_db()
    assert planned.starts_at == evening(8)
    assert news(table.other)[-1].startswith(f"gail chose the date of a game session: {day(8)}")


def test_a_gm_adds_and_removes_dates_on_offer(table):
    planned = plan(table, 7, 8)
    table.player.open(planned).press(f"I can make {day(8)}")
    table.other.open(planned).press("I can't make any")

    page = edit(table, planned, date0=typed(evening(10))).press(f"Remove {day(7)}").press(f"Remove {day(10)}")

    assert "That is the last date on offer." in page.press(f"Remove {day(8)}")
    assert [(each.starts_at, each.ticks.count()) for each in planned.offered_dates.all()] == [(evening(8), 1)]
    assert "No answer yet from olly." in page


@pytest.fixture
def full_table(table):
    """Return a table of one place, which pat has. olly and then nell wait."""
    table.nell = table.seat("nell")
    planned = plan(table, places="1")
    table.player.open(planned).press("Yes")
    table.other.open(planned).press("Waitlist")
    assert "You are number 2 on the waiting list" in table.nell.open(planned).press("Waitlist")
    return planned


WAYS_TO_FREE_A_PLACE = {
    "says no": lambda table, planned: table.player.open(planned).press("No"),
    "says maybe": lambda table, planned: table.player.open(planned).press("Maybe"),
    "is taken off": lambda table, planned: table.gm.open(planned).press("Take off pat"),
    "leaves": lambda table, _: remove_seat(seat=table.player.user.seats.get(), actor=table.player.user),
    "deletes their account": lambda table, _: delete_account(user=table.player.user),
    "stays, and a place is added": lambda table, planned: edit(table, planned, places="2"),
}


@pytest.mark.parametrize("way", WAYS_TO_FREE_A_PLACE)
def test_a_free_place_goes_to_whoever_has_waited_longest(table, full_table, way):
    # Saying yes again loses nobody their turn.
    table.other.open(full_table).press("Waitlist")
    table.player.open(full_table).press("Yes")

    WAYS_TO_FREE_A_PLACE[way](table, full_table)

    assert (replies(full_table)["olly"], replies(full_table)["nell"]) == ("yes", "waiting")
    assert news(table.other)[-1].startswith("A place came free, and it is yours")


WAYS_TO_LEAVE_A_TABLE = {
    "says no": lambda table, planned: table.other.open(planned).press("No"),
    "is taken off": lambda table, planned: table.gm.open(planned).press("Take off olly"),
    "it is cancelled": lambda table, planned: table.gm.open(planned).follow("Cancel it").press("Cancel it"),
    "it moves": lambda table, planned: edit(table, planned, starts_at=typed(evening(8))),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE_A_TABLE)
def test_nobody_has_places_at_two_tables_at_once(table, full_table, way):
    gus = table.seat("gus", Role.GM)
    full_table.campaign.planned_game_sessions.update(title="Marsh")
    beside = plan(table, by=gus, places="1")

    assert "You are coming to Marsh at that time." in table.player.open(beside).press("Yes")
    table.other.open(beside).press("Yes")
    table.nell.open(full_table).press("No")
    table.player.open(full_table).press("No")
    assert replies(full_table)["olly"] == "waiting"

    WAYS_TO_LEAVE_A_TABLE[way](table, beside)
    assert replies(full_table)["olly"] == "yes"


def test_a_gm_adds_characters_even_to_a_full_table(table, full_table):
    guest, kip = table.accept(table.gm, "Moss", for_guest=True), table.accept(table.nell, "Kip")

    page = table.gm.open(full_table).press("Add", character=guest.pk).press("Add", character=kip.pk)

    assert "3 of 1 places taken" in page
    assert replies(full_table) == {"pat": "yes", "olly": "waiting", "Moss": "yes", "nell": "yes"}
    delete_character(character=guest, actor=table.gm.user)
    hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)
    assert replies(full_table) == {"pat": "yes", "olly": "waiting", "nell": "yes"}
    assert at_table(full_table) == ["Kip"]


@pytest.mark.postgres
def test_in_a_world_of_many_tables_each_person_sees_their_own_first(table):
    gus = table.seat("gus", Role.GM)
    soonest, own = plan(table, 2, by=gus, places="5", title="Marsh"), plan(table, 9, places="5")
    undated = plan(table, 20, 21, by=gus)
    table.player.open(own).press("Yes")

    def heading(person):
        return [card.planned for card in next_cards(list(person.user.seats.all()))]

    assert heading(table.gm) == heading(table.player) == [own, undated]
    assert heading(gus) == heading(table.other) == [soonest, undated]
    edit(table, soonest, places="1")
    table.seat("nell").open(soonest).press("Yes")
    assert heading(table.other) == [own, undated]
    assert len(table.other.open(table.url("schedule") + "?q=GUS+marsh").soup.select(".plan")) == 1
    change_role(seat=gus.user.seats.get(), gm=table.gm.user, role=Role.PLAYER)
    assert "Run by" not in table.player.open(soonest)
