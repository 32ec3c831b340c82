"""A Ron D6 skill in the character form, as paper gives it."""

import pytest

from campaigns.characters.models import Character
from tests.site.pages import text_of
from tests.site.test_level_up import begin_advancement


def typed_rows(*rows, agility="4D"):
    """Return the fields of rows that each have a name, and may have a score and an attribute."""
    fields = {"sheet.attributes.Agility": agility, "sheet.attributes.Strength": "3D+1", "name": "Oru"}
    for index, row in enumerate(rows):
        keys = (f"sheet.skills.{index}.{key}" for key in ("key", "value.ranks", "value.attribute"))
        fields |= dict(zip(keys, row, strict=False))
    return fields


def send(table, *rows, button="Add to the party"):
    url, data = table.gm.open(table.url("paper_character")).request_for(button)
    return table.gm.post(url, data | typed_rows(*rows))


def notes(page):
    return [text_of(each) for each in page.soup.select(".skill-rows .row .notes")]


@pytest.mark.parametrize(
    "row", [("Dodge", "5D"), ("dodge", "1"), ("Dodge", "1 rank"), ("dodge 5d",), ("Dodge 1",)]
)
def test_a_skill_is_one_line_with_its_score_or_its_ranks(table, row):
    send(table, row)

    assert Character.objects.latest("pk").sheet.to_json()["skills"] == {
        "Dodge": {"attribute": "Agility", "ranks": 1, "specializations": {}}
    }


def test_the_other_is_shown_beside_it_with_an_empty_row_ready(table):
    page = send(table, ("Dodge", "5D"), ("Stealth", "2"), ("Dodge (Arrows)", "1"), button="Continue")

    assert notes(page) == ["1 rank", "2 ranks: score 6D", "1 rank: score 6D"]
    menus = page.soup.select(".skill-rows select")
    assert [text_of(menu.option) for menu in menus] == ["Agility", "Agility", "Agility", "Choose…"]


def test_a_line_that_may_be_half_typed_is_not_rewritten(table):
    page = send(table, ("Dodge 1",), button="Continue")

    assert (page.value("sheet.skills.0.key"), page.value("sheet.skills.0.value.ranks")) == ("Dodge 1", "")
    assert notes(page) == ["1 rank: score 5D"]


def test_a_typos_question_keeps_the_score(table):
    send(table, ("Dodje 5D",)).press("Use Dodge").press("Add to the party")

    assert Character.objects.latest("pk").sheet.skills["Dodge"].ranks == 1


def test_a_number_that_looks_like_a_score_is_asked_about(table):
    page = send(table, ("Dodge", "5"))
    assert "could be the score 5D, or 5 ranks. Type “5D” or “5 ranks”." in page
    assert not Character.objects.filter(name="Oru").exists()

    page.press("Add to the party", {"sheet.skills.0.value.ranks": "5 ranks"})

    assert Character.objects.latest("pk").sheet.skills["Dodge"].ranks == 5


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [("Dodge", "5D+1")],
            "can't be 5D+1, which isn't made of whole ranks. "
            "Each adds 1D to Agility 4D, so the nearest are 5D and 6D.",
        ),
        ([("Dodge", "3D")], "can't be 3D, which is less than Agility 4D."),
        ([("Dodge", "6D"), ("Dodge (Arrows)", "5D")], "can't be 5D, which is less than Dodge 6D."),
        ([("Dodge", "lots")], "must be a whole number, or a score such as 5D."),
        ([("Gambling", "1")], "Fill in “Attribute” for Gambling."),
        ([("Dodge", "1"), ("Dodge (Arrows)", "1", "Strength")], "Attribute must be Agility, as for Dodge."),
        ([("Dodge (Arrows)", "1"), ("dodge(arrows)", "1")], "is on this form already."),
        ([("Athletcs (Lifting)", "1", "Strength")], "Did you mean Athletics?"),
    ],
)
def test_what_cannot_be_is_said_plainly(table, rows, message):
    assert message in send(table, *rows)
    assert not Character.objects.filter(name="Oru").exists()


def test_brackets_make_a_specialization_and_strength_damage_follows(table):
    send(table, ("athletics (Lifting)", "5D+1"), ("Gambling (Dice)", "1"), ("Gambling", "1", "Presence"))

    skills = Character.objects.latest("pk").sheet.skills
    assert (skills["Athletics"].ranks, skills["Athletics"].specializations) == (0, {"Lifting": 2})
    assert (skills["Gambling"].attribute, skills["Gambling"].specializations) == ("Presence", {"Dice": 1})
    assert str(Character.objects.latest("pk").sheet.strength_damage()) == "3D"


def test_a_chosen_attribute_wins_and_the_librarys_comes_before_the_games(table):
    table.stock_library("skill|Stealth||||Perception")

    send(table, ("Dodge", "1", "Stamina"), ("Stealth", "1"))

    assert [each.attribute for each in Character.objects.latest("pk").sheet.skills.values()] == [
        "Stamina",
        "Perception",
    ]


def test_a_stored_skill_with_brackets_stays_until_its_score_is_typed(table):
    skills = {"Athletics (Lifting)": {"attribute": "Strength", "ranks": 2, "specializations": {"Rocks": 1}}}
    oru = table.accept(table.other, "Oru", skills=skills)
    form = table.gm.open(f"{oru.get_absolute_url()}correct/")

    assert "Nothing differs" in form.press("Review the difference")
    review = form.press("Remove Athletics (Lifting) (Rocks)").press(
        "Review the difference", {"sheet.skills.0.value.ranks": "4D"}
    )
    assert "Specialization Athletics (Lifting) new 2 ranks" in review


def test_brackets_make_a_specialization_in_a_level_up_too(table):
    typed = {"raise_skill.name": "ranged weapons (Bows)"}

    assert "Raise Ranged Weapons (Bows) by a rank" in begin_advancement(table).press("Add this skill", typed)


def test_a_stored_skill_with_a_specializations_name_does_not_remove_it(table):
    athletics = {"attribute": "Strength", "specializations": {"Lifting": 2}}
    skills = {"Athletics (Lifting)": {"attribute": "Strength", "ranks": 1}, "Athletics": athletics}
    oru = table.accept(table.other, "Oru", skills=skills)

    assert "Nothing differs" in table.gm.open(f"{oru.get_absolute_url()}correct/").press("Review")
