"""Awards, the queue, approvals and rejections."""

from campaigns.campaign.models import Role
from tests.steps import spend, step, talent_advancement

POINTS = step("award_points", points=2)


def test_approving_from_the_queue(table, player, gm):
    table.player.propose(*talent_advancement())
    [waiting] = gm.get("/queue")["proposals"]
    assert "Patron" in [change["name"] for change in waiting["changes"]]
    assert player.get("/queue")["proposals"] == []

    approved = gm.post(f"/proposals/{waiting['id']}/approve", key=None, revision=waiting["revision"])

    assert (approved["status"], approved["entry_number"]) == ("approved", 1)
    assert approved["character"]["summary"] == table.player.character.tagline
    assert player.get(f"/proposals/{waiting['id']}") == approved
    assert "Patron" in table.player.sheet.talents


def test_accepting_a_starting_sheet(table, gm):
    table.other.bring("Oru")
    [waiting] = gm.get("/queue")["proposals"]

    accepted = gm.post(f"/proposals/{waiting['id']}/approve", revision=waiting["revision"])

    assert (waiting["character"]["status"], accepted["character"]["status"]) == ("new", "active")


def test_only_what_was_seen_is_approved(table, gm):
    proposal = table.player.propose(*talent_advancement())
    approve = f"/proposals/{proposal.pk}/approve"

    assert gm.post(approve, revision=proposal.revision + 1).error == (409, "stale")
    table.gm.reject(proposal)
    assert gm.post(approve, revision=proposal.revision) == {
        "code": "stale",
        "message": "This proposal is rejected already by gail.",
    }


def test_a_proposal_that_another_gm_has_claimed_is_theirs_to_decide(table, gm):
    proposal = table.player.propose(*talent_advancement())
    table.seat("gus", Role.GM).open(proposal).press("Claim")

    assert [each["claimed_by"] for each in gm.get("/queue")["proposals"]] == ["gus"]
    assert gm.post(f"/proposals/{proposal.pk}/approve", revision=proposal.revision).error == (409, "stale")


def test_a_gms_own_character_can_need_another_gm(table, gm):
    oru = table.gm.bring("Oru", advancements=1)
    table.seat("gus", Role.GM).open(table.url("settings")).press("Save", own_characters_need_another_gm="on")
    proposal = table.gm.propose(*talent_advancement())

    for answer in (
        gm.post(f"/proposals/{proposal.pk}/approve", revision=proposal.revision),
        gm.post(f"/campaigns/{table.id}/award", characters=[oru.pk], step=POINTS),
    ):
        assert answer["message"].startswith("You play Oru, so this needs another GM.")


def test_a_rejection_needs_a_reason(table, gm):
    reject = f"/proposals/{table.player.propose(*talent_advancement()).pk}/reject"

    assert gm.post(reject, reason=" ")["message"] == "Give the player a reason."
    rejected = gm.post(reject, reason="Not yet.")
    assert (rejected["status"], rejected["reason"]) == ("rejected", "Not yet.")


def test_an_award_reaches_each_character_once(table, gm):
    party = [table.player.character.pk, table.accept(table.other, "Oru").pk]

    answer = gm.award(table.player.character, POINTS, characters=party * 2, story="Well flown.")

    assert [entry["character_id"] for entry in answer["entries"]] == party
    assert table.player.sheet.character_points == table.other.sheet.character_points == 8


def test_an_award_is_for_all_or_none(table, gm):
    vesna, unaccepted = table.player.character, table.other.bring("Oru")

    assert gm.award(vesna, POINTS, characters=[vesna.pk, unaccepted.pk]).error == (422, "refused")
    assert gm.award(vesna, POINTS, characters=[vesna.pk, 2**53]).error == (422, "invalid")
    assert table.player.sheet.character_points == 6


def test_an_award_cannot_reach_into_another_campaign(table, gm):
    own = table.gm.open("/campaigns/new/").press("Start the campaign", name="Second", game="ron-d6").url

    answer = gm.post(f"{own}award", characters=[table.player.character.pk], step=POINTS)

    assert answer.error == (422, "invalid")


def test_only_an_award_can_be_awarded(table, gm):
    assert gm.award(table.player.character, spend())["message"].startswith("The step must be an award: ")


def test_an_award_that_breaks_a_proposal_must_be_confirmed(table, gm):
    table.player.propose(*talent_advancement("Patron"))
    grant = step("grant_trait", kind="talent", name="Patron", points=1)

    assert gm.award(table.player.character, grant).error == (409, "breaks_proposals")
    assert gm.award(table.player.character, grant, break_proposals=True).status == 200
    assert "already has" in gm.get("/queue")["proposals"][0]["refusal"]
