"""A new character's life in a game with creation: being made, sent, answered and brought into play."""

import json
from uuid import uuid4

import pytest

from campaigns.advancement.undo import undo
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.characters.verifying import find_fault
from campaigns.transfer.exporting import character_file
from campaigns.transfer.importing import import_character
from rules.engine.refusals import Refusal
from rules.games.custom.files import read_game_file
from tests.site.making import FINISH, PLAYBOOKS, SEER, WITHOUT_CREATION, begin, replace_picks, review
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.django_db

WARDEN = [
    step("pick", choice="Playbook", name="Warden"),
    step("pick", choice="Starting moves", name="Old Scars"),
    SEER[2],
]
SETTING = "All new characters wait for the GM"


@pytest.fixture
def table():
    return Table.playing(PLAYBOOKS)


@pytest.fixture
def sent(table):
    """Return the proposal of the player's Seer, in a campaign where all new characters wait."""
    Campaign.objects.update(new_characters_wait=True)
    review(table.player, begin(table.player, *SEER)).press("Send to the MC")
    return Proposal.objects.get()


def change_game(table, text):
    table.gm.replace_house_rules(read_game_file(text).game)


def import_file(person, file):
    data = json.dumps(file).encode()
    return import_character(
        campaign=person.table.campaign, actor=person.user, data=data, idempotency_key=uuid4()
    )


def test_a_name_makes_the_character_and_everything_leads_its_player_back(table):
    page = table.player.open(table.url("new_character")).press("Begin", name="Oru", story="Sees far.")

    oru = table.player.character
    assert page.url.startswith(f"/characters/{oru.pk}/create/")
    assert (oru.is_being_made, oru.description, oru.entry_count) == (True, "Sees far.", 0)
    assert oru.start_json["creating"]
    elsewhere = page.press("Review").url
    assert elsewhere.endswith("/review/")
    assert table.player.open("/").follow("Continue").url == elsewhere
    assert table.player.open(table.campaign).follow("Continue").url == elsewhere
    assert table.player.open(table.url("new_character")).follow("Go back to it").url == elsewhere
    assert {table.player.page(name).url for name in ("character", "level_up", "edit_start")} == {elsewhere}


def test_a_half_made_character_is_not_in_the_party(table):
    table.accept(table.other, "Vesna")
    oru = begin(table.player, *SEER)

    assert table.other.open(oru).status == 404
    assert "Oru" not in table.other.open(table.campaign)
    party = table.gm.open(table.campaign)
    assert "Oru" not in party.soup.select_one(".tiles").get_text()
    for url in ("/queue/", table.url("screen"), table.url("close_out"), table.url("print_party")):
        assert "Oru" not in table.gm.open(url), url
    with pytest.raises(Refusal, match="Oru is still being made"):
        table.gm.award(oru, step("correct", sheet={"creating": False}))
    seen_by_gm = party.follow("Oru")
    assert "pat is still making this character" in seen_by_gm
    table.gm.post(seen_by_gm.url, {"finish": "", "seen": seen_by_gm.value("seen")})
    assert table.player.character.is_being_made


def test_a_gm_can_finish_the_character_of_a_player_who_has_left(table):
    oru = begin(table.player)
    table.player.open(table.url("people")).follow("Leave").press("Leave")
    replace_picks(table.gm, oru, *SEER)

    assert "Oru has joined the party" in review(table.gm, oru).press("Add to the party")


def test_its_player_can_throw_it_away(table):
    page = review(table.player, begin(table.player, *SEER)).follow("Throw it away")

    assert "Oru was deleted" in page.press("Delete for good", name="Oru")
    assert not Character.objects.exists()


