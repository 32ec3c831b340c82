import pytest

from campaigns.approvals.models import Proposal
from tests.site.pages import Visitor, text_of
from tests.steps import spend, step, talent_advancement


def begin_advancement(table):
    return table.player.page("level_up").press("Advance to")


def three_pips(page, attribute="Agility"):
    for _ in range(3):
        page = page.press(f"+1 pip: {attribute}")
    return page


def complete_form(table):
    page = three_pips(begin_advancement(table))
    return page.press("+1 rank: Ranged Weapons").press("Dodge").press("Stealth")


def with_talent(table, **typed):
    fields = {
        f"gain_talent.{key}": value for key, value in ({"name": "Patron", "points": "3"} | typed).items()
    }
    return three_pips(begin_advancement(table)).press("Add this talent", fields)


def test_what_cannot_be_picked_says_why_and_stays_refused_if_pressed(table):
    page = begin_advancement(table)

    assert page.find("button", "+1 rank: Ranged Weapons")["aria-disabled"] == "true"
    assert "Ranged Weapons is at 3 ranks, the most that Agility 3D allows. Raise Agility to 4D first." in page
    assert len(page.press("+1 rank: Ranged Weapons").soup.select(".picks li")) == 1


def test_the_preview_marks_changes_and_says_what_is_left(table):
    page = three_pips(begin_advancement(table)).press("Dodge")

    assert "Agility was 3D 4D" not in page
    page = page.press("Show the new sheet")
    assert "Agility was 3D 4D" in page
    assert "Dodge new" in page
    assert "Left to pick: 2 skill ranks" in page
    assert "Price: 1 advancement" in page
    assert table.player.sheet.rank == "Novice +1"


def test_ungated_picks_apply_at_once_and_leave_no_draft(table):
    complete_form(table).press("Apply now", story="Practice.")

    assert table.player.sheet.skills["Ranged Weapons"].ranks == 4
    assert table.player.character.entries.latest("number").story == "Practice."
    assert not Proposal.objects.filter(status="draft").exists()


def test_an_incomplete_advancement_is_not_submitted(table):
    assert "pick a second option" in three_pips(begin_advancement(table)).press("Apply now")
    assert table.player.sheet.advancements == 1


def test_pips_go_first_whenever_they_were_picked(table):
    page = begin_advancement(table).press("Dodge").press("+1 pip: Agility")

    assert [text_of(pick.div) for pick in page.soup.select(".picks li")][1] == "Add a pip to Agility"


def test_taking_back_a_pick_keeps_the_later_ones_and_says_which_needed_it(table):
    page = complete_form(table).press("Take back: Add a pip")

    assert "the most that Agility 3D+2 allows" in page.soup.select_one(".picks .error").get_text()
    page.press("+1 pip: Agility").press("Apply now")
    assert table.player.sheet.skills["Ranged Weapons"].ranks == 4


def test_a_double_tap_takes_back_one_pick(table):
    page = complete_form(table)
    page.press("Take back: Raise Dodge")

    assert "Raise Stealth" in page.press("Take back: Raise Dodge")


def test_the_draft_and_its_story_survive_a_change_of_phone(table):
    begin_advancement(table).press("+1 pip: Agility", story="Half written")
    phone = Visitor()
    phone.client.force_login(table.player.user)

    page = phone.open("/").follow("Continue")

    assert "Add a pip to Agility" in page
    assert page.value("story") == "Half written"


def test_what_is_typed_for_one_step_survives_picking_another(table):
    page = begin_advancement(table).press("+1 pip: Agility", {"gain_talent.name": "Patr"})

    assert page.value("gain_talent.name") == "Patr"


def test_a_step_that_is_refused_keeps_what_was_typed(table):
    page = with_talent(table, points="2", **{"drawback.name": "Debt", "drawback.points": "3"})

    assert "A drawback can't be worth more than its talent" in page
    assert page.value("gain_talent.drawback.name") == "Debt"


def test_a_gated_pick_goes_to_the_gm_and_needs_its_story(table):
    page = with_talent(table)
    assert "Send it with a story." in page
    assert "The story Required." in page
    page = page.press("Send to the GM")
    assert "Tell the GM how this came about" in page

    sheet = page.press("Send to the GM", story="She owes me.")

    assert "Held until then: 1 advancement and 2 Character Points." in sheet
    assert table.player.sheet.talents == {}


@pytest.mark.postgres
def test_a_story_that_is_too_long_is_refused_and_kept(table):
    page = with_talent(table).press("Send to the GM", story="x" * 4001)

    assert "at most 4000 characters" in page
    assert page.value("story") == "x" * 4001


def test_a_form_left_open_while_the_sheet_changed_is_shown_again(table):
    page = complete_form(table)
    table.gm.award(table.player.character, step("award_points", points=4))

    again = page.press("Apply now")
    assert "changed while this was open" in again
    assert table.player.sheet.rank == "Novice +1"

    again.press("Apply now")
    assert (table.player.sheet.rank, table.player.sheet.character_points) == ("Novice +2", 10)


def test_a_change_of_house_rules_makes_a_form_stale_too(table):
    page = complete_form(table)
    table.gm.change_house_rules(toughness_base=5)

    assert "changed while this was open" in page.press("Apply now")


def test_an_old_tab_cannot_submit_picks_that_it_never_showed(table):
    old_tab = complete_form(table)
    table.player.page("level_up").press("Take back: Raise Dodge").press("Flying")

    assert "changed in another tab" in old_tab.press("Apply now")
    assert table.player.sheet.rank == "Novice +1"


def test_submitting_twice_records_once_and_starts_no_new_draft(table):
    page = with_talent(table)

    page.press("Send to the GM", story="She owes me.")
    page.press("Send to the GM", story="She owes me.")

    assert [each.status for each in Proposal.objects.filter(story="She owes me.")] == ["waiting"]


def test_a_point_is_spent_with_one_tap_and_a_stale_tap_asks_again(table):
    sheet = table.player.page("character")
    table.player.submit(spend(2))

    confirm = sheet.press("Spend 1")
    assert "Character Points 4 → 3" in confirm
    confirm.press("Confirm").press("Spend 1")

    assert table.player.sheet.character_points == 2


def test_an_advancement_that_a_proposal_holds_is_not_offered(table):
    proposal = table.player.propose(*talent_advancement())

    page = table.player.page("level_up")

    assert "A waiting proposal needs what this would use." in page
    assert page.find("a", "See the proposal")["href"] == proposal.get_absolute_url()
