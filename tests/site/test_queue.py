from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.campaign.models import Role
from campaigns.campaign.operations import start_campaign
from campaigns.characters import ledger
from campaigns.characters.prepared_entries import SheetChange
from rules.engine.holds import HeldByProposal
from rules.engine.refusals import Refusal
from tests.site.pages import Page
from tests.site.table import Person
from tests.steps import advance, gain_talent, pips, spend, step, talent_advancement


def test_the_gm_sees_story_change_and_price_and_approves(table):
    table.player.propose(*talent_advancement(), story="She owes me.")
    queue = table.gm.open("/queue/")
    for shown in (
        "Queue 1",
        "She owes me.",
        "Price: 1 advancement and 2 Character Points",
    ):
        assert shown in queue
    assert not queue.soup.select("textarea, .changes")
    assert "Character Points 6 → 4" in queue.follow("Other answers")
    assert table.player.sheet.talents == {}

    assert "Nothing waits for you" in queue.press("Approve")

    assert table.player.sheet.talents["Patron"].points == 3
    assert "pat · approved by gail" in table.player.page("history")


def test_one_queue_holds_all_of_a_gms_campaigns_oldest_first(table):
    second = start_campaign(gm=table.gm.user, name="Salt Road", game="ron-d6")
    second.seats.create(user=table.other.user)
    table.other.bring("First")
    table.other.open(f"/campaigns/{second.pk}/characters/from-paper/").press("Send to the GM", name="Second")
    table.player.propose(*talent_advancement())

    names = [link.get_text() for link in table.gm.open("/queue/").soup.select(".proposal h2 a")]

    assert names == ["First", "Second", "Vesna"]
    assert "Nothing waits" in table.player.open("/queue/")


def test_the_queues_page_keeps_its_link_in_the_bar_when_nothing_waits(table):
    table.gm.approve(table.player.propose(*talent_advancement()))

    link = table.gm.open("/queue/").soup.select_one("#nav-queue")

    assert link.get_text(strip=True) == "Queue"


def test_a_rejected_talent_costs_nothing_and_its_picks_come_back(table):
    table.player.propose(*talent_advancement(), story="She owes me.")

    assert "Give the player a reason." in table.gm.open("/queue/").follow("Other answers").press(
        "Reject", reason=" "
    )
    table.gm.open("/queue/").follow("Other answers").press("Reject", reason="You haven't met her yet.")

    form = table.player.page("level_up")
    assert (table.player.sheet.character_points, table.player.sheet.advancements) == (6, 1)
    assert "You haven't met her yet." in form
    assert "Gain the 3-point talent Patron" in form
    assert form.value("story") == "She owes me."


def test_a_rejection_leaves_a_newer_draft_alone(table):
    table.gm.award(table.player.character, step("grant_advancement"))
    proposal = table.player.propose(*talent_advancement())
    table.player.page("level_up").press("Advance to").press("Dodge")

    table.gm.reject(proposal)

    assert "Raise Dodge" in table.player.page("level_up")
    assert "talent Patron" in table.player.open(proposal).press("Work on these picks again")


def test_a_withdrawn_proposal_cannot_be_approved(table):
    proposal = table.player.propose(*talent_advancement())
    queue = table.gm.open("/queue/")

    table.player.open(proposal).press("Withdraw")

    assert "withdrawn already" in queue.press("Approve")
    assert table.player.sheet.talents == {}


def test_a_purchase_that_would_break_a_waiting_proposal_is_refused(table):
    proposal = table.player.propose(*talent_advancement(points=5))
    table.player.submit(spend(2))

    with pytest.raises(HeldByProposal) as held:
        table.player.submit(spend(1))
    with pytest.raises(HeldByProposal):
        table.player.propose(*talent_advancement("Lucky", 1))

    assert held.value.proposal == proposal.pk


def test_a_proposal_that_no_longer_applies_stays_in_the_queue_with_the_reason(table):
    proposal = table.player.propose(*talent_advancement())
    table.gm.change_house_rules(creation_only_talents=["Patron"])

    with pytest.raises(Refusal):
        table.gm.approve(proposal)

    assert "can't be approved as the sheet stands. By house rule" in table.gm.open("/queue/")


