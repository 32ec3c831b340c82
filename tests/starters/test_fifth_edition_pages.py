"""What players read of a game as large as the fifth edition: its choices and gains, and not its workings."""

import pytest
from django.urls import reverse

from rules.engine.draft import Draft
from rules.games.custom.level_up.choice_picker import ChoicePicker
from rules.games.custom.level_up.level_up_pages import group_pages
from tests.site.making import begin
from tests.site.pages import text_of
from tests.site.table import Table
from tests.starters.fifth_edition import GAME, RULESET, SYSTEM, Adventurer, number, pick
from tests.steps import step

WORKINGS = ["Caster level", "INT modifier", "Level earned", "Unencumbered", "WIS spell DC", "Level 9 slots"]


@pytest.fixture
def table(db):
    return Table("fifth-edition")


@pytest.fixture
def wizard(table):
    """Return the player of a wizard who has earned level 2."""
    likes = ("Orc", "Criminal", "Dagger", "Quarterstaff", "Sleep")
    made = Adventurer("Wizard", *likes, order=["INT", "DEX", "CON", "WIS", "CHA", "STR"])
    table.gm.award(table.accept(table.player, **made.sheet.to_json()), step("award", name="Milestone"))
    return table.player


def test_creation_folds_a_long_list_of_gains_and_has_no_page_with_nothing_to_buy(table):
    oru = begin(table.player, pick("First class", "Cleric"))

    classes = table.player.open(f"/characters/{oru.pk}/create/stages/class/")
    spells = table.player.open(f"/characters/{oru.pk}/create/stages/spells/")

    assert "What it gives: Cleric" in text_of(classes.soup.select_one(".ticked details"))
    assert "Other purchases" not in classes
    cantrips = spells.soup.find(attrs={"aria-label": "Cleric cantrips"})
    assert "Choose 3." in text_of(cantrips)
    assert "the same one again" not in text_of(cantrips)
    assert [text_of(each) for each in cantrips.select("li:first-child .tag")] == ["Divination"]


def test_a_weapon_picked_as_equipment_brings_no_page_on_which_to_give_it_up(table):
    made = Adventurer("Fighter", "Dagger")
    choice = next(name for name, picks in made.sheet.picks.items() if "Dagger" in picks)
    oru = begin(table.player, pick("First class", "Fighter"), pick(choice, "Dagger"))

    page = table.player.open(f"/characters/{oru.pk}/create/review/")

    assert "Dagger" in page
    assert "Other purchases" not in page


def test_a_characters_own_class_is_the_first_level_on_offer(wizard):
    page = wizard.page("level_up")

    assert [text_of(each) for each in page.soup.select(".pick-rows label b")][:2] == ["Wizard", "Barbarian"]
    assert [name for name in WORKINGS[:4] if name in page] == []


def test_the_history_and_the_screen_tell_of_what_the_sheet_shows(table, wizard):
    wizard.submit(pick("Class levels", "Wizard"))

    for page in wizard.page("history"), table.gm.open(table.url("screen")):
        assert "Level 1 slots" in page
        assert [name for name in WORKINGS if name in page] == []


def test_a_sheet_says_which_spells_are_prepared_and_what_a_first_class_gave(wizard):
    sheet = wizard.page("character")

    assert (
        len([each for each in sheet.soup.select(".origin") if text_of(each) == "Picked for Spellbook"]) == 2
    )
    assert text_of(sheet.soup.select_one("#sheet")).count("In Prepared Wizard spells") == 4
    assert "1 from Wizard" not in sheet


def test_the_rules_page_has_the_class_tables_and_one_table_of_xp(table):
    page = table.player.open(table.url("house_rules"))

    assert "What Wizard gives" in page
    assert "Classes" in [text_of(each) for each in page.soup.select("nav.contents a")]
    assert [text_of(each) for each in page.soup.select(".rules-caption") if " by XP" in text_of(each)] == [
        "Level earned by XP"
    ]
    assert "It sets each of Hit points, Hit dice (d6)," in page
    assert "you roll 0" not in page


