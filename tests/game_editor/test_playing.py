"""A game of the table's own has all that a built-in one has."""

import json
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.characters.verifying import find_fault
from campaigns.library.loading import library_of
from campaigns.transfer.chat import as_markdown
from campaigns.transfer.importing import import_character
from harness.large_games import large_game
from rules.engine.refusals import Refusal
from rules.games.custom.game import Game
from tests.api.script import Script
from tests.deletion.traces import import_copy
from tests.game_editor.scenes import talent, up
from tests.site.pages import text_of
from tests.site.table import Table
from tests.site.test_every_page import MARKUP, crawl
from tests.steps import step


def gm_page(table, name):
    return table.gm.open(reverse(name, args=[table.player.character.pk]))


def sheet_text(person):
    return text_of(person.page("character").soup.select_one(".sheet"))


def test_a_new_character_plays_at_once_with_the_starting_points(db):
    table = Table.playing("fate-core")

    page = table.player.open(table.url("new_character")).press("Start playing", name="Vesna")

    assert "20 Skill points to spend." in page
    assert table.player.character.is_active


def test_an_offer_has_its_price_and_a_refusal_its_numbers(own):
    page = own.player.page("level_up").press("Raise: Fencing")

    assert "Might 1 → 2 8 XP" in page.press("Show Attributes")
    assert "Fencing can't go above 1 while Grace is 1. Raise Grace first." in page
    assert "Riposte needs Fencing 2. You have Fencing 1." in page.press("Show Talents")
    assert "You raised Fencing to 1." in page.press("Apply now")


def test_a_proposal_holds_its_price_and_can_be_countered_with_a_discount(own):
    form = own.player.page("level_up")
    typed = {"add_talents.name": "Patron", "add_talents.to": "3", "add_talents.name.does": "Pays debts."}
    form.press("Add this talent", typed).press("Raise: Might").press("Send to the GM")
    proposal = own.player.character.proposals.last()

    held = own.player.page("level_up").press("Show Not yet")
    assert "A waiting proposal needs what this would use." in held
    assert "Raise Patron to 3 (Talents)" in own.gm.open("/queue/")
    counter = own.gm.open(reverse("revise", args=[proposal.pk]))
    counter.press("Add this award", {"award.name": "XP", "award.times": "4"}).press("Send the counter-offer")
    own.player.open(proposal).press("Accept")

    assert own.player.sheet.points == {"XP": 11}
    assert "Patron Pays debts. 3" in sheet_text(own.player)


def test_a_drawback_says_what_it_gives_and_is_bought_off(own):
    own.gm.approve(own.player.propose(up("Debt", group="Drawbacks")))

    page = own.player.page("level_up").press("Show Drawbacks")

    assert "Debt 1 → 2 Gives 2 XP needs approval" in page
    assert "Give up Debt" in page.press("Give up: Debt")


def test_the_library_describes_limits_and_opens(own):
    own.stock_library(
        "talent|Brawny|2|Might 2|open||Strong.",
        "talent|Riposte||Lore|||",
        "talent|Cursed|||secret||",
        "skill|Knots||||Wits|Ties.",
    )
    picker = own.player.page("level_up").press("Choose a talent")
    assert "Needs Might 2; you have 1." in picker
    assert "Cursed" not in picker

    picker = picker.press("Raise: Might").press("Choose a talent")
    page = picker.press("Choose Brawny").press("Add this talent").press("Choose a skill")
    page.press("Choose Knots").press("Add this skill").press("Apply now")

    assert "Brawny Strong. 2" in sheet_text(own.player)
    assert own.player.character.sheet_json["added"]["Knots"] == {"group": "Skills", "under": "Wits"}
    own.gm.award(own.player.character, step("set", name="Fencing", to=2))
    assert (
        "Riposte: Needs Lore." in Script.of(own.player).submit(own.player.character, up("riposte"))["message"]
    )


def test_a_library_skill_still_needs_the_approval_that_its_rule_asks_for(own):
    groups = own.campaign.house_rules["groups"]
    groups["Skills"]["raise"]["approval"] = True
    own.gm.change_house_rules(groups=groups)
    own.stock_library("skill|Knots||||Wits|")

    assert own.player.submit(up("Knots", group="Skills")).is_waiting


