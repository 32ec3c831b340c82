"""A page lists the texts that link to it, as far as its reader may read them."""

import pytest

from campaigns.common.editing import Edit
from campaigns.wiki.operations import edit_page
from tests.search.scenes import describe, excerpts, titles, write
from tests.site.test_recollections import tell


def rename(person, page, title):
    page.refresh_from_db()
    edit_page(page=page, actor=person.user, edits={"title": Edit("Title", page.title, title)})


@pytest.mark.postgres
def test_a_page_lists_each_kind_of_text_that_links_to_it(table):
    marta = write(table.gm, "Old Marta", "I am [[Old Marta]].")
    assert "Nothing links here yet" in table.player.open(marta)

    write(table.gm, "Inn", "Run by **[[old marta|the innkeeper]]**, alone.")
    write(table.gm, "No links", "Old Marta, `[[Old Marta]]` and [[Old Marta's cat]].")
    describe(table.player.character, description="Niece of [[Old Márta]].")
    table.close_out(recap="We met [[Old Marta]].")
    tell(table.other, "[[OLD MARTA]] lied.")
    table.campaign.planned_game_sessions.create(title="Wake", pitch="For [[Old Marta]]")
    table.stock_library("talent|Brewing|1||||From [[Old Marta]].")
    page = table.player.open(marta)

    assert dict(zip(titles(page), excerpts(page), strict=True)) == {
        "Inn": "Run by *the innkeeper*, alone.",
        "Vesna": "Niece of *Old Márta*.",
        "#1 The Blockade": "We met *Old Marta*.",
        "olly's account of #1 The Blockade": "*OLD MARTA* lied.",
        "Wake": "For *Old Marta*",
        "Brewing": "From *Old Marta*.",
    }


def test_secret_texts_mention_a_page_only_for_those_who_may_read_them(table):
    marta, link = write(table.gm, "Old Marta"), "[[Old Marta]]"
    write(table.gm, "Cult", link, is_secret=True)
    write(table.gm, "Chapel", secret_text=link)
    describe(table.player.character, gm_notes=link)
    describe(table.accept(table.other, "Oru"), notes=link)
    table.close_out(gm_notes=link)
    table.stock_library(f"talent|Poison|1||secret||{link}")

    assert "Nothing links here yet" in table.player.open(marta)
    assert titles(table.other.open(marta)) == ["Oru"]
    assert titles(table.gm.open(marta)) == ["Chapel", "Cult", "Oru", "Vesna", "#1 The Blockade", "Poison"]


def test_a_former_name_counts_until_it_leads_the_reader_to_something_else(table):
    marta = write(table.gm, "Old Marta")
    write(table.gm, "Inn", "[[Old Marta]]")
    rename(table.gm, marta, "The Witch")
    write(table.gm, "Bog", "[[The Witch]]")
    rename(table.gm, marta, "Queen Marta")
    assert titles(table.player.open(marta)) == ["Bog", "Inn"]

    write(table.gm, "The Witch", is_secret=True)
    table.accept(table.other, "Old Marta")

    assert titles(table.player.open(marta)) == ["Bog"]
    assert titles(table.gm.open(marta)) == []


def test_mentions_come_in_pages(table):
    marta = write(table.gm, "Old Marta")
    for number in range(11):
        write(table.gm, f"Rumour {number}", "[[Old Marta]]")

    assert titles(table.player.open(marta).follow("Next")) == ["Rumour 0"]
