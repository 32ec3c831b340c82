"""Typed rolls on a sheet and in the log, and dice in a description."""

import pytest
from bs4 import BeautifulSoup

from campaigns.campaign.templatetags.campaign_texts import campaign_markdown
from campaigns.common.templatetags.prose import MAX_ROLL_BUTTONS
from campaigns.play.models import Roll
from campaigns.play.typed_rolls import check_formula, roll_formula
from campaigns.transfer.sharing import share
from rules.engine.names import MAX_NAME
from rules.engine.refusals import Refusal
from tests.site.pages import Visitor
from tests.steps import step


def test_a_formula_on_a_sheet_names_its_stats_and_the_log_tells_how_it_was_read(table):
    sheet = table.player.page("character")

    refused = sheet.press("Roll it", formula="Rnged Weapons + 1D", label="at night")
    assert "Did you mean Ranged Weapons?" in refused
    assert refused.value("formula") == "Rnged Weapons + 1D"
    refused.press("Roll it", formula="/r ranged weapons + 1D aiming")

    roll = Roll.objects.get()
    assert (roll.subject, roll.label, len(roll.result.dice)) == ("ranged weapons + 1D", "aiming, at night", 7)
    log = table.other.open(table.url("rolls"))
    assert "Ranged Weapons is 6D. Read as the die code 7D, with its Wild Die." in log


def test_a_comment_that_is_too_long_for_a_label_stays_in_the_formula(table):
    text = "3D # " + "x" * (MAX_NAME + 1)

    roll = roll_formula(campaign=table.campaign, actor=table.gm.user, formula=text)

    assert (roll.subject, roll.label) == (text, "")


def test_a_formula_is_checked_without_being_rolled(table):
    check_formula(table.player.character, "Ranged Weapons + 1")
    check_formula(table.campaign, "Strength + 1D")
    with pytest.raises(Refusal, match="no number called “Ranged”"):
        check_formula(table.campaign, "Ranged Weapons + 1")

    assert not Roll.objects.exists()


def test_dice_in_a_description_are_tapped_only_by_those_who_play_the_sheet(table):
    character = table.player.character
    table.stock_library("talent|Patron|||||Sends 1d8 + 3 guards.")
    table.gm.award(character, step("grant_trait", kind="talent", name="Patron", points=2))
    link = share(character=character, actor=table.player.user)

    pages = [each.open(character) for each in (table.other, table.player, table.other)]
    pages += [Visitor().open(link), table.player.open(table.url("print_party"))]

    assert [len(page.soup.select("[name=written]")) for page in pages] == [0, 1, 0, 0, 0]
    pages[1].press("Roll 1d8 + 3")
    roll = Roll.objects.get()
    assert (roll.subject, roll.label, roll.result.bonus) == ("1d8 + 3", "Patron", 3)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Deals 8d6 fire, or **1d8 + 3**. Boom, 2d6!", ["8d6", "1d8 + 3", "2d6"]),
        (
            "A d20, d% or 4dF; 4d6kh3; 1d8+2d6-1; 3d6 × 10 gp",
            ["d20", "d%", "4dF", "4d6kh3", "1d8+2d6-1", "3d6 × 10"],
        ),
        ("1d10 - 10-foot", ["1d10"]),
        (
            "1d8 + INT fire, d6+Wits. d4 + Strength modifier + 1",
            ["1d8 + INT", "d6+Wits", "d4 + Strength modifier + 1"],
        ),
        ("Ron D6, two d6s, 3rd6, 500d6, d0", []),
        ("`8d6` [2d6](https://a.example/d6) https://a.example/1d4\n\n    3d6", []),
        ("d6 " * 99, ["d6"] * MAX_ROLL_BUTTONS),
    ],
)
def test_which_dice_in_a_description_are_buttons(text, dice):
    buttons = BeautifulSoup(campaign_markdown(text, dice_label="It"), "html.parser").select("button")

    assert [each["value"] for each in buttons] == [f"{each} # It" for each in dice]


@pytest.mark.parametrize("rest", ["+ your level", "+ 1/level", "+ 1,000", "+ Spell attack", "x 10"])
def test_a_button_that_rolls_only_part_of_a_sum_says_so_in_its_label(rest):
    soup = BeautifulSoup(campaign_markdown(f"Heal 1d8 {rest}.", dice_label="It"), "html.parser")

    assert soup.button["value"] == f"1d8 # It, without the {rest}"


def test_the_text_and_the_name_around_dice_stay_text():
    soup = BeautifulSoup(campaign_markdown("<i>d6</i> &lt;b&gt;", dice_label='"><b>'), "html.parser")

    assert (soup.get_text().strip(), soup.button["value"]) == ("<i>d6</i> <b>", 'd6 # "><b>')
