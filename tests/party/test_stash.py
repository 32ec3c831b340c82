"""The party's stash: its lines, hand-overs and log."""

import random

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaigns.characters.models import Character
from campaigns.deletion.operations import delete_character, set_archived
from campaigns.play import gear, stash_log
from campaigns.play.gear import add_gear, hand_over_gear
from campaigns.play.models import GearItem
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal
from tests.site.pages import text_of
from tests.site.test_races import race


def stock(table, name="Sword", **details):
    return add_gear(campaign=table.campaign, actor=table.gm.user, name=name, **details)


def stash_of(table):
    return list(table.campaign.stash.values_list("name", "count"))


def gear_of(person):
    return list(person.character.gear.values_list("name", "count"))


def open_stash(person):
    return person.open(person.table.url("stash"))


def open_line(person):
    """Open the stash, and the forms of its first line."""
    page = open_stash(person)
    return page.follow(text_of(page.soup.select_one(".gear-name")))


def log_of(person):
    return [text_of(line.p) for line in open_stash(person).soup.select("#stash-log li")]


def set_private(person, is_private):
    Character.objects.filter(player=person.user).update(is_private=is_private)


def test_the_hint_about_names_comes_and_goes_with_the_list(table):
    assert "Tap a name" not in table.player.open(table.url("stash"))
    stock(table)

    assert "Tap a name" in text_of(table.player.open(table.url("stash")).soup.select_one("#gear"))


def test_anyone_adds_and_spends_coin_by_differences_and_it_is_logged(table):
    page = table.other.open(table.campaign).follow("Put gear or coin in the stash")
    page = page.follow("Add gear").press("Add to the list", name="Gold", count="1,200")
    open_line(table.player).press("Gold: add", amount="137")

    page.follow("Gold").press("Gold: take away", amount="37").follow("Gold").press("Save Gold", name="Crowns")

    other, player = table.other.user, table.player.user
    assert "Crowns ×1300" in table.gm.open(table.campaign)
    assert log_of(table.player) == [
        f"{other} renamed Gold to Crowns.",
        f"{other} took away Gold ×37.",
        f"{player} added Gold ×137.",
        f"{other} added Gold ×1200.",
    ]


def test_part_of_a_line_goes_to_a_character_and_back_with_its_note_and_rolls(table):
    stock(table, "Dart", count=5, note="Silver", rolls_text="1d4 # Damage")

    page = open_line(table.player).press("Hand to Vesna", amount="2").follow("Dart").press("Hand to Vesna")
    dart = table.player.character.gear.get()
    assert (dart.count, dart.note, dart.rolls, stash_of(table)) == (
        3,
        "Silver",
        [("1d4", "Damage")],
        [("Dart", 2)],
    )
    assert not page.soup.select("[name=written]")

    table.player.page("character").follow("Dart").press("Put in the stash", amount="3")
    assert (gear_of(table.player), stash_of(table)) == ([], [("Dart", 5)])
    assert log_of(table.other)[0] == f"{table.player.user} handed Dart ×3 from Vesna to the stash."


def test_a_hand_over_says_where_the_gear_went(table):
    dart, vesna = stock(table, "Dart", count=3), table.player.character

    def told(url, item, **data):
        page = table.player.post(url, {"item": item.pk, **data}, headers={"HX-Request": "true"})
        return text_of(page.soup.select_one(".success"))

    stash = table.url("stash_gear")
    assert told(stash, dart, hand_over=vesna.pk, amount=2) == "You handed Dart ×2 to Vesna."
    assert told(stash, dart, hand_over=vesna.pk) == "You handed Dart to Vesna."
    own = reverse("gear", args=[vesna.pk])
    assert told(own, vesna.gear.get(), hand_over="") == "You put Dart in the stash."


