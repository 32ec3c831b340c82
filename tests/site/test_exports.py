"""A sheet in a chat, and a history in a spreadsheet."""

import csv
import re
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from campaigns.characters.models import Character
from campaigns.transfer.chat import as_markdown
from campaigns.transfer.spreadsheet import as_csv
from harness.large_sheets import LARGE_SHEETS
from harness.scripts import SCRIPTS
from tests.site.table import Table
from tests.steps import spend, step, talent_advancement


def rows_of(data, **dialect):
    return list(csv.reader(StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_a_sheet_is_copied_as_a_short_list(table):
    lines = table.player.page("exports").soup.find(id="markdown").get_text().splitlines()

    assert lines[0] == "**Vesna** · Ron D6"
    assert "Character Points 6 · Advancements 1" in lines[1]
    assert lines[-1] == "- **Agility skills:** Ranged Weapons 6D"


@pytest.mark.parametrize("game", LARGE_SHEETS)
def test_every_name_on_a_large_sheet_is_in_one_chat_message(db, game):
    table, sheet = Table(game), LARGE_SHEETS[game](2)
    table.gm.change_house_rules(**SCRIPTS[game].house_rules)

    markdown = as_markdown(table.accept(table.player, **sheet))

    assert [name for name in re.findall(r"[\w -]+ no\. \d+", str(sheet)) if name not in markdown] == []
    assert len(markdown) < 2000


def test_a_game_without_a_digest_is_copied_from_its_facts(lantern):
    assert "Oil" in as_markdown(lantern.accept(lantern.player))


@pytest.mark.parametrize(
    "name",
    ["@everyone <@123> <!here> #general", "**a** _b_ `c` ~~d~~ ||e|| \\", "[a](https://b.example) &amp; <b>"],
)
def test_names_stay_text_in_a_chat_and_ping_no_one(table, name):
    markdown = as_markdown(table.accept(table.other, name, powers=[name]))

    shown = BeautifulSoup(MarkdownIt().enable("strikethrough").render(markdown), "html.parser")
    assert shown.get_text().replace("\N{ZERO WIDTH SPACE}", "").count(name) == 2
    assert {tag.name for tag in shown.find_all()} == {"p", "ul", "li", "strong"}
    assert not re.search(r"[@#]\w|<[@!#]|://", markdown)


def test_a_history_has_a_row_for_each_entry_with_its_balances(table):
    table.gm.approve(table.player.propose(*talent_advancement(), story='Zoë said "no",\nthen yes.'))
    table.player.submit(spend())
    table.player.page("character").follow("Take it back").press("Take it back")
    table.player.submit(spend())

    response = table.other.client.get(f"/characters/{table.player.character.pk}/history.csv")

    head, *rows = rows_of(response.content)
    joined, advanced, spent, undo, last = (dict(zip(head, row, strict=True)) for row in rows)
    assert response.content.startswith(b"\xef\xbb\xbfEntry,")
    assert joined["What happened"] == "Joined the campaign"
    assert (advanced["Author"], advanced["Approved by"]) == ("pat", "gail")
    assert advanced["Story"] == 'Zoë said "no",\nthen yes.'
    assert "Advancements: 1 → 0" in advanced["Changes"]
    assert spent["Undone by entry"] == undo["Entry"]
    left = table.player.sheet.character_points
    assert [int(row["Character Points after"]) for row in (spent, undo, last)] == [left, left + 1, left]


@pytest.mark.parametrize("story", ["=1+1", "+1", "-1", "@SUM(1)", " \t=1", 'a;"=1', "a\n=1", "\uff1d1"])
def test_no_cell_becomes_a_formula(table, story):
    table.gm.award(table.player.character, step("award_points", points=1), story=story)

    for delimiter in ",;\t":
        rows = rows_of(as_csv(table.player.character), delimiter=delimiter)
        assert [cell for row in rows for cell in row if re.match(r"\s*[=+\-@\uff1d]", cell)] == []
    assert rows_of(as_csv(table.player.character))[-1][8].replace("'", "").strip() == story.strip()


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../Ve"s;\r\nna', 'filename="ves-na-history.csv"'),
        ("Zoë", "filename*=utf-8''zo%C3%AB-history.csv"),
        ("???", 'filename="character-history.csv"'),
    ],
)
def test_the_files_name_is_safe(table, name, header):
    Character.objects.update(name=name)

    assert table.player.page("history_csv").response["Content-Disposition"] == f"attachment; {header}"


def test_the_party_prints_without_those_hidden_from_you(table):
    table.accept(table.other, "Oru")
    table.other.bring("Hopeful")
    Character.objects.filter(name="Oru").update(is_private=True)

    def printed(person):
        return [name.get_text() for name in person.open(table.url("print_party")).soup.select(".paper .name")]

    assert (printed(table.player), printed(table.gm)) == (["Vesna"], ["Oru", "Vesna"])


@pytest.mark.postgres
def test_a_long_history_is_read_in_one_query_and_its_earlier_log_in_another(table, django_assert_num_queries):
    table.close_out(party__points="1")
    table.player.submit(spend())
    table.player.page("character").follow("Take it back").press("Take it back")
    character = Character.objects.select_related("campaign").get()

    with django_assert_num_queries(2):
        as_csv(character)
