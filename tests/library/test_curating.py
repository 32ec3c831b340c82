"""The Library tab."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.campaign.models import Role
from campaigns.characters.library_edits import delete_row, edit_row
from campaigns.characters.verifying import find_fault
from campaigns.library import operations
from rules.engine.library.rows import RowValues
from tests.library.scenes import readable, row_named, rows_of, with_pips
from tests.site.pages import text_of
from tests.steps import gain_talent, step

pytestmark = pytest.mark.postgres


def tab(table, person=None, query=""):
    return (person or table.gm).open(table.url("library") + query)


def names(page):
    return [text_of(each) for each in page.soup.select(".library .row-heading b")]


def test_a_saved_row_shows_which_terms_are_checked_and_which_are_left_to_the_gm(table):
    form = tab(table).follow("Add a row")

    page = form.press("Add to", name="Luck", points="1 to 3", requires="Agility 3D; born on a Sunday")

    assert "Luck 1-3 points saved" in page
    assert "Needs Agility 3D checked Left to you: born on a Sunday" in page


def test_a_mistake_is_shown_at_its_field_and_keeps_what_was_typed(stocked):
    form = tab(stocked).follow("Add a row")

    wrong = form.press("Add to", name="Luck", points="lots", description="Reroll.")
    twice = form.press("Add to", name="giant’s blood", description="Tall.")

    assert "Points must be from 1" in text_of(wrong.soup.find(id="id_points_error"))
    assert wrong.value("description") == "Reroll."
    assert "The library already has the talent Giant's Blood." in twice
    assert twice.value("description") == "Tall."


def test_two_gms_edits_of_one_row_merge_or_ask(stocked):
    gus = stocked.seat("gus", Role.GM)
    first, second = (tab(stocked, gm).follow("Edit Patron") for gm in (stocked.gm, gus))

    first.press("Save", points="2")
    second.press("Save", description="A friend.")
    clash = second.press("Save", points="4")

    assert row_named(stocked, "Patron")[2:4] == ("A friend.", "2")
    assert "Someone else has changed “Points” to: 2." in clash


def test_the_party_searches_names_and_descriptions_and_pages_through(stocked):
    stocked.stock_library(
        *(f"power|Power {number:02}" for number in range(30)), "skill|Équitation|||||Ride a dragon."
    )

    assert names(tab(stocked, stocked.player, "?search=DRAGON")) == ["Dragon Friend", "Équitation"]
    assert names(tab(stocked, stocked.player, "?search=equit")) == ["Équitation"]
    assert names(tab(stocked, stocked.player, "?kind=skill")) == ["Équitation", "Science"]
    assert names(tab(stocked, stocked.player, "?kind=power").follow("Next"))[-2:] == ["Power 29", "Telepathy"]


def test_a_row_shows_who_has_it_among_those_that_the_reader_may_see(stocked):
    stocked.gm.award(stocked.player.character, step("grant_trait", kind="talent", name="Patron", points=1))
    stocked.other.bring("Oru", talents={"patron": {"points": 1}})

    assert "Who has it: Oru, Vesna" in tab(stocked)
    assert "Who has it: Vesna Steady" in tab(stocked, stocked.player)


@pytest.mark.parametrize(
    ("button", "typed"), [("Delete", {}), ("Save", {"name": "Sharp Eye", "points": "5"})]
)
def test_editing_or_deleting_a_row_changes_no_sheet_or_history(stocked, button, typed):
    stocked.player.submit(*with_pips(gain_talent("Steady Aim")))
    sheet, history = stocked.player.sheet, stocked.player.page("history").text

    tab(stocked).follow("Edit Steady Aim").press(button, typed)

    assert "Steady Aim" not in [row.name for row in rows_of(stocked)]
    assert (stocked.player.sheet, stocked.player.page("history").text) == (sheet, history)
    assert readable(stocked.player.page("character")) == {"Steady Aim": "+1D when you spend a round aiming."}
    assert find_fault(stocked.player.character) == ""


def test_the_gm_sees_which_waiting_proposals_a_row_affects(stocked):
    stocked.stock_library("talent|Heir||not Patron")
    stocked.player.propose(*with_pips(gain_talent("Heir")))
    affects = "It affects Vesna's waiting proposal."

    def form_of(name):
        return text_of(tab(stocked).follow(f"Edit {name}").soup.find(id="row-form"))

    assert [affects in form_of(name) for name in ("Heir", "Patron", "Science")] == [True, True, False]
    saved = tab(stocked).follow("Edit Heir").press("Save", requires="Presence 4D")
    assert f"{affects} Heir: Needs Presence 4D; the sheet has 2D." in saved
    assert affects in stocked.gm.open(stocked.url("import_library")).press(
        "Preview", text="kind,name,cost\ntalent,Heir,2"
    )
    assert affects not in tab(stocked, stocked.other)


def test_the_house_rule_for_new_characters_shows_here(stocked):
    stocked.gm.change_house_rules(creation_only_talents=["patron", "Noble Birth"])

    page = tab(stocked, stocked.player)

    assert "Patron 1-3 points new characters only" in page
    assert "only a new character can have patron and Noble Birth." in page


def test_a_rows_text_stays_text(table):
    table.stock_library("talent|<i>Luck</i>||<b>x</b>|||<script>x</script> **bold** [a](javascript:x)")

    content = tab(table, table.player).soup.find(id="content")

    assert not content.select("script, i, [href^=javascript]")
    assert text_of(content.strong) == "bold"


def test_each_operation_checks_again_that_it_is_a_gms(stocked):
    campaign, pat = stocked.campaign, stocked.player.user
    row = campaign.library_rows.first()

    for attempt in (
        lambda: operations.add_row(campaign=campaign, gm=pat, row=RowValues("talent", "Luck")),
        lambda: edit_row(row=row, gm=pat, edits={}),
        lambda: delete_row(row=row, gm=pat),
        lambda: operations.import_rows(campaign=campaign, gm=pat, rows=[]),
        lambda: operations.change_write_in_policies(campaign=campaign, gm=pat, policies={}),
    ):
        with pytest.raises(PermissionDenied):
            attempt()


def test_a_row_and_its_form_say_how_its_requirements_are_read(stocked):
    stocked.stock_library("talent|Cook||Dodge or Stealth 2+; Patron and Dodge or <b>luck</b>")
    advice = "Patron and Dodge or <b>luck</b> To have it checked, use only names and values"

    for page in tab(stocked), tab(stocked).follow("Edit Cook"):
        assert "Needs Dodge 2 or Stealth 2 checked Left to you: Patron and Dodge or" in page
        assert advice in page
    assert "Needs Dodge 2 or Stealth 2 Needs a ruling: Patron and Dodge or" in tab(stocked, stocked.player)
    assert "To have it checked" not in tab(stocked, stocked.player)