def test_a_write_in_is_added_to_the_library_under_the_gms_wording(own):
    proposal = own.player.propose(talent("nite owl", 2))

    own.gm.open(proposal).press("Approve, and add", {"addition-0-name": "Night Owl"})

    assert own.player.sheet.stats["Night Owl"] == 2
    assert [row[:4] for row in library_of(own.campaign).rows(with_secrets=True)] == [
        ("Talents", "Night Owl", "", "2")
    ]


def test_closing_out_gives_the_games_awards_and_counts_the_game_session_for_those_there(own):
    oru = own.accept(own.other, "Oru")
    vesna = own.player.character.pk

    journal = own.close_out(
        party__xp="3", party__took_part="true", present=vesna, **{f"each{vesna}__xp": "1"}
    )

    assert (own.player.sheet.points, own.player.sheet.sessions, own.other.sheet.sessions) == (
        {"XP": 36},
        1,
        0,
    )
    assert "Earned 4 XP" in journal
    journal.follow("Catch someone up").press("Preview", awarded=oru.pk).press("Record it")
    assert (own.other.sheet.points, own.other.sheet.sessions) == ({"XP": 5}, 0)


def test_the_gm_awards_sets_and_renames(own):
    gm_page(own, "character").follow("Give an award").press("Give an award", {"award.name": "Took part"})
    setting = gm_page(own, "character").follow("Set a stat")
    setting.press("Set a stat", {"set.name": "Scar", "set.to": "2", "set.group": "Drawbacks"})
    renaming = gm_page(own, "character").follow("Rename something")
    renaming.press(
        "Rename something", {"rename.kind": "Drawbacks", "rename.name": "scar", "rename.to": "Limp"}
    )

    assert (own.player.sheet.points, own.player.sheet.stats["Limp"]) == ({"XP": 32}, 2)
    assert "Did you mean Might?" in setting.press("Set a stat", {"set.name": "Mihgt", "set.to": "2"})
    assert find_fault(own.player.character) == ""


def test_a_character_from_paper_is_typed_in_scores_and_waits_for_the_gm(db):
    table = Table.playing("opend6")
    form = table.player.open(table.url("paper_character")).press("Add skill").press("Add specialization")
    typed = {
        "name": "Vesna",
        "sheet.numbers.sessions": "12",
        "sheet.group_attributes.listed.agility": "3d+1",
        "sheet.group_skills.listed.dodge": "5D",
        "sheet.group_skills.added.0.key": "Juggling",
        "sheet.group_skills.added.0.value.value": "4D",
        "sheet.group_skills.added.0.value.under": "agility",
        "sheet.group_specializations.added.0.key": "Knives",
        "sheet.group_specializations.added.0.value.value": "4D+2",
        "sheet.group_specializations.added.0.value.under": "Juggling",
    }

    refused = form.press("Send to", typed | {"sheet.group_skills.listed.dodge": "5"})
    assert "Dodge must be a die code such as 3D+1." in refused
    refused.press("Send to", {"sheet.group_skills.listed.dodge": "5D"})

    sheet = table.player.sheet
    assert [sheet.stats[name] for name in ("Agility", "Dodge", "Stealth", "Juggling", "Knives")] == [
        10,
        5,
        0,
        2,
        2,
    ]
    assert (sheet.sessions, set(sheet.points.values()), table.player.character.is_new) == (12, {0}, True)
    table.gm.open("/queue/").press("Accept")
    assert "Agility 3D+1 Dodge 5D Stealth 3D+1 Juggling 4D Knives 4D+2" in sheet_text(table.player)
    review = gm_page(table, "correct").press("Review the", {"sheet.group_attributes.listed.agility": "4D"})
    assert "Dodge 5D → 5D+2" in review
    gm_page(table, "character").follow("Set a stat").press(
        "Set a stat", {"set.name": "dodge", "set.to": "6D"}
    )
    assert table.player.sheet.stats["Dodge"] == 8


def test_a_ladder_takes_its_words_and_a_broken_check_is_pointed_out(db):
    table = Table.playing("fate-core")
    typed = {
        "name": "Vesna",
        "sheet.group_skills.listed.fight": "great",
        "sheet.group_skills.listed.lore": "+1",
    }

    table.player.open(table.url("paper_character")).press("Send to", typed)

    assert "Fight Great +4" in sheet_text(table.player)
    assert "No rung of the ladder may hold more skills" in table.gm.open("/queue/")


