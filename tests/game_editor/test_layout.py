"""A sheet laid out by its game: sections, the order without any, the card, and a balance's next gain."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.approvals.new_characters import create_character
from campaigns.characters.models import Character
from campaigns.notices.models import Notice
from campaigns.play.marks import change_mark
from rules.engine.play_state import PlayState
from rules.games.custom.files import read_game_file
from rules.games.custom.game import Game
from rules.games.custom.layout.order import usual_sections
from rules.games.custom.layout.sections import sheet_sections
from rules.games.custom.sheet import Sheet
from rules.games.custom.starters import starters
from tests.game_editor.test_choosing import GAMES, fighter, table_of
from tests.rules.custom_table import award, raise_
from tests.site.pages import text_of
from tests.site.table import Table

pytestmark = pytest.mark.django_db

THINGS = """
title = "Things"
texts = ["Oath"]
points.XP = { start = 9 }
derived = { Attack = "Might + 1", Hidden = "2 * Might" }
awards.Learn = { gives = { XP = 1 }, players = true }
resets.Rest = { Wounds = "empty" }
rolls.Luck = { dice = "d6" }
[groups]
Abilities = { names = ["Might", "Wits"], start = 2, roll = "(score)d6", raise = { cost = { XP = 1 } } }
Skills = { under = "Abilities", names = { Brawl = "Might", Lore = "Wits" } }
Knacks = { list = true, names = ["Keen"] }
[tracks]
Wounds = { max = 3, show = "boxes" }
Saves = { max = 2, show = "clock" }
Slots = { max = "Keen", show = "boxes" }
"""
TITLES = "h2, dt, h3, .block li > span:first-child, .actions button"


def table_with(*sections, card="[]", **sheet):
    table = Table.playing(f"card = {card}\nsections = [{', '.join(sections)}]\n{THINGS}")
    table.accept(table.player, **sheet)
    return table


def outline(page):
    """Return the names on a sheet in order, a list for each section."""
    return [[text_of(each) for each in part.select(TITLES)] for part in page.soup.select(".sheet-section")]


def sheet_of(table, reader=None):
    return (reader or table.player).open(table.player.character.get_absolute_url())


def wound(table, by):
    change_mark(character=table.player.character, actor=table.player.user, key="wounds", by=by)


def test_sections_come_in_order_and_all_else_last_but_for_derived_numbers():
    table = table_with(
        '{ title = "Fight", items = [{name = "Attack", label = "Sword", show = "bonus"}, "Luck", "Wounds"] }',
        '{ title = "Magic", items = ["Slots", "Knacks", "Oath"] }',
    )

    page = sheet_of(table)

    assert outline(page) == [
        ["Fight", "Sword", "Luck", "Wounds"],
        ["More", "Saves", "Learn", "Rest", "XP", "Might 2", "Brawl", "Wits 2", "Lore"],
    ]
    assert "Sword +3" in page


@pytest.mark.parametrize(
    ("items", "first", "last"),
    [
        ('"Brawl", "Abilities"', ["Brawl", "Might 2", "Wits 2", "Lore"], []),
        ('"Might", "Might"', ["Might 2", "Brawl"], ["Wits 2", "Lore"]),
        ('"Skills"', ["Skills", "Brawl", "Lore"], ["Abilities", "Might", "Wits"]),
        ('{ name = "Abilities", show_if = 0 }, "Attack"', ["Attack"], []),
    ],
)
def test_a_stat_is_drawn_once_where_it_or_its_group_or_its_parent_is(items, first, last):
    table = table_with(f'{{ title = "Top", items = [{items}] }}')

    assert outline(sheet_of(table, table.other)) == [
        ["Top", *first],
        ["More", "Wounds", "Saves", "XP", *last],
    ]


def test_show_if_follows_a_mark_through_the_cache_and_hides_for_good():
    table = table_with(
        '{ title = "Fight", items = ["Wounds", "Attack", { name = "Hidden", show_if = "MARK(Wounds)" }] }',
        '{ title = "Dying", show_if = "MARK(Wounds) = 3", items = ["Saves"] }',
    )
    whole = outline(sheet_of(table))
    assert whole[0] == ["Fight", "Wounds", "Attack"]
    assert not any("Saves" in section for section in whole)

    wound(table, 3)
    assert outline(sheet_of(table))[:2] == [["Fight", "Wounds", "Attack", "Hidden"], ["Dying", "Saves"]]
    wound(table, -3)
    assert outline(sheet_of(table)) == whole


def test_a_section_of_buttons_is_only_for_those_who_can_press_them():
    table = table_with('{ title = "Do", items = ["Luck", "Rest", "Learn"] }')

    assert outline(sheet_of(table))[0] == ["Do", "Luck", "Rest", "Learn"]
    assert sheet_of(table).soup.select_one(".sheet-section.on-screen")
    assert outline(sheet_of(table, table.other))[0][0] == "More"


def test_texts_and_tracks_are_drawn_and_printed_once_in_their_sections():
    table = table_with('{ title = "Self", items = ["Oath", "Wounds", "Saves"] }')
    Character.objects.update(texts={"Oath": "<b>Never</b> again", "Lost title": "Still here"})
    wound(table, 2)

    for page in (sheet_of(table), table.gm.open(table.url("print_party"))):
        paper = page.soup.select_one(".paper")
        section = paper.select_one(".sheet-section")
        assert text_of(paper).count("<b>Never</b> again") == text_of(section).count("<b>Never</b> again") == 1
        assert text_of(paper).count("Still here") == 1
        assert len(section.select(".ticks i")) == len(paper.select(".ticks i")) == 3
        assert len(section.select(".pencil .clock")) == 1
        assert "2 when printed" in text_of(section)


def test_a_preview_marks_what_is_shown_and_the_history_leaves_out_a_games_workings():
    table = table_with('{ title = "Fight", items = ["Attack", "Wounds", "Luck"] }')
    table.player.submit(raise_("Might"))

    page = table.player.open(reverse("sheet_at_entry", args=[table.player.character.pk, 1]))

    assert outline(page)[0] == ["Fight", "Attack", "Wounds"]
    assert "Attack 4 was 3 Wounds up to 3" in page
    assert not page.soup.select("#jumps")
    changes = text_of(page.soup.select_one("#what-changed"))
    assert "Attack" in changes
    assert "Hidden" not in changes


def test_a_fighter_has_no_magic_and_a_link_to_each_part():
    page = sheet_of(fighter(1, 120))

    assert outline(page)[0] == ["Now", "Level", "Hit points now", "Initiative", "Long rest", "XP"]
    links = page.soup.select("#jumps a")
    titles = [
        "Now",
        "Abilities and skills",
        "Classes",
        "Backgrounds",
        "Features",
        "Feats",
        "Gear",
        "Notes",
        "Top",
    ]
    assert list(map(text_of, links)) == titles
    assert all(len(page.soup.select(link["href"])) == 1 for link in links)
    assert "120 / 300" in page
    assert page.soup.select_one(".sheet progress").attrs.items() >= {"value": "120", "max": "300"}.items()


def test_a_game_without_sections_begins_with_what_play_uses():
    table = table_with()

    assert outline(sheet_of(table)) == [
        ["Wounds", "Saves", "Luck", "Learn", "Rest"],
        ["Might 2", "Brawl", "Wits 2", "Lore"],
        ["More", "Attack", "Hidden", "XP"],
    ]


@pytest.mark.parametrize("name", [*starters(), "clans", "percentile", "playbooks"])
def test_the_usual_order_written_as_sections_draws_the_same(name):
    written = (
        starters()[name].game
        if name in starters()
        else read_game_file((GAMES / f"{name}.toml").read_text()).game
    )
    plain = Game.read(written.to_json() | {"sections": []})
    only_added_to = [name for name, each in plain.derived.items() if each.formula.constant == 0]

    def drawn(game):
        layout = sheet_sections(Sheet.for_new_character(game).fitted_to(game), game, PlayState(can_play=True))
        parts = (
            part for each in layout.sections for run in (*each.across, *each.in_columns) for part in run.parts
        )
        return [part.title for part in parts if part.title not in only_added_to]

    assert drawn(Game.read(plain.to_json() | {"sections": usual_sections(plain)})) == drawn(plain)


def test_a_shared_sheet_is_laid_out_by_its_own_game():
    table = Table.playing((GAMES / "playbooks.toml").read_text())
    campaign = table.campaign
    sheet = campaign.ruleset_for("Hideout").new_sheet
    hideout = create_character(
        campaign=campaign,
        actor=table.gm.user,
        name="The Mill",
        sheet=sheet,
        shared_as="Hideout",
        idempotency_key=uuid4(),
    )

    assert outline(table.player.open(hideout.get_absolute_url())) == [["Suspicion", "Supplies"]]


def card_of(table):
    return text_of(table.player.open(table.campaign.get_absolute_url()).soup.select_one(".tile"))


def test_the_card_has_what_the_game_lists_and_follows_marks_and_texts():
    table = table_with(card='["Wounds", "Hidden", "Slots", "Skills", "Knacks", "Oath"]', stats={"Keen": 1})
    assert "Wounds 0/3 Hidden 4 Slots 0/1 Brawl 0 Lore 0 Knacks: Keen 1" in card_of(table)
    assert "Might" not in card_of(table)
    assert "Saves" not in card_of(table)

    Character.objects.update(texts={"Oath": "Never again"})
    assert "Oath: Never again" in card_of(table)
    wound(table, 1)
    assert card_of(table).count("Wounds 1/3") == 1


def test_a_balance_is_announced_once_and_only_when_its_next_is_reached():
    table = table_of(
        "playbooks",
        stats={"Warden": 1, "Old Scars": 1},
        picks={"Playbook": ["Warden"], "Starting moves": ["Old Scars"]},
    )
    Notice.objects.all().delete()

    table.gm.award(table.player.character, award("XP", 4))
    for said in (sheet_of(table), table.player.open("/"), card_of(table)):
        assert "to spend" not in said
    assert not Notice.objects.filter(text__contains="to spend")
    assert len(sheet_of(table).soup.select(".to-next .tally.boxes .on")) == 4

    table.gm.award(table.player.character, award("XP", 3))
    for said in (sheet_of(table), table.player.open("/"), card_of(table)):
        assert "7 XP to spend" in said
        assert "in reach" not in said
    assert Notice.objects.filter(text__contains="7 XP to spend").count() == 1
    assert "XP 7 / 5" in sheet_of(table)


@pytest.mark.parametrize(
    ("balance", "rule", "phrases"),
    [
        ("next = 0", "raise = { cost = { XP = 1 } }", []),
        ("next = 11", "", []),
        ("next = 10", "", ["The next advance is in reach"]),
        ("next = 10", 'max = 1, raise = { requires = "XP >= 10" }', ["Level 1 is in reach"]),
    ],
)
def test_what_a_next_announces(balance, rule, phrases):
    table = Table.playing(f'title = "Next"\npoints.XP = {{ {balance} }}\ngroups.Level = {{ {rule} }}')

    assert table.accept(table.player, points={"XP": 10}).announcement.phrases == phrases
