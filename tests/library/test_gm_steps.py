"""Renaming a thing, changing a trait's points and naming an enemy, none of which corrects the sheet."""

from uuid import uuid4

import pytest

import rules
from campaigns.advancement.undo import undo
from campaigns.approvals.drafts import draft_of
from campaigns.characters.verifying import find_fault
from campaigns.goals.operations import set_goal
from rules.engine.history import UndoBlocked
from tests.api.script import Script
from tests.library.scenes import line_field, readable, talent_form, with_pips
from tests.site.table import Table
from tests.steps import ranks, step


@pytest.fixture
def cooks(db):
    table = Table("ron-d6").stock_library("skill|Cookign|||||Feed a crew.")
    skills = {"Cookign": {"attribute": "Agility"}}
    table.accept(table.player, advancements=2, attributes={"Agility": "4D"}, skills=skills)
    return table


def rename(table, old="Cookign", new="Cooking"):
    page = table.gm.open(table.player.character).follow("Rename something")
    return page.press("Rename something", {"rename.kind": "skill", "rename.name": old, "rename.to": new})


def take_back(table, number):
    undo(
        undos={table.player.character: [number]}, author=table.gm.user, reason="No.", idempotency_key=uuid4()
    )


def test_a_rename_does_not_block_the_undo_of_an_advancement_that_never_touched_it(cooks):
    entry = cooks.player.submit(*with_pips(*ranks("Dodge")))
    rename(cooks)

    take_back(cooks, entry.number)

    assert list(cooks.player.sheet.skills) == ["Cooking"]
    assert find_fault(cooks.player.character) == ""
    exported = Script.of(cooks.player).get(f"/characters/{cooks.player.character.pk}/export")
    assert rules.replay(dict(exported))["sheet"] == cooks.player.character.sheet_json


@pytest.mark.postgres
def test_the_goal_drafts_proposals_and_descriptions_follow_it_there_and_back(cooks):
    player = cooks.player
    set_goal(
        character=player.character,
        actor=player.user,
        goal_json={"skills": {"Cookign": {"ranks": 4}}},
        length=4,
    )
    proposal = player.propose(
        *with_pips(*[step("raise_skill", name="Cookign")] * 2, *ranks("Whittling", times=1))
    )
    talent_form(cooks).press("+1 rank: Cookign")
    lines = player.page("own_lines")
    lines.press("Save", {line_field(lines, "Cookign"): "Stew."})

    def names_in_use():
        proposal.refresh_from_db()
        draft = draft_of(player.character, player.user)
        [(described, text)] = readable(player.page("character")).items()
        assert text == "Stew. Feed a crew."
        return {
            described,
            *player.character.goal.json["skills"],
            proposal.steps_json[4]["name"],
            draft.steps[-1].name,
        }

    assert "Vesna had the skill Cookign renamed to Cooking." in rename(cooks)
    assert names_in_use() == {"Cooking"}
    assert "Cookign" not in player.page("goal")
    take_back(cooks, 1)
    assert names_in_use() == {"Cookign"}


def test_a_rename_can_mend_only_the_case_but_cannot_make_a_double(cooks):
    cooks.player.submit(*with_pips(*ranks("Dodge")))

    assert "already has the skill Dodge" in rename(cooks, new="dodge")
    assert "called Cookign already" in rename(cooks, new="Cookign")
    rename(cooks, new="COOKIGN")
    assert list(cooks.player.sheet.skills) == ["COOKIGN", "Dodge"]


@pytest.mark.parametrize(
    ("game", "kind", "key", "holding"),
    [
        ("ron-d6", "power", "powers", lambda name: ["First", name]),
        ("c22", "effect", "styles", lambda name: {"River": {name: {"influence": 2, "duration": 1}}}),
        (
            "four-color-hack",
            "container",
            "containers",
            lambda name: {name: {"limitation": "", "powers": {"Zap": "d6"}}},
        ),
        ("fallen-empire", "ally", "allies", lambda name: {name: "the Prefect"}),
    ],
)
def test_every_game_renames_and_keeps_the_value(game, kind, key, holding):
    file = {
        "system": game,
        "start": {key: holding("Old")},
        "entries": [[step("rename", kind=kind, name="old", to="New")]],
    }

    assert rules.replay(file)["sheet"][key] == holding("New")


