import pytest

from campaigns.approvals.queue import waiting_steps
from campaigns.campaign.models import Role
from campaigns.characters.merge import conflicts, merge
from rules.engine.draft import Draft
from tests.steps import advance, pips, ranks, spend, step, talent_advancement


def form(table, title):
    return table.gm.open(table.campaign).follow(title)


def correction(table):
    return table.gm.open(table.player.character).follow("Correct the sheet")


def test_an_award_goes_to_the_whole_party_once(table):
    table.accept(table.other, "Oru")
    page = form(table, "Award Character Points")

    for _ in range(2):
        page.press("Award Character Points", {"award_points.points": "3"}, story="The blockade.")

    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (9, 9)
    assert "The blockade." in table.other.page("history")


def test_an_award_from_a_sheet_is_for_that_character(table):
    table.accept(table.other, "Oru")

    table.gm.open(table.other.character).follow("Grant an advancement").press("Grant an advancement")

    assert (table.player.sheet.advancements, table.other.sheet.advancements) == (1, 1)


def test_an_award_is_all_or_nothing_and_names_who_stopped_it(table):
    oru = table.accept(table.other, "Oru")
    opened_before = form(table, "Grant an advancement")
    table.gm.award(oru, step("correct", sheet={"rank": "Legend"}))

    page = opened_before.press("Grant an advancement")

    assert "Oru: Legend is the last rank" in page
    assert table.player.sheet.advancements == 1


def test_a_legend_is_left_out_of_the_partys_advancement(table):
    table.accept(table.other, "Oru", rank="Legend")

    form(table, "Grant an advancement").press("Grant an advancement")

    assert (table.player.sheet.advancements, table.other.sheet.advancements) == (2, 0)


def test_giving_and_taking_a_trait(table):
    trait = {"kind": "talent", "name": "Fame"}
    form(table, "Give a trait").press(
        "Give a trait", {f"grant_trait.{k}": v for k, v in (trait | {"points": "2"}).items()}
    )
    assert table.player.sheet.talents["Fame"].points == 2

    lost = {f"lose_trait.{k}": v for k, v in (trait | {"compensate": "true"}).items()}
    form(table, "Take a trait away").press("Take a trait away", lost, characters=table.player.character.pk)

    assert (table.player.sheet.talents, table.player.sheet.character_points) == ({}, 12)


def give_what_is_proposed(table):
    table.player.propose(*talent_advancement("Lucky", 1))
    lucky = {"grant_trait.kind": "talent", "grant_trait.name": "Lucky", "grant_trait.points": "2"}
    return form(table, "Give a trait").press("Give a trait", lucky)


def test_a_gms_step_lists_the_proposals_that_it_would_break_and_is_not_refused(table):
    page = give_what_is_proposed(table)
    assert "This would break Vesna's waiting proposal" in page
    assert table.player.sheet.talents == {}

    page.press("Give a trait anyway")

    assert table.player.sheet.talents["Lucky"].points == 2


def test_a_gm_can_approve_first_and_then_looks_again(table):
    page = give_what_is_proposed(table).press("Approve first")

    assert "already has the talent Lucky" in page
    assert (table.player.sheet.rank, table.player.sheet.talents["Lucky"].points) == ("Novice +2", 1)


def test_approving_first_leaves_another_gms_claim_alone(table):
    page = give_what_is_proposed(table)
    proposal = table.player.character.proposals.get(status="waiting")
    table.seat("gus", Role.GM).open(proposal).press("Claim")

    refused = page.press("Approve first")
    assert "gus has claimed this proposal." in refused
    again = refused.press("Give a trait")
    assert "gus has claimed it." in again
    assert not again.soup.select("[name=approve_first]")


