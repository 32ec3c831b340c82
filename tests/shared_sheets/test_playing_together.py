"""Several players make, level up and answer for one sheet."""

import json

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaigns.approvals import drafts, pick_changes
from campaigns.characters.verifying import find_fault
from campaigns.deletion.accounts import delete_account
from campaigns.membership.joining import remove_seat
from campaigns.notices.models import Notice
from campaigns.play.typed_rolls import roll_formula
from rules.engine.refusals import Refusal
from tests.shared_sheets.crews import TIER, TURF, named, page_of, room, start
from tests.steps import step


def turf_form(person):
    return page_of(person, "level_up").step_with("button", "Raise: Turf")


def pick(person, *steps, name="Lampblacks"):
    sheet = named(name)
    drafts.pick(character=sheet, author=person.user, steps=sheet.system.read_steps(list(steps)))


def give_rep(table):
    """Bring the crew's Rep to 10."""
    table.gm.award(named(), *[step("award", name="Score")] * 5)


def notices(person):
    return list(Notice.objects.filter(seat__user=person.user).values_list("text", flat=True))


def test_a_crew_has_its_own_game_and_belongs_to_the_whole_party(table):
    crew, late = named(), table.seat("lena")

    assert (crew.sheet.points, table.player.sheet.points) == ({"Coin": 4, "Rep": 0}, {"Coin": 9})
    assert (crew.system.title, crew.system.presentation.gm_title) == ("Crew", "Boss")
    assert "Crew, played by the whole party" in page_of(late, "character")
    late.submit(TIER, character=crew)
    assert named().sheet.stats["Tier"] == 1
    assert find_fault(named()) == ""


@pytest.mark.parametrize(
    "view", ["character", "level_up", "history", "exports", "character_details", "texts", "correct"]
)
def test_each_of_its_pages_speaks_of_its_own_game(table, view):
    table.player.propose(room("Vault"), character=named())
    page = page_of(table.gm, view)

    assert "Lampblacks" in page
    assert "Payday" not in page


def test_two_players_see_each_others_picks_and_either_submits_them(table):
    before = table.campaign.change_count
    pick(table.player, room("Vault"))
    pick(table.other, room("Cellar"))

    assert table.campaign.change_count == before + 2
    with pytest.raises(Refusal, match="Coin"):
        pick(table.player, room("Workshop"))
    form = page_of(table.other, "level_up")
    assert form.soup.select("[data-seen-changes]")
    assert "Picked so far, by any of its players: Take Vault (Rooms); Take Cellar (Rooms)" in form
    assert "Sent to the Boss" in form.press("Send")
    assert [len(each.steps) for each in named().proposals.all()] == [2]


@pytest.mark.parametrize("button", ["Send", "Start over"])
@pytest.mark.parametrize("is_behind_a_refused_pick", [False, True])
def test_nobody_sends_or_clears_a_pick_that_they_have_not_seen(table, button, is_behind_a_refused_pick):
    pick(table.player, room("Vault"))
    form = page_of(table.player, "level_up")
    predicted_revision = named().proposals.get().revision + is_behind_a_refused_pick
    pick(table.other, room("Cellar"))

    refused = form.press(button, revision=str(predicted_revision))

    # A live refresh comes with the other player's pick, and mustn't take the reason away.
    assert "another player changed them" in refused.soup.select_one("[role=alert][data-keep]").text
    assert [(each.is_draft, len(each.steps)) for each in named().proposals.all()] == [(True, 2)]


@pytest.mark.parametrize("is_sent", [False, True])
def test_two_players_who_tap_the_same_pick_buy_it_once(table, is_sent):
    give_rep(table)
    form = turf_form(table.other)
    first = page_of(table.player, "level_up").press("Raise: Turf")
    if is_sent:
        first.press("Send")

    form = form.press("Raise: Turf")

    assert "pat picked “Raise Turf” in the meantime, so your pick wasn't added." in form
    assert [each.lines for each in named().proposals.all()] == [["Raise Turf"]]
    assert "Turf 1 → 2" in form
    assert "Turf 2 → 3" in form.press("Raise: Turf")