def test_creation_is_one_entry_and_plays_at_once(table):
    oru = begin(table.player, *SEER[:2])
    assert "Not ready yet" in review(table.player, oru)
    assert "aren't set yet" in review(table.player, oru).press("Start playing").soup.select_one(".error").text
    with pytest.raises(Refusal, match="Creation is one entry"):
        table.player.submit(*SEER)
    replace_picks(table.player, oru, *SEER)

    page = review(table.player, oru).press("Start playing")

    oru = table.player.character
    assert (page.url, oru.is_active) == (oru.get_absolute_url(), True)
    assert "Oru has joined the party" in page
    assert [entry.steps for entry in oru.entries.all()] == [[*SEER, FINISH]]
    assert not oru.proposals.exists()
    news = table.other.open(table.campaign).soup.select_one(".entry-lines").text
    assert news.startswith("Joined the campaign")
    assert "Second Sight" not in news
    assert review(table.player, oru).url == oru.get_absolute_url()


def test_nobody_finishes_what_they_have_not_seen(table):
    oru = begin(table.player, *SEER)
    page = review(table.player, oru)
    replace_picks(table.player, oru, *WARDEN)

    page = page.press("Start playing")

    assert "changed while this was open" in page
    page.press("Start playing")
    assert table.player.sheet.stats["Warden"] == 1


def test_a_pick_that_needs_the_gm_sends_the_whole_character(table):
    change_game(table, PLAYBOOKS.replace('from = ["Playbooks"]', 'from = ["Playbooks"], approval = true'))
    page = review(table.player, begin(table.player, *SEER))
    assert "Seer" in page.soup.select_one("#needs-approval").text

    assert page.press("Send to the MC").url == Proposal.objects.get().get_absolute_url()
    assert "Waiting for the MC" in table.player.page("character")

    assert "pat sent the new character Oru" in table.gm.open("/notices/")
    queue = table.gm.open("/queue/")
    assert "Read the Signs" in queue.soup.select_one(".proposal .sheet").text
    assert "Oru" not in table.other.open(table.campaign)
    queue.press("Approve")
    oru = table.player.character
    assert (oru.is_active, oru.entries.get().approver) == (True, table.gm.user)


def test_the_setting_holds_back_players_and_not_the_gm(table):
    table.gm.open(table.url("settings")).press("Save", new_characters_wait="on")

    assert "plays once the MC accepts" in review(table.player, begin(table.player, *SEER))
    assert table.player.submit(*SEER, FINISH).is_waiting
    with pytest.raises(Refusal, match="has been sent already"):
        table.player.submit(*WARDEN, FINISH)
    review(table.gm, begin(table.gm, *SEER)).press("Add to the party")
    assert table.gm.character.is_active


def test_the_setting_works_in_a_game_without_creation():
    table = Table.playing("spend-xp")
    table.gm.open(table.url("settings")).press("Save", new_characters_wait="on")

    table.player.open(table.url("new_character")).press("Send to the GM", name="Oru")

    assert table.player.character.proposals.get().is_waiting


def test_the_setting_is_not_shown_where_every_new_character_waits_anyway(table):
    assert SETTING in table.gm.open(table.url("settings"))
    campaign = Campaign.objects.create(name="Ash", game="ron-d6", house_rules={})
    campaign.seats.create(user=table.gm.user, role="gm")
    assert SETTING not in table.gm.open(f"/campaigns/{campaign.pk}/settings/")


def test_a_rejected_character_goes_back_to_its_pages_with_its_picks(table, sent):
    table.gm.reject(sent, "We have a Seer.")

    assert "Oru wasn't accepted" in table.player.open("/")
    page = table.player.open(sent).press("Go back to making Oru")
    assert "didn't accept this character: We have a Seer." in page
    assert sent.character.proposals.get(status="draft").steps_json == SEER
    review(table.player, sent.character).press("Send to the MC")
    table.gm.approve(Proposal.objects.get(status="waiting"))
    assert "Go back to making Oru" not in table.player.open(sent)


def test_the_home_page_says_that_a_sent_character_waits(table, sent):
    assert table.player.open("/").soup.select_one(".tile .tag").text == "Not yet accepted"


def test_a_withdrawn_character_can_be_sent_again(table, sent):
    table.player.open(sent).press("Withdraw")

    table.player.page("character").press("Send to the MC")

    assert Proposal.objects.get(status="waiting").steps_json == [*SEER, FINISH]


