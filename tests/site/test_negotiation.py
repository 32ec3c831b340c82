import json

import pytest

from campaigns.campaign.models import Role
from tests.site.table import Table
from tests.steps import spend, step, talent_advancement


@pytest.fixture
def proposal(table):
    return table.player.propose(*talent_advancement(points=5))


def counter(table, points="2"):
    form = table.gm.open("/queue/").follow("Other answers").follow("Counter").press("Take back: Gain the")
    assert form.value("gain_talent.name") == "Patron"
    return form.press("Add this talent", {"gain_talent.points": points})


def test_a_thread_is_between_the_player_and_the_gms(table, proposal):
    page = table.gm.open(proposal)
    for _ in range(2):
        page.press("Comment", text="Who is she?")
    thread = table.player.open(proposal).press("Comment", text="The countess.")

    assert [line.find_all("p")[1].get_text() for line in thread.soup.select(".thread li")] == [
        "Who is she?",
        "The countess.",
    ]
    assert "The countess." in table.gm.open("/queue/")
    assert table.other.open(proposal).status == 404


def test_a_question_returns_the_proposal_and_an_answer_sends_it_back(table, proposal):
    card = table.gm.open("/queue/").follow("Other answers")
    assert "Nothing waits" in card.press("Return with this question", text="Why you?")

    page = table.player.open("/").follow("Answer")
    assert "Why you?" in page
    page.press("Send my proposal again", text="I saved her son.")

    assert "I saved her son." in table.gm.open("/queue/")


def test_a_counter_offer_shows_its_difference_and_applies_when_accepted(table, proposal):
    counter(table).press("Send the counter-offer", story="Start small.")
    assert table.player.sheet.talents == {}

    page = table.player.open(proposal)
    assert "Without: Gain the 5-point talent Patron With: + Gain the 2-point talent Patron" in page
    assert "Start small." in page
    page.press("Accept the offer")
    page.press("Accept the offer")

    assert (table.player.sheet.talents["Patron"].points, table.player.sheet.character_points) == (2, 5)
    assert "pat · approved by gail" in table.player.page("history")


def test_a_discount_is_a_gms_award_in_the_same_entry(table, proposal):
    form = table.gm.open(proposal).follow("Counter")
    assert "the player's own picks" in form.press("Send the counter-offer")
    form.press("Add this award", {"award_points.points": "3"}).press("Send the counter-offer")

    page = table.player.open(proposal)
    assert "Price: 1 advancement and 1 Character Point" in page
    page.press("Accept the offer")

    assert table.player.sheet.character_points == 5
    assert table.player.character.entry_count == 2


def test_a_player_who_changes_a_counter_offer_starts_without_its_discount(table, proposal):
    form = table.gm.open(proposal).follow("Counter")
    form.press("Add this award", {"award_points.points": "3"}).press("Send the counter-offer")

    table.player.open(proposal).follow("Change it").press("Send to the GM")

    proposal.refresh_from_db()
    assert proposal.is_waiting
    assert "award_points" not in [each["step"] for each in proposal.steps_json]


def test_a_player_cannot_add_an_award_to_their_own_proposal(table, proposal):
    forged = {"pick": json.dumps(step("award_points", points=9))}

    assert table.player.post(f"/proposals/{proposal.pk}/revise/", forged).status == 403


def test_a_changed_counter_offer_goes_back_to_the_gm_in_the_same_thread(table, proposal):
    counter(table).press("Send the counter-offer", story="Start small.")

    form = table.player.open(proposal).follow("Change it").press("Take back: Gain the 2-point")
    form.press("Add this talent", {"gain_talent.points": "3"}).press("Send to the GM")

    queue = table.gm.open("/queue/")
    assert "Gain the 3-point talent Patron needs approval She owes me." in queue
    assert "Start small." in queue
    assert table.player.sheet.talents == {}


def test_a_player_accepts_only_the_offer_that_they_saw(table, proposal):
    counter(table).press("Send the counter-offer")
    seen = table.player.open(proposal)
    table.gm.open(f"/proposals/{proposal.pk}/revise/").press(
        "Add this award", {"award_points.points": "1"}
    ).press("Send the counter-offer")

    assert "changed after you opened it" in seen.press("Accept the offer")
    assert table.player.sheet.talents == {}


def test_an_offer_from_someone_who_is_no_longer_gm_cannot_be_accepted(table, proposal):
    counter(table).press("Send the counter-offer")
    table.campaign.seats.filter(user=table.gm.user).update(role=Role.PLAYER)

    assert "no longer runs the campaign" in table.player.open(proposal).press("Accept the offer")


def test_a_counter_offer_to_a_withdrawn_proposal_goes_nowhere(table, proposal):
    form = counter(table)
    table.player.open(proposal).press("Withdraw")

    assert "withdrawn already" in form.press("Send the counter-offer")


def test_the_gm_names_an_enemy(db):
    table = Table("fallen-empire")
    table.accept(table.player)
    proposal = table.player.propose(step("add_ally", name="Oren", enemy="an enemy yet unknown"))

    form = table.gm.open(proposal).follow("Counter").press("Take back:")
    form.press("Pick this ally", {"add_ally.enemy": "The Prefect"}).press("Send the counter-offer")
    table.player.open(proposal).press("Accept the offer")

    assert table.player.sheet.allies == {"Oren": "The Prefect"}


def test_a_story_cites_game_sessions(table):
    table.close_out("The Blockade")

    entry = table.player.submit(spend(), story="As in #1 and session 1, but not #2, C#1 or it's")

    links = table.other.open(entry).soup.select("blockquote a")
    assert [(link.get_text(), link["href"]) for link in links] == [
        (text, table.url("game_session", 1)) for text in ("#1", "session 1")
    ]


def test_approving_several_leaves_one_that_no_longer_applies(table, proposal):
    table.accept(table.other, "Oru", advancements=1)
    table.other.propose(*talent_advancement("Lucky"))
    table.other.bring("Unticked")
    ticked = [box["value"] for box in table.gm.open("/queue/").soup.select("[name=ticked]")][:2]
    table.gm.change_house_rules(creation_only_talents=["Patron"])
    assert "Approved" not in table.player.post("/queue/approve/", {"ticked": ticked})

    queue = table.gm.post("/queue/approve/", {"ticked": ticked})

    assert "You approved 1 proposal. Vesna's proposal wasn't approved. By house rule" in queue
    assert [link.get_text() for link in queue.soup.select(".proposal h2 a")] == ["Vesna", "Unticked"]


def test_before_saving_house_rules_the_gm_sees_what_stops_being_legal(table, proposal):
    page = table.gm.open(table.url("settings")).press("Save settings", {"house.attribute_pips": "2"})
    assert "It would break the rules. The attributes option gives 2 pips" in page
    assert table.campaign.house_rules["attribute_pips"] == 3

    page.press("Save anyway")

    assert "The house rules changed Attribute pips per advancement: 3 → 2" in table.other.open(table.campaign)


def test_before_saving_house_rules_the_gm_sees_what_changes_price(db):
    table = Table("fallen-empire")
    table.accept(table.player)
    table.player.propose(step("raise_ability", ability="mental"), step("add_trait", name="Brave"))

    page = table.gm.open(table.url("settings")).press("Save settings", {"house.free_point_counts": "true"})

    assert "Its price would go from 2 points to 4 points." in page
