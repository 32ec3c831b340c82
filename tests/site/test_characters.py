from datetime import UTC, datetime

import pytest

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from rules.engine.refusals import Refusal
from rules.engine.words import join_words
from rules.games.ron_d6.sheet import ATTRIBUTES
from tests.site.pages import text_of
from tests.steps import advance, pips, ranks, spend, step, talent_advancement

DODGE = {
    "sheet.skills.0.key": "Dodge",
    "sheet.skills.0.value.attribute": "Agility",
    "sheet.skills.0.value.ranks": "4 ranks",
}


def paper_form(table):
    return table.other.open(table.url("paper_character")).press("Add skill")


def test_a_new_character_begins_with_the_games_defaults_and_waits_for_the_gm(table):
    page = table.other.begin().press("Review").press("Send to the GM")

    assert "waits for the GM" in page
    assert (table.other.sheet.rank, table.other.sheet.character_points) == ("Novice +1", 6)
    with pytest.raises(Refusal, match="accepted first"):
        table.other.submit(spend())


def test_a_character_from_paper_is_accepted_with_what_is_past_a_cap_pointed_out(table):
    paper_form(table).press(
        "Send to the GM", DODGE | {"sheet.rank": "Hero +2", "sheet.attributes.Agility": "3d + 1"}, name="Oru"
    )

    queue = table.gm.open("/queue/")
    assert "Over a limit: Dodge has 4 ranks; Agility 3D+1 allows 3." in queue
    assert "Attribute dice 15D+1 Highest attribute 3D+1 Skill ranks 4" in queue
    queue.press("Accept")

    assert (table.other.sheet.rank, table.other.sheet.character_points) == ("Hero +2", 0)
    assert "Dodge 4 ranks, score 7D+1" in table.player.open(table.other.character)
    assert "approved by gail Joined the campaign" in table.other.page("history")


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("sheet.attributes.Agility", "lots", "Agility must be a die code, such as 3D or 3D+1."),
        ("sheet.skills.0.value.ranks", "-1", "Score or ranks must be 0 or more."),
        ("sheet.skills.0.value.ranks", "9" * 20, "Score or ranks must be at most 1,000,000."),
        (
            "sheet.skills.0.value.attribute",
            "Luck",
            f"Attribute must be {join_words(ATTRIBUTES, 'or')}, not “Luck”.",
        ),
        ("sheet.skills.0.key", "", "Skill can't be blank."),
        ("sheet.skills.0.key", "x" * 81, "Skill has 81 characters, and 80 is the most."),
        ("sheet.skills.1.key", "DODGE", "Skill DODGE is on this form already."),
    ],
)
def test_an_error_returns_to_its_field_and_keeps_what_was_typed(table, field, typed, message):
    page = paper_form(table).press("Add skill").press("Send to the GM", DODGE | {field: typed}, name="Oru")

    control = page.soup.find(attrs={"name": field, "aria-invalid": "true"})
    assert text_of(page.soup.find(id=control["aria-describedby"])) == message
    assert (page.value(field), page.value("name")) == (typed, "Oru")
    assert not Character.objects.filter(name="Oru").exists()


def test_rows_come_and_go_without_javascript_or_complaints(table):
    page = paper_form(table).press("Add attribute", DODGE)
    page = page.press("Add skill", {"sheet.attributes.0.key": "Magic", "sheet.attributes.0.value": "1D"})
    page = page.press(
        "Remove Dodge", {"sheet.skills.1.key": "Divination", "sheet.skills.1.value.attribute": "Magic"}
    )
    assert not page.soup.select(".field .error")

    page.press("Send to the GM", name="Ilse")

    assert list(table.other.sheet.skills) == ["Divination"]


def test_the_gm_accepts_only_the_starting_sheet_that_they_saw(table):
    table.other.bring("Oru")
    queue = table.gm.open("/queue/")
    table.other.page("edit_start").press("Send to the GM", {"sheet.character_points": "99"})

    again = queue.press("Accept")

    assert "changed after you opened it" in again
    assert table.other.character.is_new
    again.press("Accept")
    assert table.other.character.is_active


def test_an_accepted_starting_sheet_cannot_be_edited(table):
    character = table.other.bring("Oru")
    form = table.other.page("edit_start")
    table.gm.approve(character.proposals.get())

    assert "has been accepted" in form.press("Send to the GM", {"sheet.character_points": "99"})
    assert table.other.sheet.character_points == 6


def test_a_rejected_starting_sheet_is_edited_and_sent_again(table):
    table.gm.reject(table.other.bring("Oru", character_points=50).proposals.get(), "Too rich.")
    page = table.other.open("/").follow("See why")
    assert "Too rich." in page

    page.follow("Edit the sheet").press("Send to the GM", {"sheet.character_points": "5"})
    table.gm.open("/queue/").press("Accept")

    assert table.other.character.start_json["character_points"] == 5


def test_the_gm_keeps_a_character_for_a_guest(table):
    page = table.gm.begin("Guest", for_guest="on").press("Review").press("Add to the party")
    guest = Character.objects.get(name="Guest")
    table.gm.award(guest, step("grant_advancement"))

    table.gm.submit(*talent_advancement(), character=guest)

    assert "A guest's character" in page
    assert "gail, as GM Advanced to Novice" in table.player.open(guest).follow("History")


def test_renaming_retiring_and_coming_back(table):
    table.player.page("character_details").press("Save", name="Kade")
    table.player.page("character_details").press("Retire Kade")

    assert "Retired Kade" in table.other.open(table.campaign)
    with pytest.raises(Refusal, match="retired"):
        table.player.submit(spend())
    assert "Spend 1" in table.player.page("character_details").press("Bring Kade back")


def test_the_history_describes_an_entry_in_plain_words(table):
    entry = table.player.submit(advance(), *pips("Strength"), *ranks(), story="Hard training.")
    table.player.character.entries.filter(pk=entry.pk).update(
        created_at=datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
    )
    Campaign.objects.update(time_zone="Asia/Tokyo")

    history = table.other.open(entry)

    for told in ("2 Mar 2026, 08:30 · pat", "Raised Strength to 3D", "Hard training.", "Paid 1 advancement"):
        assert told in history
    changes = history.follow("What changed")
    for told in (
        "Rank Novice +1 → Novice +2",
        "Attribute Strength 2D → 3D",
        "Agility skill Dodge new 3 ranks",
        "Toughness 6 → 9",
    ):
        assert told in changes


def test_a_long_history_comes_in_pages(table):
    for points in range(1, 16):
        table.gm.award(table.player.character, step("award_points", points=points))

    older = table.player.page("history").follow("Older")

    assert "Joined the campaign" in older
    assert "Earned 6 " not in older
    assert "Earned 15 " in older.follow("Newest")


def test_its_author_edits_a_story_and_it_is_marked_as_edited(table):
    table.player.submit(spend(), story="A close shav.")

    history = (
        table.player.page("history").follow("Edit the story").press("Save the story", story="A close shave.")
    )

    assert "A close shave. (edited)" in history
