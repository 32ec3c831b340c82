"""What the library lets a player take, when it is sent and when it is approved."""

from uuid import uuid4

import pytest

from campaigns.advancement.undo import undo
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import preview_proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.verifying import find_fault
from campaigns.demo.building import add_demo
from campaigns.library.operations import change_write_in_policies
from tests.api.script import Script
from tests.library.scenes import readable, row_named, rows_of, talent_form, with_pips
from tests.site.table import Table
from tests.steps import advance, gain_talent, pips, ranks, step, two_powers


def send(table, *steps, person=None, **more):
    return Script.of(person or table.player).submit(table.player.character, *steps, story="Luck.", **more)


def result(table, *steps, **more):
    """Return "recorded", "proposed" or the refusal."""
    answer = send(table, *steps, **more)
    return answer.get("result") or answer["message"]


def set_policy(table, **policies):
    change_write_in_policies(campaign=table.campaign, gm=table.gm.user, policies=policies)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([gain_talent("Steady Aim")], "recorded"),
        ([gain_talent("steady-aim")], "recorded"),
        ([gain_talent("Steady Aim", lifting=9)], "proposed"),
        ([gain_talent("Steady Aim", drawback={"name": "Debt", "points": 1})], "proposed"),
        ([gain_talent("Steady Aim", points=2)], "Steady Aim: It comes in 1 point, not 2."),
        (
            [gain_talent("Steady Aim", drawback={"name": "Shaky Hands", "points": 1})],
            "Steady Aim: Can't be taken with Shaky Hands.",
        ),
        ([gain_talent("Patron", points=3)], "proposed"),
        ([gain_talent("Patron", points=4)], "Patron: It comes in 1, 2 or 3 points, not 4."),
        ([gain_talent("Danger Sense", points=2)], "Danger Sense: Needs Perception 3D; you have 2D."),
        ([gain_talent("Giant’s Blood", points=3)], "Giant's Blood: Only a new character can have it."),
        (
            two_powers(),
            "Telepathy: Needs Willpower 3D or Perception 4D; you have Willpower 2D and Perception 2D.",
        ),
        (two_powers("Flight"), "recorded"),
        (two_powers("Asked"), "proposed"),
        (two_powers("Dragonish"), "proposed"),
        ([*ranks("Science", "Intellect", 2), *ranks(times=1)], "recorded"),
        ([step("raise_skill", name="science"), *ranks(times=2)], "recorded"),
        (ranks("Science", "Agility"), "proposed"),
        (ranks("Stealth", "Agility"), "recorded"),
        ([*ranks("Stealth", "Strength", 1), *ranks(times=2)], "proposed"),
    ],
)
def test_a_row_decides_whether_a_pick_applies_waits_or_is_refused(stocked, steps, expected):
    stocked.stock_library(
        "power|Asked|||ask", "power|Dragonish||must have met a dragon|open", "skill|Stealth|||||Hide."
    )

    assert result(stocked, *with_pips(*steps)) == expected


def test_an_earlier_pick_counts(stocked):
    assert result(stocked, advance(), *pips("Willpower"), *two_powers()) == "recorded"


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("usual", "recorded"),
        ("ask", "proposed"),
        ("no", "Pizza: This table takes only Magic Paths from its library."),
    ],
)
def test_the_gm_says_what_becomes_of_a_name_that_is_not_listed(db, policy, expected):
    table = Table("fallen-empire").stock_library("path|Fire")
    table.accept(table.player)
    table.gm.open(table.url("library")).press("Save these", {"policy-path": policy, "policy-detail": "no"})

    assert result(table, step("learn_path", name="Fire")) == "recorded"
    assert result(table, step("add_detail", ability="mental", name="wits")) == "recorded"
    assert result(table, step("learn_path", name="Pizza")) == expected


def test_it_never_binds_a_gm_or_an_undo(stocked):
    set_policy(stocked, talent="no")
    gift = stocked.gm.award(
        stocked.player.character, step("grant_trait", kind="talent", name="Luck", points=9)
    )

    assert result(stocked, *with_pips(gain_talent("Giant's Blood")), person=stocked.gm) == "recorded"
    undo(
        undos={stocked.player.character: [gift.number]},
        author=stocked.gm.user,
        reason="No.",
        idempotency_key=uuid4(),
    )
    assert list(stocked.player.sheet.talents) == ["Giant's Blood"]