def test_the_gm_changes_a_traits_points_for_free(table):
    table.gm.award(
        table.player.character, step("grant_trait", kind="drawback", name="Limp", points=3, lifting=-1)
    )
    page = table.gm.open(table.player.character).follow("Change a trait's points")

    page.press(
        "Change", {"change_trait.kind": "drawback", "change_trait.name": "limp", "change_trait.points": "1"}
    )

    assert table.player.sheet.to_json()["drawbacks"] == {"Limp": {"points": 1, "lifting": -1}}
    assert table.player.sheet.character_points == 6
    assert "Had the drawback Limp changed to 1 point" in table.player.page("history")


def test_the_gm_names_an_allys_unknown_enemy(db):
    table = Table("fallen-empire")
    table.accept(table.player, allies={"Captain Oren": "an enemy yet unknown"})
    page = table.gm.open(table.player.character).follow("Name an enemy")

    page.press("Name an enemy", {"name_enemy.ally": "Captain Oren", "name_enemy.enemy": "Prefect Dolabar"})

    assert table.player.sheet.allies == {"Captain Oren": "Prefect Dolabar"}


def test_a_rename_whose_new_name_is_in_use_is_not_undone_alone(cooks):
    rename(cooks)
    cooks.player.submit(*with_pips(*ranks("Cooking")))

    with pytest.raises(UndoBlocked, match="Entry 2 uses the new name Cooking"):
        take_back(cooks, 1)


def test_picks_that_are_worked_on_again_have_the_new_name(cooks):
    proposal = cooks.player.propose(*with_pips(*ranks("Cookign", times=2), *ranks("Whittling", times=1)))
    cooks.gm.reject(proposal)
    rename(cooks)

    form = cooks.player.open(proposal).press("Work on these picks again")

    assert ("Raise Cooking" in form, "Cookign" in form) == (True, False)


def test_the_new_name_is_matched_like_any_other_and_an_undo_leaves_no_description_behind(cooks):
    cooks.stock_library("skill|Haute Cuisine|||||Sauces.")
    cooks.gm.open(cooks.url("library")).follow("Edit Cookign").press("Delete")

    rename(cooks, new="haute-cuisine")
    assert readable(cooks.player.page("character")) == {"Haute Cuisine": "Sauces."}
    take_back(cooks, 1)
    assert readable(cooks.player.page("character")) == {"Cookign": "Feed a crew."}


def test_picks_made_under_a_name_that_was_undone_come_back_under_the_old_one(cooks):
    rename(cooks)
    entry = cooks.player.submit(*with_pips(*ranks("Cooking")))
    undo(
        undos={cooks.player.character: [1, entry.number]},
        author=cooks.gm.user,
        reason="No.",
        idempotency_key=uuid4(),
    )

    form = cooks.player.page("history").press("Work on these picks again")

    assert "Raise Cookign by a rank" in form
    assert "Raise Cooking" not in form


def test_so_do_those_of_a_proposal_that_was_closed_before_the_rename_was_undone(cooks):
    proposal = cooks.player.propose(*with_pips(*ranks("Cookign", times=2), *ranks("Whittling", times=1)))
    rename(cooks)
    proposal.refresh_from_db()
    cooks.gm.reject(proposal)
    take_back(cooks, 1)

    form = cooks.player.open(proposal).press("Work on these picks again")

    assert "Raise Cookign by a rank" in form
    assert "Raise Cooking" not in form


def test_a_goal_that_had_both_names_keeps_one(cooks):
    goal = {"skills": {"Cookign": {"ranks": 2}, "Cooking": {"ranks": 1, "attribute": "Agility"}}}
    set_goal(character=cooks.player.character, actor=cooks.player.user, goal_json=goal, length=3)

    rename(cooks)

    assert cooks.player.character.goal.json == {"skills": {"Cooking": {"ranks": 2}}}