@pytest.mark.parametrize(
    ("own", "rolls"),
    [
        ({"name": "SWORD"}, ["1d8"]),
        ({"name": "Sword", "note": "Cursed"}, ["", "1d8"]),
        ({"name": "Sword", "rolls_text": "2d6"}, ["2d6", "1d8"]),
    ],
)
def test_lines_merge_only_if_that_loses_nothing(table, own, rolls):
    add_gear(character=table.player.character, actor=table.player.user, **own)
    stock(table, rolls_text="1d8")

    open_line(table.player).press("Hand to Vesna")

    assert [each.rolls_text for each in table.player.character.gear.all()] == rolls


@pytest.mark.parametrize("button", ["Hand to Vesna", "Gold: take away"])
@pytest.mark.parametrize(("amount", "cause"), [("31", "only 30 of Gold left"), ("-2", "Type a whole number")])
def test_an_amount_that_cannot_be_had_is_refused_and_stays_typed(table, button, amount, cause):
    stock(table, "Gold", count=30)

    page = open_line(table.player).press(button, amount=amount)

    assert (cause in page, page.value("amount"), stash_of(table)) == (True, amount, [("Gold", 30)])


@pytest.mark.parametrize(("name", "cause"), [("Gold", "holds at most"), ("Rope", "which is the most")])
def test_a_limit_refuses_before_anything_moves(table, monkeypatch, name, cause):
    add_gear(character=table.player.character, actor=table.player.user, name="Gold", count=LARGEST)
    stock(table, name)
    monkeypatch.setattr(gear, "MAX_GEAR", 1)

    assert cause in open_line(table.player).press("Hand to Vesna")
    assert (stash_of(table), gear_of(table.player)) == ([(name, 1)], [("Gold", LARGEST)])
    assert len(log_of(table.gm)) == 1


def test_a_player_takes_only_for_their_own_and_shared_sheets_and_a_gm_for_any(table):
    oru, sword = table.accept(table.other, "Oru"), stock(table, count=3)
    take = {"item": sword.pk, "hand_over": oru.pk}
    assert table.player.post(table.url("stash_gear"), take).status == 403

    open_line(table.gm).press("Hand to Oru")
    assert (gear_of(table.other), stash_of(table)) == ([("Sword", 1)], [("Sword", 2)])
    with pytest.raises(PermissionDenied):
        hand_over_gear(item=oru.gear.get(), character=oru, actor=table.player.user)
    with pytest.raises(Refusal):
        hand_over_gear(item=oru.gear.get(), character=table.player.character, actor=table.player.user)

    Character.objects.filter(pk=oru.pk).update(player=None, shared_as="Crew", is_shared_by_all=True)
    open_line(table.player).press("Hand to Oru")
    assert oru.gear.get().count == 2


@pytest.mark.parametrize(("is_private", "whom"), [(False, "Vesna"), (True, "someone")])
def test_whoever_reaches_second_is_told_who_has_it(table, is_private, whom):
    table.accept(table.other, "Oru")
    set_private(table.player, is_private)
    stock(table)
    late = open_line(table.other)
    open_line(table.player).press("Hand to Vesna")

    refused = late.press("Hand to Oru")

    assert f"Sword is gone. {table.player.user} handed Sword to {whom}." in refused
    assert ("Vesna" in refused, gear_of(table.other)) == (not is_private, [])


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_people_who_reach_for_the_last_sword_at_once_get_one(table):
    table.accept(table.other, "Oru")
    stock(table)
    stock(table, "Gold", count=100)
    pages = [open_stash(each).follow("Sword") for each in (table.player, table.other)]
    gold = pages[0].follow("Gold")

    race((pages[0], "Hand to Vesna: Sword"), (pages[1], "Hand to Oru: Sword"))
    race(*[(gold, "Hand to Vesna: Gold", {"amount": "30"})] * 4)

    assert stash_of(table) == [("Gold", 70)]
    assert sorted(gear_of(table.player) + gear_of(table.other)) == [("Gold", 30), ("Sword", 1)]