def test_a_draft_is_checked_again_when_it_is_sent(stocked):
    form = talent_form(stocked).press("Add this talent", {"gain_talent.name": "Steady Aim"})
    stocked.stock_library("talent|Steady Aim||Agility 5D|open")

    assert "Needs Agility 5D; you have 3D." in form.press("Apply now")
    assert not stocked.player.sheet.talents


def test_the_queue_shows_the_description_each_requirement_and_any_condition(stocked):
    stocked.stock_library("talent|Dragon Friend|2|Agility 3D, must have met a dragon|||A dragon owes you.")
    stocked.player.propose(*with_pips(gain_talent("Dragon Friend", points=2)))

    shown = "Dragon Friend talent A dragon owes you. met Agility 3D GM decides must have met a dragon"
    assert shown in stocked.gm.open("/queue/")
    [item] = Script.of(stocked.gm).get("/queue")["proposals"][0]["items"]
    assert [each["status"] for each in item["requirements"]] == ["met", "condition"]


def test_the_queue_describes_a_drawback_that_is_bought_off(stocked):
    stocked.gm.award(
        stocked.player.character, step("grant_trait", kind="drawback", name="Shaky Hands", points=1)
    )
    stocked.player.propose(step("remove_drawback", name="Shaky Hands"))

    assert "Shaky Hands would be lost -1D to fine work" in stocked.gm.open("/queue/").follow("Other answers")


def test_approving_against_the_library_takes_a_look_at_why_not(stocked):
    proposal = stocked.player.propose(*with_pips(gain_talent("Patron")))
    queue = stocked.gm.open("/queue/")
    stocked.stock_library("talent|Patron||Presence 3D")

    page = queue.press("Approve")

    assert "The library doesn't allow this now. Patron: Needs Presence 3D" in page
    assert "not met Presence 3D (has 2D)" in page
    page.press("Approve anyway")
    assert Proposal.objects.get(pk=proposal.pk).status == "approved"


def test_the_api_approves_against_the_library_only_when_told_to(stocked):
    proposal = stocked.player.propose(*with_pips(gain_talent("Patron")))
    stocked.stock_library("talent|Patron|||creation")
    gm, path = Script.of(stocked.gm), f"/proposals/{proposal.pk}/approve"

    assert gm.post(path, revision=proposal.revision).error == (422, "refused")
    assert gm.post(path, revision=proposal.revision, despite_library=True)["status"] == "approved"


def propose_write_ins(table):
    typed = {"name": "Nite Owl", "name.does": "i see at nite", "points": "2"}
    typed |= {"drawback.name": "Squint", "drawback.name.does": "Daylight hurts.", "drawback.points": "1"}
    form = talent_form(table).press(
        "Add this talent", {f"gain_talent.{key}": each for key, each in typed.items()}
    )
    form.press("Send to the GM", story="Night shifts.")
    return table.gm.open("/queue/").follow("Other answers")


def test_a_write_in_keeps_its_line_when_it_is_approved(stocked):
    queue = propose_write_ins(stocked)

    assert "Nite Owl talent not in the library i see at nite" in queue
    queue.press("Approve")
    assert readable(stocked.player.page("character")) == {
        "Nite Owl": "i see at nite",
        "Squint": "Daylight hurts.",
    }
    assert len(rows_of(stocked)) == 9


def test_approving_adds_the_ticked_write_ins_with_their_wording_mended(stocked):
    mended = {
        "addition-0-name": "Night Owl",
        "addition-0-description": "You see at night.",
        "addition-1-add": [],
    }

    propose_write_ins(stocked).press("Approve, and add", mended)

    assert row_named(stocked, "Night Owl")[:4] == ("talent", "Night Owl", "You see at night.", "2")
    assert len(rows_of(stocked)) == 10
    assert readable(stocked.player.page("character")) == {
        "Night Owl": "You see at night.",
        "Squint": "Daylight hurts.",
    }


def test_a_refused_addition_approves_nothing_and_keeps_the_wording(stocked):
    page = propose_write_ins(stocked).press(
        "Approve, and add", {"addition-0-description": "Mended.", "addition-1-name": ""}
    )

    assert "needs a name" in page
    assert page.value("addition-0-description") == "Mended."
    assert (len(rows_of(stocked)), stocked.player.sheet.talents) == (9, {})


def test_a_write_in_mended_to_a_known_name_leaves_that_row_alone(stocked):
    propose_write_ins(stocked).press("Approve, and add", {"addition-0-name": "patron"})

    assert row_named(stocked, "Patron").description == "Someone powerful takes an interest in you."
    assert list(stocked.player.sheet.talents) == ["Patron"]


