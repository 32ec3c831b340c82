"""What was typed or picked is kept, asked about or offered again."""

from uuid import uuid4

import pytest

from campaigns.approvals import drafts
from tests.site.pages import text_of
from tests.site.table import Table
from tests.site.test_level_up import begin_advancement, complete_form
from tests.steps import step


@pytest.mark.parametrize(
    ("shown", "typed", "stored", "saved"),
    [
        ("One", "One!", "One", "One!"),
        ("One", "", "One", ""),
        ("One", "One!", "One!", "One!"),
        ("", "x", "A paragraph.", "x\n\nA paragraph."),
        ("", "x", "x\n\nA paragraph.", "x\n\nA paragraph."),
        ("x", "xy", "x\n\nA paragraph.", "xy\n\nA paragraph."),
        ("One", "One!", "One\nTwo\n\nThree", "One!\n\nOne\nTwo\n\nThree"),
        ("One", "One, mine", "One, theirs", "One, mine\n\nOne, theirs"),
        ("One\nTwo", "One\nTwo!", "Two", "One\nTwo!\n\nTwo"),
        ("Two", "Two\nThree", "One\nTwo", "Two\nThree\n\nOne\nTwo"),
        ("One", "", "One\nTwo", "One\nTwo"),
        ("One", "One!", "", "One!"),
        ("One", "One\nTwo\nThree", "One\nTwo", "One\nTwo\nThree"),
    ],
)
def test_two_edits_of_a_story_are_both_kept_whole(table, shown, typed, stored, saved):
    draft = {"character": table.player.character, "author": table.player.user, "idempotency_key": uuid4()}
    drafts.save_story(**draft, story=stored, story_shown="")

    assert drafts.save_story(**draft, story=typed, story_shown=shown) == saved


def test_a_story_from_two_devices_has_both_texts_and_is_read_before_it_is_sent(table):
    first = complete_form(table)
    table.player.page("level_up").press("Continue", story="She trained all winter.")

    both = first.press("Apply now", story="Hm.")

    assert "Both texts are here" in both
    assert table.player.character.entry_count == 1
    both.press("Apply now")
    assert table.player.character.entries.last().story == "Hm.\n\nShe trained all winter."


def test_a_story_that_two_devices_took_past_the_limit_is_kept_but_not_sent(table):
    first = complete_form(table)
    table.player.page("level_up").press("Continue", story="a" * 3000)

    page = first.press("Continue", story="b" * 3000).press("Apply now")

    assert "at most 4000" in page
    assert len(page.value("story")) == 6002
    assert "You advanced to Novice" in page.press("Apply now", story="Short.")


def test_a_story_keeps_its_spaces_while_it_is_being_typed(table):
    assert begin_advancement(table).press("Continue", story="\nShe owes ").value("story") == "\nShe owes "


def test_a_story_for_picks_that_another_device_submitted_is_not_lost(table):
    first = complete_form(table)
    table.player.page("level_up").press("Apply now")

    assert first.press("Continue", story="Late.").value("story") == "Late."
    assert "This was not sent: “Late.”" in first.press("Apply now", story="Late.")


def test_an_entrys_story_that_was_edited_elsewhere_is_replaced_only_after_a_warning(table):
    complete_form(table).press("Apply now")
    first = table.player.page("edit_story", 1)
    table.player.page("edit_story", 1).press("Save", story="A paragraph.")

    assert "to: A paragraph." in first.press("Save", story="x")
    assert table.player.character.entries.last().story == "A paragraph."


def test_two_picks_are_taken_back_from_one_page(table):
    page = complete_form(table)
    page.press("Take back: Raise Dodge")

    picks = text_of(page.press("Take back: Raise Stealth").soup.select_one(".picks"))

    assert ("Dodge" in picks, "Stealth" in picks, "Ranged Weapons" in picks) == (False, False, True)


@pytest.mark.parametrize(
    "typed", [{"raise_potentials.names": ["Strength", "Finesse"]}, {"learn_style.name": "Fire"}]
)
def test_apply_now_asks_about_what_was_filled_in_but_not_added(db, typed):
    table = Table("c22")
    table.accept(table.player, potential_raises=1, card_upgrades=1)
    form = table.player.page("level_up").press("Jack of clubs").press("Show Styles")

    asked = form.press("Apply now", typed)

    assert "but didn't add it to your picks" in asked
    assert table.player.character.entry_count == 1
    [(name, value)] = typed.items()
    assert asked.value(name) in value
    asked.press("Leave it out")
    assert "JC" in table.player.sheet.deck