def test_a_correction_shows_the_difference_asks_why_and_sends_only_what_changed(table):
    review = correction(table).press("Review the difference", {"sheet.skills.0.key": "Guns"})
    assert "Agility skill Guns new 3 ranks Agility skill Ranged Weapons gone" in review
    assert "Say why" in review.press("Apply the correction")

    review.press("Apply the correction", story="A better name.")
    review.press("Apply the correction", story="A better name.")

    [correct] = table.player.character.entries.get(number=1).steps
    assert list(correct["sheet"]) == ["skills"]
    assert table.player.character.entry_count == 2


def test_an_untouched_correction_changes_nothing(table):
    assert "Nothing differs" in correction(table).press("Review the difference")


def test_a_correction_edited_after_its_review_is_reviewed_again(table):
    review = correction(table).press("Review the difference", {"sheet.character_points": "7"})

    assert "Character Points 6 → 70" in review.press(
        "Apply the correction", {"sheet.character_points": "70"}, story="Oops."
    )
    assert table.player.sheet.character_points == 6


def test_a_correction_left_open_never_overwrites_a_change(table):
    review = correction(table).press("Review the difference", {"sheet.skills.0.value.ranks": "2"})
    table.player.submit(advance(), *pips(), *ranks(), spend())

    again = review.press("Apply the correction", story="Misread the paper.")
    assert "now has both changes" in again
    again.press("Review the difference").press("Apply the correction")

    sheet = table.player.sheet
    assert {name: skill.ranks for name, skill in sheet.skills.items()} == {"Dodge": 3, "Ranged Weapons": 2}
    assert (sheet.rank, sheet.character_points) == ("Novice +2", 5)


def test_a_correction_left_open_names_what_both_changed(table):
    opened_before = correction(table)
    table.gm.award(table.player.character, step("award_points", points=4), step("grant_advancement"))

    again = opened_before.press("Review the difference", {"sheet.character_points": "7"})

    assert "On the sheet, Character Points is now 10. The form has your values" in again
    assert "both changes" not in again
    assert (again.value("sheet.character_points"), again.value("sheet.advancements")) == ("7", "2")


def test_a_correction_can_approve_first_what_it_would_break(table):
    table.player.propose(*talent_advancement())
    review = correction(table).press("Review the difference", {"sheet.character_points": "0"})

    again = review.press("Approve first", story="Spent at the table.")
    again.press("Review the difference").press("Apply the correction")

    assert (list(table.player.sheet.talents), table.player.sheet.character_points) == (["Patron"], 0)


@pytest.mark.parametrize(
    ("base", "edited", "present", "merged"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3, "c": 4}, {"a": 2, "b": 3, "c": 4}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 2}, {"b": 2}),
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1}, {"a": 2}),
        (["x", "y"], ["y", "z"], ["x", "y", "w"], ["y", "w", "z"]),
        (["x"], ["x", "y", "z"], ["x", "y"], ["x", "y", "z"]),
    ],
)
def test_edits_are_carried_over(base, edited, present, merged):
    assert merge(base, edited, present) == merged


@pytest.mark.parametrize(
    ("edited", "present", "found"),
    [
        ({"a": {"b": 2}}, {"a": {"b": 3}}, [(("a", "b"), 3)]),
        ({"a": {"b": 2}}, {"a": {"b": 2}}, []),
        ({"a": {"b": 2}}, {"a": {"b": 1, "c": 1}}, []),
        ({"a": {"b": 2}}, {}, [(("a",), None)]),
        ({}, {"a": {"b": 3}}, [(("a",), {"b": 3})]),
    ],
)
def test_an_edit_that_overwrites_a_change_is_found(edited, present, found):
    assert list(conflicts({"a": {"b": 1}}, edited, present)) == found


def test_a_second_advancement_can_queue_behind_one_that_it_could_not_overtake(table):
    table.accept(table.other, "Oru", rank="Novice +4", advancements=2, class_attribute="Agility")
    table.other.propose(*talent_advancement())
    character = table.other.character
    waiting = waiting_steps(character.proposals.all())
    picks = Draft(character.ruleset, character.sheet, waiting=waiting)

    assert picks.offer(character.system.read_step(advance())).enabled
