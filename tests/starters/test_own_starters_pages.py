"""What the players and the GM of Levelbook's own starters meet on the site's pages."""

import pytest

from campaigns.play.models import Roll
from tests.rules.test_custom_choices import pick
from tests.site.making import begin
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.django_db


def seated(slug, **sheet):
    table = Table(slug)
    table.accept(table.player, **sheet)
    return table


def shown_page(player):
    """Return the text of the page at which the level-up form opens."""
    return text_of(player.page("level_up").soup.select_one("#level-up section.current"))


@pytest.mark.parametrize(
    ("ticked", "announced"),
    [(["Track"], "A raise of Track"), (["Dodge", "Track"], "A raise of your ticked Skills")],
)
def test_ticked_skills_are_announced_and_level_up_opens_at_them(ticked, announced):
    table = seated("percentile", picks={"Profession": [None], "Starting weapon": [None]})
    table.player.submit(*(step("tick", name=name) for name in ticked))
    assert announced not in table.player.page("character")

    table.close_out()

    assert announced in table.player.page("character")
    page = shown_page(table.player)
    assert page.startswith("Ticked Skills")
    assert [name for name in ("Dodge", "Spot", "Track") if name in page] == ticked


def test_ticks_are_explained_and_level_up_never_opens_at_them():
    table = Table.playing(
        """title = "Ticks"
        groups.Skills = { names = ["Spot"], ticks = true, raise = { requires = "TICKED()" } }"""
    )
    table.accept(table.player)

    assert "There is nothing to pick now." in shown_page(table.player)
    assert "Tick only what you have earned" in table.player.page("level_up").press("Show Ticks")


@pytest.mark.parametrize(
    ("slug", "roll", "ask"),
    [("playbooks", "Suffer harm", "Harm dealt"), ("percentile", "Sanity roll", "Horror")],
)
def test_a_roll_with_no_usual_answer_asks_before_it_rolls(slug, roll, ask):
    table = seated(slug)

    asking = table.player.page("character").press(f"Roll {roll}")

    assert text_of(asking.soup.select_one(".asks legend")) == ask
    assert not Roll.objects.exists()


def test_a_choice_of_one_is_swapped_with_one_tap_and_back_with_another():
    table = seated("playbooks", stats={"Light armour": 1}, picks={"Outfit": ["Light armour"]})
    page = table.player.page("character").follow("Change Outfit")

    def tap(page, name):
        radio = page.soup.find("b", string=name).find_parent("label").select_one("input[type=radio]")
        return page.press("Save ticks in Outfit", {radio["name"]: radio["value"]})

    swapped = tap(page, "Heavy armour")
    assert [text_of(each) for each in swapped.soup.select(".pick-rows .ticked b")] == ["Heavy armour"]
    assert "given back" in swapped
    assert "no pick of Outfit left" not in swapped
    assert "given back" not in tap(swapped, "Light armour")


def test_a_choice_of_two_is_swapped_by_unticking_one():
    table = Table.playing(
        """title = "Kit"
        groups.Tools = { list = true, max = 1, names = ["Rope", "Lamp", "Pick"] }
        choices.Kit = { count = 2, from = ["Tools"], swap = {} }"""
    )
    table.accept(table.player, stats={"Rope": 1, "Lamp": 1}, picks={"Kit": ["Rope", "Lamp"]})

    page = table.player.page("character").follow("Change Kit").tick("Pick", untick=["Rope"])
    page.press("Save ticks in Kit").press("Apply now")

    assert table.player.sheet.picks == {"Kit": ("Lamp", "Pick")}


def test_a_playbook_offers_only_its_own_moves_in_creation():
    table = Table("playbooks")
    oru = begin(table.player, pick("Seer", "Playbook"))

    page = table.player.open(f"/characters/{oru.pk}/create/stages/moves/")

    assert len(page.soup.select(".pick-rows > li")) == 5
    assert "Warden moves" not in page


@pytest.mark.parametrize(("slug", "xp"), [("playbooks", 1), ("clans-and-dots", 2), ("spend-xp", 12)])
def test_a_close_out_begins_with_the_award_for_playing(slug, xp):
    table = seated(slug)

    table.close_out()

    assert table.player.sheet.points == {"XP": xp}


def test_a_skills_button_shows_all_of_its_dice():
    sheet = seated("spend-xp", stats={"Might": 3, "Athletics": 1}).player.page("character")

    assert text_of(sheet.soup.select_one('[aria-label^="Roll Athletics"] .tappable-score')) == "4"


def test_the_rules_page_says_where_a_thing_has_its_own_start_or_dice():
    page = Table("percentile").gm.open("/campaigns/new/percentile/")

    assert "starts at 5, unless it says otherwise" in page
    assert "Damage bonus, unless what you tap has its own" in page


def test_a_budgets_error_keeps_what_is_added_in_view():
    table = Table.playing(
        """title = "Budget"
        groups.DEX = { start = 10, adds = { Dodge = "2 * value" } }
        groups.Skills = { names = ["Dodge"], max = 75 }
        creation = [{ title = "Skills", stats = ["Skills"], budget = 99 }]"""
    )
    page = table.player.begin()

    page = page.press("Count what is left", {page.soup.select_one(".stat-rows input")["name"]: "60"})

    assert page.soup.select_one(".stat-rows .error")
    assert "+20 from DEX makes 80." in page


def test_a_scoundrel_with_nothing_to_spend_is_not_first_offered_traumas():
    choices = ("Playbook", "First ability", "Heritage", "Background", "Vice")
    table = seated("forged-in-the-dark", picks={name: [None] for name in choices})

    page = shown_page(table.player)

    assert "advance" in page
    assert "Haunted" not in page
    assert "Haunted" in table.player.page("level_up").press("Show Trauma")