def test_the_review_says_what_is_filled_in_but_not_picked_and_picks_it(db):
    table = Table("c22")
    table.accept(table.player, potential_raises=1, skill_points=4)
    ticks = {"raise_potentials.names": ["Strength", "Finesse", "Fortitude"]}
    form = table.player.page("level_up")
    assert "haven't picked it yet" not in form
    assert form.text.count("4 left") == 1

    review = form.press("Next: Skills", ticks).press("Show Review")

    assert "but haven't picked it yet" in text_of(review.soup.select_one("#review"))
    picked = review.press("Pick it now")
    assert "Fortitude" in text_of(picked.soup.select_one(".picks"))
    assert "haven't picked it yet" not in picked


def test_a_form_that_was_only_opened_holds_nothing_back(db):
    table = Table("four-color-hack")
    containers = {"Wings": {"powers": {"Flight": "d6"}}}
    table.accept(table.player, containers=containers, hero_dice=["d8"], may_spend_dice=True)

    assert "You split a" in table.player.page("level_up").press("Split").press("New power in").press(
        "Apply now"
    )


def test_a_pick_that_was_taken_back_into_its_form_holds_nothing_back(db):
    table = Table("fallen-empire")
    table.accept(table.player)
    form = table.player.page("level_up").press("Pick this trait", {"add_trait.name": "Wings"})

    assert "You raised Physical to 2." in form.press("Take back").press("Raise: Physical").press("Apply now")


def test_a_half_typed_power_stays_open_while_a_die_is_split(db):
    table = Table("four-color-hack")
    table.accept(table.player, hero_dice=["d8"], may_spend_dice=True)

    page = table.player.page("level_up").press("New container").press("Split", {"add_power.name": "Flight"})

    assert page.value("add_power.name") == "Flight"


def test_enter_in_the_character_form_sends_nothing(table):
    page = table.other.open(table.url("paper_character")).press("Continue", name="Oru")

    assert page.value("name") == "Oru"
    assert not table.other.user.characters.exists()


def test_picks_that_were_taken_back_are_offered_again_with_their_story(table):
    sheet = complete_form(table).press("Apply now", story="Practice.")

    form = sheet.follow("Take it back").press("Take it back").press("Work on these picks again")

    assert len(form.soup.select(".picks li")) == 7
    form.press("Take back: Raise Dodge").press("Flying").press("Apply now")
    assert sorted(table.player.sheet.skills) == ["Flying", "Ranged Weapons", "Stealth"]
    assert table.player.character.entries.last().story == "Practice."


def test_picks_that_a_gm_undid_are_offered_again_but_replace_no_others(table):
    complete_form(table).press("Apply now")
    table.gm.open(table.player.character).follow("History").follow("Undo").press("Undo", reason="Too soon.")
    begin_advancement(table)

    refused = table.player.page("history").press("Work on these picks again")

    assert "You have other picks" in refused
    refused.press("Start over")
    assert "Raise Stealth" in table.player.page("history").press("Work on these picks again")


def test_an_undone_award_has_no_picks_to_offer(table):
    table.gm.award(table.player.character, step("award_points", points=1))
    table.gm.open(table.player.character).follow("History").follow("Undo").press("Undo", reason="A typo.")

    assert "Work on these picks" not in table.player.page("character")
    assert "Only the picks" in table.player.post(
        f"/characters/{table.player.character.pk}/history/1/pick-again/"
    )


def test_own_awards_for_someone_who_is_not_ticked_are_asked_about(table):
    vesna, oru = table.player.character, table.accept(table.other, "Oru")
    form = table.gm.open(table.url("close_out"))
    extra = form.soup.select_one(f"input[name^='each{vesna.pk}.']:not([type=hidden])")["name"]

    page = form.press("Preview", {extra: "2"}, title="Ash", present=oru.pk)

    assert "Vesna isn't ticked, but has awards filled in" in page
    assert page.value(extra) == "2"
    assert "Record it" in page.press("Preview", {extra: ""})