def test_a_character_from_paper_has_a_species_and_not_a_specy(table):
    assert "Add species" in table.player.open(reverse("paper_character", args=[table.id]))


def test_a_proposal_loses_only_what_it_gives_back_and_not_the_skills_at_0(table, wizard):
    had = wizard.sheet.picks["Wizard cantrips"][0]
    wizard.propose(step("raise", name="Spells copied"), step("drop", choice="Wizard cantrips", name=had))

    queue = table.gm.open("/queue/").follow("Other answers")

    assert text_of(queue.soup).count("would be lost") == 1
    assert f"{had} would be lost" in queue


@pytest.mark.parametrize(
    ("json", "line"),
    [
        (step("raise", name="Rapier", group="Weapons", to=1), "Take Rapier (Weapons)"),
        (step("raise", name="Rapier", group="Weapons", to=2), "Raise Rapier (Weapons)"),
        (step("lower", name="Rapier", to=1), "Lower Rapier"),
        (step("set", name="Rapier", to=2), "Set Rapier"),
        (step("raise", name="Wizard", group="Classes", to=2), "Raise Wizard to 2 (Classes)"),
    ],
)
def test_a_steps_line_never_passes_a_value_off_as_a_score(json, line):
    assert [each.describe_with_rules(GAME) for each in SYSTEM.read_steps([json])] == [line]


def test_with_no_level_to_take_the_form_opens_on_what_the_next_needs_and_gear_says_what_is_lost(table):
    table.accept(table.player, **Adventurer("Cleric", "Chain Shirt", "Mace").sheet.to_json())

    page = table.player.page("level_up")

    assert "Your next advance takes another 300 XP" in text_of(page.soup.select_one("section.current"))
    assert "Chain Shirt You lose 3 Armor Class" in page.press("Show Armor")
    changes = [text_of(each).split(" → ") for each in page.press("Show Your Weapons").soup.select(".change")]
    assert changes
    assert all(len(set(each)) == len(each) for each in changes)


def test_a_full_list_has_only_what_can_be_given_up():
    draft = Draft(RULESET, Adventurer("Fighter", "Chain Mail").sheet)

    armor = next(page for page in group_pages(draft) if page.title == "Armor")

    assert [(line.action, line.name) for line in armor.lines] == [("Give up", "Chain Mail")]
    assert armor.why_full == "You have as many as you can. Give one up to take another."


def test_a_picker_of_several_groups_names_each_things_group_and_finds_it():
    sheet = Adventurer("Wizard").level_up("Wizard", 4).sheet
    picker = ChoicePicker(Draft(RULESET, sheet), GAME.choices["Spellbook"])

    assert picker.row(GAME.stats["Fireball"]).tags == ["Level 3 spells", "Evocation"]
    assert picker.search("level 3") == [each for each in picker.things if each.group.name == "Level 3 spells"]


def test_the_screen_begins_with_the_cards_numbers(table, wizard):
    headings = table.gm.open(table.url("screen")).soup.select(".screen-grid tbody th")

    names = [text_of(each) for each in headings]
    assert names[:5] == ["At a glance", "Armor Class", "Passive Perception", "In play", "Hit points"]
    assert names.count("Armor Class") == 1


def test_a_printed_track_that_counts_down_has_its_maximum(wizard):
    maxima = wizard.page("character").soup.select(".pencil .maximum")

    assert text_of(maxima[0]) == str(number(wizard.sheet, "Hit points"))


def test_the_partys_feed_cuts_a_long_entry_short_and_links_to_the_rest(table, wizard):
    table.gm.award(wizard.character, step("award", name="XP", times=6500))
    wizard.submit(*[pick("Class levels", "Wizard")] * 4)
    entry = wizard.character.entries.latest("number")

    news = wizard.open(table.url("campaign")).soup.select_one(f"#entry-{entry.pk} .entry-lines")

    assert len(text_of(news)) < 160 < len(entry.news)
    assert news.a["href"] == entry.get_absolute_url()