def test_a_write_ins_line_cannot_reword_what_is_on_the_sheet(table):
    def line(name, text):
        return {"kind": "power", "name": name, "description": text}

    send(table, *with_pips(*two_powers()), write_ins=[line("Telepathy", "Talk.")])
    send(table, step("spend_points", points=1), write_ins=[line("Telepathy", "Rule minds.")])

    assert readable(table.player.page("character")) == {"Telepathy": "Talk."}


def test_the_api_offers_the_librarys_rows(stocked):
    answer = Script.of(stocked.player).post(
        f"/characters/{stocked.player.character.pk}/preview", steps=[advance()]
    )
    offers = {each["step"].get("name"): each for each in answer["offers"]}

    assert offers["Danger Sense"]["refusal"] == "Danger Sense: Needs Perception 3D; you have 2D."
    assert [(offers[name]["refusal"], offers[name]["gated"]) for name in ("Steady Aim", "Science")] == [
        (None, False)
    ] * 2


def test_a_roll_is_refused_before_the_dice_if_its_skill_would_have_to_wait(db):
    table = Table("four-color-hack").stock_library("skill|Hacking|||ask|INT", "skill|Welding||||INT")
    character = table.accept(table.player, xp=9)

    def roll(name):
        chosen = step("level_up", d8="body", skip=["STR", "DEX"], skill={"name": name, "ability": "INT"})
        return Script.of(table.player).post(
            f"/characters/{character.pk}/roll", step=chosen, version=character.version
        )

    assert "a roll can't wait" in roll("Hacking")["message"]
    set_policy(table, skill="no")
    assert "Did you mean Welding?" in roll("Weldign")["message"]
    assert roll("WELDING")["steps"][0]["skill"]["name"] == "Welding"


def test_a_starting_sheet_shows_the_gm_what_the_library_holds_against_it(stocked):
    stocked.other.bring("Oru", talents={"Giant's Blood": {"points": 3}, "Danger Sense": {"points": 2}})

    queue = stocked.gm.open("/queue/")

    assert "not met Perception 3D" in queue
    assert "Only a new character" not in queue
    queue.press("Accept")
    assert stocked.other.character.is_active


@pytest.mark.parametrize(
    ("powers", "expected"),
    [
        ({"Flight": "d8", "Dive": "d8"}, "recorded"),
        ({"Flight": "d4", "Dive": "d8", "Blast": "d6", "Hum": "d4"}, "Dive: Needs Flight d6; you have d4."),
        ({"Dive": "d10"}, "Dive: Needs Flight d6."),
    ],
)
def test_a_rearrangement_is_judged_as_it_leaves_the_powers(db, powers, expected):
    table = Table("four-color-hack").stock_library("power|Flight|||open", "power|Dive||Flight d6|open")
    table.accept(table.player, may_rearrange=True, containers={"Wings": {"powers": {"Flight": "d10"}}})

    assert result(table, step("rearrange", container="Wings", powers=powers)) == expected


def test_a_write_in_mended_to_a_row_that_is_not_allowed_can_still_be_approved(stocked):
    asked = propose_write_ins(stocked).press("Approve, and add", {"addition-0-name": "Danger Sense"})

    assert "Needs Perception 3D" in asked
    asked.press("Approve, and add")
    assert list(stocked.player.sheet.talents) == ["Danger Sense"]


def test_accepting_a_starting_sheet_can_add_its_write_ins(stocked):
    stocked.other.bring("Oru", talents={"Nite Owl": {"points": 2}})

    stocked.gm.open("/queue/").follow("Other answers").press(
        "Accept, and add", {"addition-0-name": "Night Owl", "addition-0-description": "Sees."}
    )

    assert row_named(stocked, "Night Owl").points == "2"
    assert readable(stocked.other.page("sheet_at_entry", 0)) == {"Night Owl": "Sees."}
    assert find_fault(stocked.other.character) == ""


@pytest.mark.slow
def test_each_demo_campaign_has_a_library_that_allows_its_waiting_proposals(db):
    add_demo("unused")

    assert [each.library_rows.count() >= 12 for each in Campaign.objects.all()] == [True] * 7
    undecided = Proposal.objects.filter(status__in=Proposal.UNDECIDED)
    assert {preview_proposal(each, for_gm=True).objections for each in undecided} == {""}
