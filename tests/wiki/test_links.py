"""[[Links]] in a campaign's texts, and where they lead."""

import pytest
from bs4 import BeautifulSoup

from campaigns.campaign.models import Campaign
from campaigns.campaign.templatetags.campaign_texts import MAX_LINKS, campaign_markdown, campaign_text
from campaigns.transfer.sharing import share
from tests.site.pages import text_of
from tests.wiki.scenes import edit, follow_link, write

LINK = "/campaigns/7/link/?name="


@pytest.mark.parametrize("draw", [campaign_markdown, campaign_text])
@pytest.mark.parametrize(
    ("text", "shown", "names"),
    [
        ("Ask [[Old Marta]].", "Ask Old Marta.", ["Old+Marta"]),
        ("[[ Old  Marta | the innkeeper ]] and [[Tam|]]", "the innkeeper and Tam", ["Old+Marta", "Tam"]),
        ('[["><b>&#1|<i>]]', "<i>", ["%22%3E%3Cb%3E%26%231"]),
        ("[[]] [[ ]] [[Tam] [[|x]]", "[[]] [[ ]] [[Tam] [[|x]]", []),
    ],
)
def test_a_link_is_drawn_without_a_query_or_else_as_its_words(draw, text, shown, names):
    inside, outside = (
        BeautifulSoup(draw(text, campaign), "html.parser") for campaign in (Campaign(pk=7), None)
    )

    assert [link["href"] for link in inside.select("a")] == [LINK + name for name in names]
    assert (text_of(inside), text_of(outside), outside.select("a")) == (shown, shown, [])


def test_markdown_leaves_code_alone_and_links_in_a_table():
    html = campaign_markdown(
        "`[[A]]` \\[[B]]\n\n```\n[[C]]\n```\n\n|x|\n|-|\n|[[D\\|d6]]|", Campaign(pk=7), "It"
    )

    assert [link["href"] for link in BeautifulSoup(html, "html.parser").select("a, button")] == [f"{LINK}D"]


def test_links_cannot_swell_a_text():
    text = "[[é]]" * 4000

    assert campaign_text(text, Campaign(pk=7)).count("<a ") == MAX_LINKS
    assert len(campaign_markdown(text, Campaign(pk=123456))) < 11 * len(text)


@pytest.mark.postgres
def test_a_link_finds_a_page_a_character_or_a_library_row_and_follows_its_rename(table):
    table.stock_library("talent|Patron|1||||A friend.")
    marta = edit(write(table.player), title="Marta Vane")
    table.player.page("character_details").press("Save", name="Vesna the Red")
    table.gm.open(table.url("library")).follow("Edit Patron").press("Save", name="Sponsor")

    for name in ("old márta", "MARTA VANE"):
        assert follow_link(table.other, name).url == marta.url
    assert follow_link(table.other, "Vesna").url == table.player.character.get_absolute_url()
    assert "Sponsor" in follow_link(table.other, "Patron")

    newer = write(table.other, "Vesna")
    assert follow_link(table.other, "Vesna").url == newer.url


def test_a_link_to_what_is_missing_or_hidden_offers_to_write_it(table):
    table.stock_library("talent|Patron|1||secret||A friend.")
    table.player.page("character_details").press("Save", is_private="on")

    for name in ("Patron", "Vesna", "Nobody & Co"):
        assert follow_link(table.other, name).follow("Write this page").value("title") == name
    assert "A friend." in follow_link(table.gm, "Patron")


def test_a_sheet_has_links_for_the_party_and_only_words_for_others(table):
    table.stock_library("talent,Patron,Ask [[Hag|a friend]].", header="kind,name,description")
    oru = table.accept(table.other, "Oru", talents={"Patron": {"points": 1}})
    table.other.page("character_details").press("Save", description="Son of [[Hag|a witch]].")
    table.gm.open(table.url("settings")).press("Save", description="Beware [[Hag|the marsh]].")

    sheet, party = table.player.open(oru), table.player.open(table.campaign)
    shared = table.player.open(share(character=oru, actor=table.other.user))
    printed = table.player.open(table.url("print_party"))

    links = [*sheet.soup.select("a[href$='=Hag']"), *party.soup.select("a[href$='=Hag']")]
    assert [link.text for link in links] == ["a friend", "a witch", "the marsh"]
    for page in (shared, printed):
        assert ("Ask a friend." in page, "Son of a witch." in page, b"Hag" in page.html) == (
            True,
            True,
            False,
        )


def test_each_page_is_reached_by_the_link_that_it_suggests(table):
    names = ["Room 1.2", "Room 12", "Room 1-2", "Room -12", "Room 1[2]", "Inn | Cellar", "दिल", "दाल"]
    pages = [write(table.player, name) for name in names]

    index = write(
        table.player, "Index", text=" ".join(page.soup.select_one("#mentions code").text for page in pages)
    )

    reached = [table.player.open(link["href"]) for link in index.soup.select(".prose a")]
    assert [page.url for page in reached] == [page.url for page in pages]
    assert all("Index" in page for page in reached)
    assert "needs more than brackets" in write(table.player, "[|]")


def test_a_link_to_a_library_row_shows_that_row_first(table):
    table.stock_library("talent|A Patron|1||||One.", "talent|Patron|1||||Two.", "talent|Ally|1||||Three.")

    rows = follow_link(table.player, "Patron").soup.select("[id^=row-]")

    assert [text_of(row)[-4:] for row in rows] == ["Two.", "One."]