def test_ones_own_queued_taps_all_count_beside_another_players_pick(table):
    give_rep(table)
    request = page_of(table.other, "level_up").request_for("Raise: Turf")
    pick(table.player, room("Vault"))

    for key in ("a", "b"):
        table.other.post(*request, headers={"Idempotency-Key": key * 32})

    assert named().proposals.get().lines == ["Take Vault (Rooms)", "Raise Turf (×2)"]


@pytest.mark.parametrize("button", ["Take back", "Start over"])
def test_a_pick_is_refused_if_the_one_that_it_followed_was_taken_back(table, button):
    give_rep(table)
    form = page_of(table.other, "level_up").press("Raise: Turf")
    page_of(table.player, "level_up").press(button)

    assert "pat took back “Raise Turf” in the meantime" in form.press("Raise: Turf")
    assert named().proposals.get().steps == []


def test_a_pick_that_came_and_went_refuses_nothing(table):
    give_rep(table)
    form = turf_form(table.other)
    page_of(table.player, "level_up").press("Raise: Turf").press("Take back")

    assert "Turf 1 → 2" in form.press("Raise: Turf")


def test_a_pick_is_refused_if_another_players_has_changed_its_price(table):
    give_rep(table)
    form = turf_form(table.other)
    pick(table.player, TIER)

    assert "pat changed the picks, and this one now costs 2 Rep and needs" in form.press("Raise: Turf")
    assert named().proposals.get().lines == ["Raise Tier"]


def test_a_pick_is_refused_if_another_player_has_sent_one_that_it_has_not_seen(table):
    give_rep(table)
    form = turf_form(table.other)
    page_of(table.player, "level_up").press("Raise: Tier").press("Apply")

    form = form.press("Raise: Turf")

    assert "pat sent other picks in the meantime, so your pick wasn't added." in form
    assert "Turf 0 → 1 2 Rep" in form
    assert "Turf 1 → 2" in form.press("Raise: Turf")


def test_only_the_latest_changes_of_picks_are_kept(table, monkeypatch):
    monkeypatch.setattr(pick_changes, "MAX_CHANGES", 1)
    pick(table.player, room("Vault"))
    pick(table.other, room("Cellar"))

    assert named().pick_changes.get().author == table.other.user


def test_coin_that_one_player_has_asked_to_spend_is_held_from_the_other(table):
    table.player.propose(room("Vault"), room("Cellar"), character=named())

    assert "Held for what waits for the Boss: 4 Coin" in page_of(table.other, "level_up")
    with pytest.raises(Refusal, match="A waiting proposal needs"):
        table.other.submit(TIER, character=named())


def test_the_form_says_who_sent_what_waits_and_goes_on_from_it(table):
    give_rep(table)
    table.player.propose(TURF, TURF, character=named())

    form = turf_form(table.other)
    assert "pat sent the Boss a proposal: Raise Turf (×2)." in form
    assert "Turf 2 → 3 3 Rep" in form
    assert "Left to spend: 4 Coin and 7 Rep" in form
    form = form.press("Raise: Turf")
    assert "Turf 3 → 4 4 Rep" in form
    assert "Left to spend: 4 Coin and 4 Rep" in form

    form.press("Send")
    form = page_of(table.other, "level_up")
    assert "You sent the Boss a proposal: Raise Turf. 1 earlier one waits too." in form


def test_any_player_answers_for_a_proposal_and_all_hear_of_it(table):
    proposal = table.player.propose(room("Vault"), character=named())
    table.gm.open(proposal).press("Return with this question", text="Where?")

    assert notices(table.other) == notices(table.player) != []
    assert "came back to you" in table.other.open(reverse("home"))
    table.other.open(proposal).press("Send my proposal again", text="Under the bar.")
    form = table.other.open(proposal).follow("Change it")
    assert "counter-offer" not in form
    table.other.post(
        form.url, form.form_data(form.soup.find(id="level-up")) | {"pick": json.dumps(room("Cellar"))}
    )
    table.player.open(proposal).follow("Change it").press("Send")
    proposal.refresh_from_db()
    table.gm.approve(proposal)

    assert named().sheet.points["Coin"] == 0
    assert not named().proposals.filter(status="draft").exists()


@pytest.mark.parametrize("goes", ["leaves", "is deleted"])
def test_the_picks_stay_with_the_crew_when_a_player_goes(table, goes):
    proposal = table.other.propose(room("Vault"), character=named())
    if goes == "leaves":
        remove_seat(seat=table.other.user.seats.get(), actor=table.other.user)
    else:
        delete_account(user=table.other.user)
    proposal.refresh_from_db()
    table.gm.reject(proposal)

    assert "Vault" in drafts.draft_of(named(), table.player.user).lines[0]