@pytest.fixture
def wizard(db):
    table = Table.playing("classes-and-levels")
    table.accept(table.player, points={"XP": 900}, stats={"Wizard": 1})
    return table


def test_a_rolled_gain_is_rolled_once_by_the_site(wizard):
    form = wizard.player.page("level_up").follow("Roll: Level")

    assert "Roll 1d6 for Hit points." in form
    dice = form.press("Roll the dice")
    again = form.press("Roll the dice", story="Once more?")

    [face] = wizard.player.character.entries.get(number=1).steps[0]["rolls"]["Hit points"]
    assert wizard.player.sheet.stats["Hit points"] == 8 + face
    assert dice.find("[role=img]", f"{face} on a d6")
    assert "Level, roll 1 was rolled" in again
    assert wizard.player.sheet.stats["Level"] == 2


@pytest.mark.parametrize(
    ("retyped", "shown"),
    [({}, "Blast Fire & <ice>."), ({"raise.name.does": "Only fire."}, "Blast Only fire.")],
)
def test_what_a_new_name_does_goes_with_it_to_the_dice(db, retyped, shown):
    table = Table.playing(
        'title = "T"\n[points.Strain]\n[groups.Powers]\nlist = true\nothers = "allow"\n'
        'raise = { gives = { Strain = "d6" } }'
    )
    table.accept(table.player)
    typed = {"add_powers.name": "Blast", "add_powers.name.does": "Fire & <ice>."}

    form = table.player.page("level_up").press("Add this power", typed).follow("Roll for it")
    form.press("Roll the dice", retyped)

    assert shown in sheet_text(table.player)


def test_real_dice_ask_for_another_when_one_explodes(db):
    table = Table.playing('title = "T"\n[points.Gold]\n[options.Search]\ngives = { Gold = "1d6!" }')
    table.accept(table.player)
    table.gm.open(table.url("settings")).press("Save settings", real_dice="on")

    asked = table.player.page("level_up").follow("Roll: Search").press("Record my dice", {"die-gold_1": "6"})
    asked.press("Record my dice", {"die-gold_2": "2"})

    assert table.player.sheet.points == {"Gold": 8}


def test_the_api_offers_rolls_and_refuses_dice_of_ones_own(wizard):
    script, character = Script.of(wizard.player), wizard.player.character
    offers = {
        each["step"]["name"]: each for each in script.get(f"/characters/{character.pk}/offers")["offers"]
    }

    assert (offers["Level"]["step"], offers["Level"]["needs_dice"]) == (up("Level"), True)
    assert not offers["STR"]["needs_dice"]
    for sent in (up("Level"), up("Level", rolls={"Hit points": [6]})):
        assert "needs dice" in script.submit(character, sent)["message"]
    roll = f"/characters/{character.pk}/roll"
    assert (
        "the site rolls"
        in script.post(roll, step=up("Level", rolls={"Hit points": [6]}), version=character.version)[
            "message"
        ]
    )
    assert script.post(roll, step=up("Level"), version=character.version).status == 200
    assert Script.of(wizard.gm).award(character, step("award", name="Ability points")).status == 200
    assert (
        "needs no dice"
        in script.post(roll, step=up("STR"), version=wizard.player.character.version)["message"]
    )
    assert script.submit(wizard.player.character, up("STR"))["result"] == "recorded"
    assert script.get(f"/characters/{character.pk}")["sheet"]["derived"] == {"Hit die": 6, "Proficiency": 2}
    assert "has no planner" in script.post(f"/characters/{character.pk}/plan", goal={})["message"]


def test_texts_and_tracks_are_on_the_sheet_in_the_file_and_in_the_api(own):
    stale = gm_page(own, "texts")
    own.player.page("character").follow("Write: Ambition").press("Save", ambition="To rest.")
    own.player.page("character").press("Wounds, box 4")

    assert "Ambition To rest." in own.other.open(own.player.character)
    assert "Someone else has changed “Ambition”" in stale.press("Save", ambition="To rule.")
    assert Script.of(own.gm).get(f"/characters/{own.player.character.pk}")["texts"] == {
        "Ambition": "To rest."
    }
    copy = import_copy(own.player, "Twin")
    assert (copy.texts, copy.marks, copy.sheet) == ({"Ambition": "To rest."}, {"wounds": 4}, own.player.sheet)
    assert "Might 1" in as_markdown(copy)