def test_a_returned_character_is_changed_on_its_pages(table, sent):
    table.gm.open(sent).press("Return with", text="A Warden, perhaps?")
    page = table.player.open(sent).follow("Change it")
    assert "The MC has sent this back: A Warden, perhaps?" in page

    replace_picks(table.player, sent.character, *WARDEN, about=sent)
    review(table.player, sent.character).press("Send the changes")

    sent = Proposal.objects.get()
    assert (sent.is_waiting, sent.steps_json) == (True, [*WARDEN, FINISH])


def test_a_counter_offer_is_made_on_the_same_pages(table, sent):
    assert "What you change here is a counter-offer" in table.gm.open(sent).follow("Counter-offer")
    replace_picks(table.gm, sent.character, *WARDEN, about=sent)
    review(table.gm, sent.character).press("Send the counter-offer")

    page = table.player.open(sent)
    assert "Stand Firm" in page.soup.select_one(".counter .sheet").text
    page.press("Accept the offer")

    oru = table.player.character
    assert (oru.is_active, oru.sheet.stats["Warden"], find_fault(oru)) == (True, 1, "")


def test_a_row_for_new_characters_can_be_taken_only_in_creation(table):
    table.stock_library(
        "Moves|Second Sight|creation", "Moves|Old Scars|creation", header="kind|name|availability"
    )
    begin(table.player)

    table.player.submit(*SEER, FINISH)

    table.gm.award(table.player.character, step("set", name="Advances", to=1))
    with pytest.raises(Refusal, match="Only a new character can have it"):
        table.player.submit(step("pick", choice="Improvement", name="Old Scars"))


def test_nothing_takes_a_character_back_to_creation(table):
    begin(table.player)
    table.player.submit(*SEER, FINISH)
    oru = table.player.character

    assert "Take it back" not in table.player.open(oru)
    with pytest.raises(Refusal, match="can't be undone"):
        undo(undos={oru: [0]}, author=table.gm.user, idempotency_key=uuid4(), reason="Oops")
    with pytest.raises(Refusal, match="can't go back to creation"):
        table.gm.award(oru, step("correct", sheet={"creating": True}))
    table.gm.award(oru, step("set", name="Advances", to=1))
    undo(undos={table.player.character: [1]}, author=table.gm.user, idempotency_key=uuid4(), reason="Oops")
    assert table.player.sheet == oru.sheet


def test_the_file_of_a_made_character_imports_and_that_of_a_half_made_one_is_refused(table):
    with pytest.raises(Refusal, match="still being made"):
        import_file(table.other, character_file(begin(table.player)))
    table.player.submit(*SEER, FINISH)

    table.gm.approve(import_file(table.other, character_file(table.player.character)))

    copy = table.other.character
    assert (copy.is_active, copy.sheet) == (True, table.player.sheet)
    assert find_fault(copy) == find_fault(table.player.character) == ""
    with pytest.raises(Refusal, match="can't go back to creation"):
        undo(undos={copy: [1]}, author=table.gm.user, idempotency_key=uuid4(), reason="Oops")


def test_a_half_made_character_follows_a_game_that_loses_its_creation(table):
    oru = begin(table.player, *SEER)
    change_game(table, WITHOUT_CREATION.replace("next = 5", "start = 3"))

    page = review(table.player, oru)
    assert "no stage called Stats" in page.soup.select_one("#left-out").text
    page.press("Start playing")

    oru = table.player.character
    assert (oru.is_active, oru.sheet.stats["Seer"], oru.sheet.points["XP"]) == (True, 1, 3)
    assert find_fault(oru) == ""


def test_a_waiting_sheet_is_still_accepted_when_its_game_gains_creation():
    table = Table.playing(WITHOUT_CREATION)
    Campaign.objects.update(new_characters_wait=True)
    oru = begin(table.player)
    change_game(table, PLAYBOOKS)

    table.gm.approve(oru.proposals.get())

    assert table.player.character.is_active