def test_only_its_author_takes_an_entry_back(table):
    table.other.submit(TIER, character=named())

    assert "Take it back" not in page_of(table.player, "character")
    page_of(table.other, "character").follow("Take it back").press("Take")
    assert notices(table.player)[-1] == "olly undid a change to Lampblacks's sheet."


def test_a_roll_away_from_the_sheet_ends_only_its_own_authors_time_to_take_back(table):
    table.other.submit(TIER, character=named())

    roll_formula(campaign=table.campaign, actor=table.player.user, formula="d6")
    assert "Take it back" in page_of(table.other, "character")
    roll_formula(campaign=table.campaign, actor=table.other.user, formula="d6")
    assert "Take it back" not in page_of(table.other, "character")


def test_a_gm_gives_it_to_some_players_and_the_others_only_read_it(table):
    proposal = table.other.propose(room("Vault"), character=named())
    table.gm.open(proposal).press("Comment", text="Secret plans.")
    page_of(table.other, "exports").press("Make a link")
    link = page_of(table.other, "exports").soup.select_one("input[readonly]")["value"]
    page_of(table.gm, "character_details").press("Save the players", players=[table.player.user.pk])

    assert "Crew, played by pat" in page_of(table.other, "character")
    assert notices(table.other) == ["gail took you off the list of Lampblacks's players."]
    assert "Lampblacks" not in table.other.open(reverse("home"))
    assert table.other.client.get(proposal.get_absolute_url()).status_code == 404
    assert table.other.client.get(link).status_code == 404
    with pytest.raises(PermissionDenied):
        table.other.submit(TIER, character=named())
    table.player.open(proposal).press("Withdraw")
    table.player.submit(TIER, character=named())


def test_it_does_not_become_everyones_when_its_last_player_leaves(table):
    page_of(table.gm, "character_details").press("Save the players", players=[table.other.user.pk])
    remove_seat(seat=table.other.user.seats.get(), actor=table.other.user)

    assert "played by nobody" in page_of(table.player, "character")
    assert not named().is_played_by(table.player.user.pk)
    details = page_of(table.gm, "character_details")
    assert "Its players have left" in details
    details.press("Save the players")
    assert named().is_played_by(table.player.user.pk)


def test_it_cannot_be_private(table):
    page_of(table.player, "character_details").press("Save", name="Lampblacks")
    table.player.post(
        reverse("character_details", args=[named().pk]), {"name": "Lampblacks", "is_private": "on"}
    )

    assert not named().is_private


def test_one_player_begins_a_ship_and_another_finishes_it(table):
    start(table.player, "Ship", "Heron")
    pick(table.player, step("pick", choice="Hull", name="Sloop"), name="Heron")

    assert "Heron isn't finished" in table.other.open(reverse("home"))
    assert "Heron" not in table.gm.open(reverse("home"))
    page_of(table.other, "creation_review", name="Heron").press("Send")
    assert "Waiting for the Boss" in page_of(table.player, "creation", name="Heron")
    assert "Sloop" in table.gm.open(reverse("queue"))
    table.gm.approve(named("Heron").proposals.get())
    assert named("Heron").is_active
    assert find_fault(named("Heron")) == ""


def test_a_crew_from_paper_waits_for_the_gm(table):
    form = table.other.open(table.url("paper_shared_sheet", "crew"))
    form.press("Send to the Boss", {"name": "Red Sashes", "sheet.numbers.rep": "5"})
    table.gm.approve(named("Red Sashes").proposals.get())

    assert (named("Red Sashes").shared_as, named("Red Sashes").sheet.points["Rep"]) == ("Crew", 5)
    assert "You have no character" in table.other.open(reverse("home"))


def test_a_kind_that_the_game_lacks_is_not_found(table):
    assert table.player.client.get(table.url("new_shared_sheet", "keep")).status_code == 404


def test_its_rolled_step_uses_its_own_rules(table):
    form = page_of(table.other, "level_up").follow("Roll: Luck")

    assert "Luck" in form.press("Roll the dice")
    assert 1 <= named().sheet.stats["Luck"] <= 6