def test_a_proposal_whose_price_rose_goes_back_to_the_player(table):
    character = table.player.character
    table.gm.award(
        character, step("correct", sheet={"character_points": 20, "drawbacks": {"Debt": {"points": 1}}})
    )
    proposal = table.player.propose(step("remove_drawback", name="Debt"))
    table.gm.award(character, step("correct", sheet={"drawbacks": {"Debt": {"points": 2}}}))

    assert table.gm.approve(proposal).is_returned
    assert table.player.sheet.character_points == 20

    table.player.open("/").follow("Answer").press("Send my proposal again")
    table.gm.open("/queue/").press("Approve")
    assert table.player.sheet.character_points == 10


@pytest.mark.parametrize(
    "steps",
    [[step("award_points", points=9)], [step("correct", sheet={})], [advance(), *pips(), gain_talent()]],
)
def test_the_ledger_itself_refuses_a_player_a_gms_step_or_a_gated_one(table, steps):
    character = table.player.character
    read = character.system.read_steps(steps)

    with pytest.raises(PermissionDenied):
        ledger.append({character: SheetChange(steps=read)}, author=table.player.user, idempotency_key=uuid4())


def test_no_player_approves_a_proposal_not_even_the_sites_owner_their_own(table):
    proposal = table.player.propose(*talent_advancement())
    table.player.user.is_superuser = True

    for person in (table.player, table.other):
        with pytest.raises(PermissionDenied):
            person.approve(proposal)
    assert table.seat("second", Role.GM).approve(proposal).entry


def test_the_admin_sites_actions_answer_proposals_as_the_queue_does(table):
    owner = Person("ada", is_staff=True, is_superuser=True)
    talent, start = table.player.propose(*talent_advancement()), table.other.bring("Oru").proposals.get()

    def act(action, proposal, **more):
        return owner.open("/admin/approvals/proposal/").press(
            "Go", action=action, _selected_action=proposal.pk, **more
        )

    assert "approved" in act("approve", talent)
    assert "approved already" in act("approve", talent)
    assert "Give the player a reason" in act("reject", start)
    assert "rejected" in act("reject", start, reason="Too strong.")
    assert "approved by ada" in table.player.page("history")


@pytest.mark.parametrize(
    ("model", "term"),
    [
        ("players/user", "pat"),
        ("campaign/campaign", "cinder"),
        ("characters/character", "vesna"),
        ("characters/entry", "vesna"),
        ("approvals/proposal", "vesna"),
    ],
)
@pytest.mark.postgres
def test_the_admin_site_searches_and_shows(table, model, term):
    owner = Person("ada", is_staff=True, is_superuser=True)

    [link] = owner.open(f"/admin/{model}/?q={term}").soup.select("#result_list tbody th a")

    assert owner.open(link["href"]).status == 200


def test_the_ledger_is_read_only_on_the_admin_site(table):
    owner = Person("ada", is_staff=True, is_superuser=True)
    entry = table.player.character.entries.get()

    for path in (f"{entry.pk}/change", f"{entry.pk}/delete", "add"):
        assert owner.post(f"/admin/characters/entry/{path}/", {"story": "x", "post": "yes"}).status == 403


def test_a_live_refresh_draws_a_card_that_is_in_use_only_for_its_gm(table):
    proposal = table.player.propose(*talent_advancement())
    table.player.open(proposal).press("Withdraw")
    url = proposal.get_absolute_url()
    headers = {"X-Live": "1", "X-In-Use": f"reason-{proposal.pk},,text-{'9' * 30},é"}

    gms, others = (
        Page(each.client, each.client.get("/queue/", headers=headers)) for each in (table.gm, table.other)
    )

    assert "Withdrawn" in gms
    assert "Your reason, which wasn't sent" in Page(
        table.gm.client, table.gm.client.get(url, headers=headers)
    )
    assert "Vesna" not in others