def test_a_large_game_opens_one_section_at_a_time_and_stays_on_it(db):
    table = Table("custom")
    table.gm.change_house_rules(**large_game())
    table.accept(table.player, points={"XP": 99})

    page = table.player.page("level_up").press("Show Skills: Skill 31").press("Raise: Skill 40")

    assert len(page.soup.select(".offer")) == 30
    assert "Skill 41 0 → 1" in page


@pytest.mark.slow
def test_every_name_and_sentence_of_a_game_stays_text_on_every_page(db):
    table, names = Table("custom"), [f"{number}{MARKUP}" for number in range(12)]
    rule = {"cost": {names[0]: 1}, "requires": f"[{names[0]}] > 2", "otherwise": MARKUP}
    table.gm.change_house_rules(
        **dict.fromkeys(["title", "gm_title", "credit", "licence"], MARKUP),
        points={names[0]: {"singular": MARKUP, "start": 5}},
        groups={
            names[1]: {"names": [names[2]], "labels": [MARKUP], "raise": rule},
            names[3]: {"under": names[1], "others": "ask", "raise": rule},
            names[4]: {"raise": {"by": "d6"}},
        },
        derived={names[5]: f"[{names[2]}]"},
        options={names[6]: {"requires": 0, "otherwise": MARKUP}},
        awards={names[7]: {}},
        checks=[{"requires": 0, "otherwise": MARKUP}],
        tracks={names[8]: {}},
        texts=[names[9]],
    )
    table.accept(table.player)
    table.player.propose(up(names[10], group=names[3], under=names[2]))
    rolled = table.player.page("level_up").follow("Roll:").press("Roll the dice")

    pages = [rolled, *crawl(table.player), *crawl(table.gm)]

    assert sum("/game/" in page.url for page in pages) > 10
    assert [page.url for page in pages if page.soup.find(id="injected")] == []
    assert MARKUP in rolled


def test_a_roll_that_a_check_could_discard_is_never_made(db):
    table = Table.playing(
        'title = "T"\n[points.Stress]\n[options.Push]\ngives = { Stress = "d6" }\n'
        '[[checks]]\nrequires = "Stress <= 5"\notherwise = "Too much."'
    )
    table.accept(table.player)

    page = table.player.page("level_up").follow("Roll: Push").press("Roll the dice")

    assert "The highest roll wouldn't be allowed, so nothing was rolled. Too much." in page
    assert table.player.character.entry_count == 1


def test_a_row_goes_to_the_group_of_exactly_its_name(db):
    table = Table.playing('title = "T"\n[groups.Power]\n[groups.Powers]\nlist = true\nothers = "allow"')

    table.stock_library("powers|Blast|||||", "power|Power|||||")

    assert [row.kind for row in library_of(table.campaign).rows(with_secrets=True)] == ["Power", "Powers"]


@pytest.mark.parametrize("second", [talent("Brawny", 2), up("Brawny", group="Talents")])
def test_a_talent_cant_be_raised_to_points_that_its_row_lacks(own, second):
    own.stock_library("talent|Brawny|1, 3||open||")

    with pytest.raises(Refusal, match="Brawny: It comes in 1 or 3 points, not 2"):
        own.player.submit(talent("Brawny"), second)


def test_the_queue_compares_an_imports_many_versions_of_the_game_without_reading_them(own):
    game = own.campaign.house_rules
    versions = [game | {"title": f"Edition {number} {'x' * 60}"} for number in range(190)]
    entries = [{"steps": [], "house_rules": each} for each in (*versions, game)]
    file = json.dumps({"system": "custom", "house_rules": game, "entries": entries})
    import_character(
        campaign=own.campaign, actor=own.other.user, data=file.encode(), idempotency_key=uuid4(), name="Oru"
    )

    with patch.object(Game, "describe", autospec=True, side_effect=Game.describe) as described:
        assert all("Edition 189" in own.gm.open("/queue/") for _ in range(3))
        own.gm.change_house_rules(title="Last edition")
        assert "Last edition” here" in own.gm.open("/queue/")

    assert {call.args[0].title for call in described.call_args_list} == {"Spend XP", "Last edition"}
