"""A typed name finds the one that was meant, and lists of names sort as a dictionary does."""

import pytest

from campaigns.characters.verifying import find_fault
from tests.api.script import Script
from tests.library.scenes import talent_form, with_pips
from tests.library.test_judging import result, send
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import gain_talent, ranks, step, two_powers

pytestmark = pytest.mark.postgres

STRAIGHT, CURLY = "Thief's Tools", "Thief’s Tools"


@pytest.fixture
def thieves(db):
    table = Table("c22")
    skills = {STRAIGHT: {"potential": "Finesse", "ranks": 1, "specifics": {"Rally (R)": 1}}}
    table.accept(table.player, skills=skills)
    return table


def test_on_the_page_another_spelling_raises_the_same_skill(thieves):
    page = thieves.player.page("level_up").press("Add this General Skill", {"raise_skill.name": CURLY})
    page = page.press(
        "Add this Specific Skill", {"raise_specific.skill": "thiefs tools", "raise_specific.name": "Rally(R)"}
    )

    page.press("Apply now")

    assert thieves.player.sheet.to_json()["skills"] == {
        STRAIGHT: {"potential": "Finesse", "ranks": 3, "specifics": {"Rally (R)": 2}}
    }


def test_in_the_api_so_do_a_preview_a_goal_and_a_submission(thieves):
    script, path = Script.of(thieves.player), f"/characters/{thieves.player.character.pk}"
    steps = [step("raise_skill", name=CURLY, potential="Finesse")]

    assert list(script.post(f"{path}/preview", steps=steps)["sheet"]["skills"]) == [STRAIGHT]
    assert len(script.post(f"{path}/plan", goal={"skills": {CURLY: {"ranks": 2}}})["next_steps"]) == 1
    assert send(thieves, *steps)["entry"]["lines"] == [f"Raised {STRAIGHT} to 2 ranks"]


def test_the_games_own_skill_is_found_and_does_not_wait(table):
    assert result(table, *with_pips(*ranks("Sleight-of-Hand"))) == "recorded"
    assert "Sleight of Hand" in table.player.sheet.skills


def test_no_spelling_gets_past_a_ban_or_buys_a_thing_twice(table):
    table.gm.change_house_rules(creation_only_talents=[STRAIGHT])

    assert (
        result(table, *with_pips(gain_talent(CURLY)))
        == f"By house rule, only a new character can have {STRAIGHT}."
    )
    assert "already has the power Far-Sight" in result(
        table, *with_pips(*two_powers("Far-Sight", "farsight"))
    )


def test_a_gms_step_finds_each_sheets_own_spelling(table):
    table.accept(table.other, "Oru", talents={STRAIGHT: {"points": 1}})

    Script.of(table.gm).award(table.other.character, step("lose_trait", kind="talent", name=CURLY))

    assert table.other.sheet.talents == {}


def test_a_stored_sheet_with_both_spellings_opens_verifies_and_keeps_them_apart(db):
    table = Table("c22")
    table.accept(table.player, skills={name: {"potential": "Finesse"} for name in (STRAIGHT, CURLY)})

    send(table, step("raise_skill", name=CURLY))
    review = (
        table.gm.open(table.player.character)
        .follow("Correct the sheet")
        .press("Review", {"sheet.level": "2"})
    )
    review.press("Apply the correction", story="Late.")

    assert {name: skill.ranks for name, skill in table.player.sheet.skills.items()} == {STRAIGHT: 0, CURLY: 1}
    assert (table.player.sheet.level, find_fault(table.player.character)) == (2, "")


def test_a_near_miss_is_asked_about_once(stocked):
    asked = talent_form(stocked).press("Add this talent", {"gain_talent.name": "Stedy Aim"})

    assert "Did you mean Steady Aim?" in asked
    kept = asked.press("Add this talent")
    assert "talent Stedy Aim" in kept
    kept.press("Take back: Gain")
    assert "talent Steady Aim" in asked.press("Use Steady Aim").press("Add this talent")


def test_the_character_form_respells_asks_and_catches_a_double(table):
    def row(number, name):
        return {f"sheet.skills.{number}.key": name, f"sheet.skills.{number}.value.attribute": "Agility"}

    form = table.other.open(table.url("paper_character")).press("Add skill", name="Oru").press("Add skill")

    assert "is on this form already" in form.press("Send to the GM", row(0, STRAIGHT) | row(1, CURLY))
    asked = form.press("Send to the GM", row(0, "drive-pilot") | row(1, "Stelth"))
    assert "Did you mean Stealth?" in asked
    asked.press("Use Stealth").press("Send to the GM")
    assert list(table.other.sheet.skills) == ["Drive/Pilot", "Stealth"]


def test_the_api_takes_a_near_miss_as_sent_and_asks(table):
    question = "“Stelth” isn't a known skill. Did you mean Stealth?"

    assert question in result(table, *with_pips(step("raise_skill", name="Stelth")))
    answer = send(table, *with_pips(*ranks("Stelth")))
    assert (answer["result"], answer["did_you_mean"]) == ("proposed", [question])


def test_characters_people_and_a_sheets_lists_are_in_dictionary_order(table):
    names = ["de Vries", "Équitation", "Stealth", "Zed"]
    for name in reversed(names):
        table.gm.bring(
            name,
            for_guest=True,
            powers=names[::-1],
            skills={each: {"attribute": "Agility"} for each in names[::-1]},
        )
    table.seat("Émile")
    table.seat("Zed")
    party = [*names[:3], "Vesna", "Zed"]

    page = table.player.open(table.campaign)
    assert [text_of(each) for each in page.soup.select(".tile h3 a")] == ["Vesna", *names]
    assert [text_of(each) for each in table.other.open(table.campaign).soup.select(".tile h3 a")] == party
    assert [each["name"] for each in Script.of(table.gm).get(f"/campaigns/{table.id}")["characters"]] == party
    assert [
        text_of(each) for each in page.follow("Zed").soup.select(".block li > span:first-child")
    ] == names * 2
    people = table.player.open(table.url("people")).text
    assert people.index("Émile") < people.index("olly") < people.index("Zed")


def test_a_rearrangement_cannot_hold_two_spellings_of_one_power(db):
    table = Table("four-color-hack")
    table.accept(table.player, may_rearrange=True, containers={"Suit": {"powers": {"Blast": "d6"}}})

    assert (
        result(table, step("rearrange", container="Suit", powers={"Blast": "d4", "B-last": "d4"}))
        == "Blast is there twice."
    )


def test_a_ban_in_another_spelling_stops_a_proposal_that_waits(table):
    table.stock_library("power|Zap")
    table.player.propose(*with_pips(gain_talent(CURLY)))
    table.gm.change_house_rules(creation_only_talents=[STRAIGHT])

    assert "Only a new character can have it. " in table.gm.open("/queue/")
