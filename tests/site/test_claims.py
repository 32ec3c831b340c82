"""Two GMs share a queue, and claim what they will decide."""

import pytest

from campaigns.api import presenting
from campaigns.approvals import claims, negotiation
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Role
from campaigns.common.stale_forms import Stale
from campaigns.deletion.accounts import delete_account
from campaigns.membership.joining import remove_seat
from campaigns.membership.operations import change_role
from campaigns.notices.operations import notices_of
from campaigns.transfer.zips import campaign_files, party_files
from tests.site.pages import text_of
from tests.steps import talent_advancement


@pytest.fixture
def gus(table):
    return table.seat("gus", Role.GM)


@pytest.fixture
def proposal(table):
    return table.player.propose(*talent_advancement())


def buttons(page):
    return {text_of(each) for each in page.soup.select(".proposal button, .proposal a.button")}


def names_in(queue):
    return [text_of(each) for each in queue.soup.select(".proposal h2 a")]


def notices(person):
    return list(notices_of(person.user).order_by("pk").values_list("text", flat=True))


def claimant(proposal):
    return presenting.proposal(Proposal.objects.get(pk=proposal.pk), for_gm=True).claimed_by


def test_a_lone_gm_sees_nothing_of_claims(table, proposal):
    assert "claim" not in table.gm.open("/queue/").text.lower()
    assert "another GM" not in table.gm.open(table.url("settings"))


def test_a_claimed_proposal_is_its_gms_until_another_takes_it_over(table, gus, proposal):
    assert "You have claimed this." in table.gm.open("/queue/").press("Claim")
    assert "gail has claimed this." in table.player.open(proposal)
    assert claimant(proposal) == "gail"

    page = gus.open(proposal)
    assert buttons(page) == {"Take it from gail", "Comment"}
    page.press("Take it from gail").press("Approve")

    assert "gus took over Vesna's proposal from you." in notices(table.gm)
    assert (Proposal.objects.get(pk=proposal.pk).decider, claimant(proposal)) == (gus.user, None)


def test_the_second_to_claim_is_told_who_was_first(table, gus, proposal):
    late = gus.open("/queue/")
    table.gm.open("/queue/").press("Claim")

    assert "gail has claimed this proposal." in late.press("Claim")
    assert claimant(proposal) == "gail"


def test_taking_over_needs_the_claim_that_was_seen(table, gus, proposal):
    claims.claim(proposal=proposal, gm=table.gm.user)
    late, own = gus.open(proposal), table.gm.open(proposal)
    table.seat("gwen", Role.GM).open(proposal).press("Take it from gail")

    assert "gwen has claimed this proposal." in late.press("Take it from gail")
    assert "gwen has taken this proposal over" in own.press("Release")
    assert claimant(proposal) == "gwen"


def test_no_decision_sweeps_up_a_claim_made_since_the_page_was_drawn(table, gus, proposal):
    table.other.bring("Oru")
    queue = gus.open("/queue/")
    claims.claim(proposal=proposal, gm=table.gm.user)

    ticked = [each["value"] for each in queue.soup.select("[name=ticked]")]
    after = gus.post("/queue/approve/", {"ticked": ticked})

    assert "You approved 1 proposal." in after
    assert "Vesna's proposal wasn't approved. gail has claimed" in after
    with pytest.raises(Stale, match="gail has claimed"):
        gus.reject(proposal)
    with pytest.raises(Stale, match="gail has claimed"):
        negotiation.ask(proposal=proposal, gm=gus.user, text="Why?", revision=proposal.revision)


def test_the_queue_keeps_its_filter_through_a_decision(table, gus, proposal):
    claims.claim(proposal=table.other.bring("Oru").proposals.get(), gm=gus.user)
    table.other.bring("Ash")
    claims.claim(proposal=proposal, gm=table.gm.user)
    queue = table.gm.open("/queue/")

    assert names_in(queue) == ["Vesna", "Oru", "Ash"]
    assert names_in(queue.follow("Unclaimed (1)")) == ["Ash"]
    mine = queue.follow("Mine (1)")
    assert names_in(mine) == ["Vesna"]
    assert "Nothing that you have claimed is waiting." in mine.press("Approve")


def test_an_answer_on_a_proposals_own_page_leads_back_to_the_same_place_in_the_queue(table, gus, proposal):
    table.other.bring("Oru")
    card = table.gm.open("/queue/?show=unclaimed").follow("Other answers")

    answered = table.gm.post(*card.request_for("Reject", reason="No."), headers={"HX-Request": "true"})

    assert answered.follow("Back to the queue").url == "/queue/?show=unclaimed"


def test_a_long_queue_is_searched_and_keeps_the_search_through_a_decision(table, gus, proposal, monkeypatch):
    monkeypatch.setattr("campaigns.approvals.views.queue.PAGE_SIZE", 2)
    table.other.bring("Zoë")
    assert not table.gm.open("/queue/").soup.select("#queue-search, .pager")
    table.other.bring("Ash")
    queue = table.gm.open("/queue/")
    assert len(queue.soup.select(".pager")) == 2

    assert names_in(table.gm.open("/queue/?search=PAT")) == ["Vesna"]
    found = table.gm.open("/queue/?search=ZOE").follow("Unclaimed (1)")
    assert names_in(found) == ["Zoë"]
    assert "Found 1 of the 3 in your queue." in found

    decided = found.press("Accept")
    assert "Nothing here matches “ZOE”." in decided
    assert names_in(decided.follow("Clear")) == ["Vesna", "Ash"]


def test_another_gms_claim_is_in_no_count_and_sends_no_notice(table, gus, proposal):
    claims.claim(proposal=proposal, gm=table.gm.user)
    before = notices(gus)
    negotiation.comment(proposal=proposal, author=table.player.user, text="Any news?")

    assert notices(gus) == before
    assert notices(table.gm)[-1] == "pat commented on Vesna's proposal."
    for url in ("/", table.url("campaign")):
        assert "needs your answer" not in gus.open(url)

    table.gm.open(proposal).press("Release")
    assert notices(gus)[-1] == "gail released Vesna's proposal."
    assert "1 proposal needs your answer." in gus.open("/")


@pytest.mark.parametrize("who", ["gus", "gail"])
@pytest.mark.parametrize(
    "go",
    [
        lambda seat: change_role(seat=seat, gm=seat.user, role=Role.PLAYER),
        lambda seat: remove_seat(seat=seat, actor=seat.user),
        lambda seat: delete_account(user=seat.user),
    ],
    ids=["steps down", "leaves", "is deleted"],
)
def test_a_claim_ends_when_its_gm_goes_or_is_left_alone(table, gus, proposal, go, who):
    claims.claim(proposal=proposal, gm=gus.user)

    go(table.campaign.seats.get(user__username=who))

    assert claimant(proposal) is None


def test_the_zip_has_the_threads_that_its_reader_may_see(table, proposal):
    negotiation.comment(proposal=proposal, author=table.player.user, text="<b>Please</b>\n\n# soon")
    table.gm.reject(proposal)

    def threads_for(person):
        return dict(campaign_files(table.campaign.seats.get(user=person.user))).get("proposals.md")

    threads = threads_for(table.gm)
    assert f"## Vesna: proposal {proposal.pk}, rejected" in threads
    assert "> She owes me." in threads
    assert "> \\<b\\>Please\\</b\\>\n> \n> \\# soon\n\n**gail** rejected it" in threads
    assert threads_for(table.player) == threads
    assert threads_for(table.other) is None
    assert "proposals.md" not in dict(party_files(table.campaign))
