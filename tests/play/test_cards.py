"""A C22 character's own pile."""

from uuid import uuid4

from campaigns.advancement.undo import undo
from campaigns.approvals import submission
from campaigns.campaign.models import Role
from campaigns.play.models import Roll
from tests.steps import step


def draw(table, *places):
    return table.player.roll("Strength", *places).result.faces


def test_a_face_card_is_held_until_it_is_discarded(cards):
    assert draw(cards, 3, 1) == ["JH", "2C"]
    assert "Held: Jack of hearts." in cards.other.open(cards.player.character)
    assert "Jack of hearts" in cards.gm.open(cards.url("screen"))

    page = cards.player.page("character").press("Discard the Jack of hearts")

    assert "Held" not in page
    assert [draw(cards, 1), draw(cards, 2), draw(cards, 3, 2)] == [["9C"], ["RJ"], ["JH", "9C"]]


def test_a_card_is_discarded_once(cards):
    draw(cards, 3, 1)
    first, second = cards.player.page("character"), cards.gm.open(cards.player.character)
    first.press("Discard the Jack")

    assert "no longer held" in second.press("Discard the Jack")


def test_a_shuffle_is_in_the_log(cards):
    draw(cards, 1)

    cards.player.page("character").press("Shuffle")

    assert "Samson Shuffle The discards are back in the pile." in cards.other.open(cards.url("rolls"))
    assert draw(cards, 1) == ["2C"]


def test_one_card_is_one_card(cards):
    cards.player.page("character").press("Draw one card")

    assert len(Roll.objects.get().result.cards) == 1


def test_the_pile_follows_the_deck_through_an_upgrade_and_its_undo(cards):
    draw(cards, 1)
    entry = cards.player.submit(step("upgrade_card", add="10S", remove="9C"))
    assert draw(cards, 1) == ["10S"]

    undo(
        undos={cards.player.character: [entry.number]},
        author=cards.gm.user,
        reason="A slip.",
        idempotency_key=uuid4(),
    )

    assert [draw(cards, 1), draw(cards, 1, 1)] == [["9C"], ["JH", "BJ"]]


def test_the_black_joker_sends_its_proposal_and_the_dealer_confirms_it_in_one_tap(cards):
    roll = cards.player.roll("Strength", 4)

    assert "Sent to the Dealer" in roll.in_words
    queue = cards.gm.open("/queue/")
    assert "Drawn by the site" in queue
    assert queue.follow("See the draw").url == roll.get_absolute_url()
    assert "Drawn by the site" not in cards.gm.open(cards.url("screen")).press("Confirm Samson's draw")
    assert cards.player.sheet.card_upgrades == 2


def test_a_joker_that_the_player_only_claims_is_not_marked(cards):
    cards.player.page("character").press("I drew the Black Joker")

    assert "Drawn by the site" not in cards.gm.open("/queue/")
    assert "Confirm" not in cards.gm.open(cards.url("screen"))


def test_jokers_that_wait_share_one_banner(cards):
    page = cards.player.page("character").press("I drew the Black Joker").press("I drew the Black Joker")

    [banner] = page.soup.select(".sheet-prompts [id^=proposal-]")
    assert "drawing the Black Joker (2 times)." in " ".join(banner.get_text().split())


def test_a_proposal_that_is_changed_loses_the_mark(cards):
    cards.player.roll("Strength", 4)
    proposal, screen = cards.player.character.proposals.last(), cards.gm.open(cards.url("screen"))

    cards.player.open(proposal).follow("Change it").press("Send to the Dealer", story="Twice, really.")

    assert "Drawn by the site" not in cards.gm.open(proposal)
    assert "changed after you opened it" in screen.press("Confirm")


def test_the_dealers_own_draw_needs_no_confirming(cards):
    roll = cards.gm.roll("Strength", 4, character=cards.player.character)

    assert ("Earned a card upgrade" in roll.in_words, cards.player.sheet.card_upgrades) == (True, 2)


def test_the_screen_says_why_a_draw_is_for_another_dealer_to_confirm(cards):
    gus = cards.seat("gus", Role.GM)
    cards.player.roll("Strength", 4)
    screen = cards.gm.open(cards.url("screen"))
    gus.open("/queue/").press("Claim")
    assert "gus has claimed this proposal." in screen.press("Confirm")
    assert "gus has claimed this" in cards.gm.open(cards.url("screen"))

    cards.campaign.seats.filter(user=cards.player.user).update(role=Role.GM)
    gus.open(cards.url("settings")).press("Save", own_characters_need_another_gm="on")
    assert "You play Samson, so another Dealer confirms this." in cards.player.open(cards.url("screen"))


def test_a_secret_joker_shows_nowhere_for_the_party(cards):
    cards.gm.roll("Strength", 4, character=cards.player.character, is_secret=True)

    assert "Joker" not in cards.other.open(cards.campaign)
    assert "Joker" not in cards.other.open(cards.url("rolls"))
    assert cards.player.character.entry_count == 1


def test_a_draw_stands_even_if_its_proposal_is_refused(cards, monkeypatch):
    monkeypatch.setattr(submission, "MAX_OPEN_PROPOSALS", 0)

    assert "Not sent" in cards.player.roll("Strength", 4).in_words
    assert Roll.objects.count() == 1