def test_a_tap_that_is_sent_again_is_not_refused_for_the_line_that_it_moved(table):
    stock(table)
    request = open_line(table.player).request_for("Hand to Vesna")
    headers = {"HX-Request": "true", "Idempotency-Key": "one-tap"}

    answers = [table.player.post(*request, headers=headers) for _ in range(2)]

    assert (gear_of(table.player), answers[1].soup.select(".error")) == ([("Sword", 1)], [])


def test_a_form_that_was_open_during_a_hand_over_neither_restores_nor_loses_gear(table):
    stock(table, "Gold", count=30)
    before = open_line(table.gm)
    open_line(table.player).press("Hand to Vesna", amount="20")

    later = before.press("Save Gold", name="gold").follow("gold")
    assert stash_of(table) == [("gold", 10)]

    table.player.page("character").follow("Gold").press("Put in the stash", amount="20")
    assert "now has 30 of gold" in later.press("Remove gold")


def test_no_run_of_hand_overs_changes_the_total(table):
    chance, characters = random.Random(4), [table.player.character, table.accept(table.other, "Oru")]
    stock(table, "Gold", count=20)

    for _ in range(40):
        item = chance.choice(GearItem.objects.all())
        character, count = item.character or chance.choice(characters), chance.randint(1, item.count)
        hand_over_gear(item=item, character=character, actor=table.gm.user, count=count)

        counts = list(GearItem.objects.values_list("count", flat=True))
        assert (sum(counts), len(counts) <= 3) == (20, True)
        assert table.campaign.stash_summary == [each.in_words for each in table.campaign.stash.all()]


@pytest.mark.parametrize(("then", "now"), [(True, False), (False, True)])
def test_the_log_names_a_character_only_to_those_who_could_see_it_then_and_now(table, then, now):
    set_private(table.player, then)
    hand_over_gear(item=stock(table), character=table.player.character, actor=table.gm.user)
    set_private(table.player, now)

    assert ["Vesna" in open_stash(each) for each in (table.gm, table.player, table.other)] == [
        True,
        True,
        False,
    ]


def test_the_log_outlasts_a_character_and_an_account_without_their_names(table):
    stock(table)
    open_line(table.player).press("Hand to Vesna")

    delete_character(character=table.player.character, actor=table.gm.user)
    table.player.user.seats.all().delete()
    table.player.user.delete()

    assert log_of(table.gm)[0] == "A former player handed Sword to someone."


def test_the_log_is_bounded_paged_and_searched(table, monkeypatch):
    monkeypatch.setattr(stash_log, "CHANGES_KEPT", 21)
    for number in range(23):
        stock(table, f"Gem {number}")

    older = open_stash(table.player).follow("Older")
    found = table.player.open(table.url("stash") + "?q=gem+17")

    lines = [[text_of(each.p) for each in page.soup.select("#stash-log li")] for page in (older, found)]
    assert "Gem 11 and 11 more" in table.player.open(table.campaign)
    assert lines == [[f"{table.gm.user} added Gem 2."], [f"{table.gm.user} added Gem 17."]]


@pytest.mark.parametrize("search", ["épée", "EPEE", "e d'or"])
def test_the_logs_search_ignores_case_accents_and_punctuation(table, search):
    for name in ("Épée d’or", "Rope"):
        stock(table, name)

    found = table.player.open(reverse("stash", args=[table.campaign.pk], query={"q": search}))

    assert [text_of(each.p) for each in found.soup.select("#stash-log li")] == ["gail added Épée d’or."]


def test_an_archived_campaign_shows_its_stash_and_refuses_changes(table):
    stock(table)
    before = open_line(table.player)
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    assert [before.press(button).status for button in ("Hand to Vesna", "Sword: one more")] == [403, 403]
    page = open_stash(table.player)
    assert ("Sword" in page, page.soup.select("#gear form")) == (True, [])
