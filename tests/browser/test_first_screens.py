"""What is in view before anyone scrolls, and how it reads."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.demo.building import STORIES
from campaigns.play.models import Roll
from tests.browser.person import LAPTOP
from tests.shared_sheets.crews import GAME as CREWS
from tests.shared_sheets.crews import start
from tests.site.table import Table

TALL_PHONE = {"width": 390, "height": 844}
DEMO_CAMPAIGNS = range(1, len(STORIES) + 1)


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def sheets_in(person, campaign):
    person.open(f"/campaigns/{campaign}/")
    return person.page.locator("[id^=character-] h3 a").evaluate_all("links => links.map(link => link.href)")


@pytest.mark.slow
def test_a_phones_first_screen_has_what_waits_the_marks_and_a_stat_to_roll(demo_site):
    gm, checked = demo_site.sign_in("gm", TALL_PHONE), 0
    for url in (url for campaign in DEMO_CAMPAIGNS for url in sheets_in(gm, campaign)):
        gm.open(url)
        page = gm.page
        stat = page.locator(".rollable:not(.stats *)").first
        if not stat.count():
            continue
        fold = page.locator(".dice-tray").bounding_box()["y"]
        marks = page.locator(".fe-marked, #sheet .mark:visible").first
        assert max(bottom_of(marks), bottom_of(stat), bottom_of(page.locator(".sheet-prompts"))) <= fold, url
        checked += 1
    assert checked >= 23


@pytest.mark.slow
def test_a_laptop_shows_the_next_action_the_party_and_the_feed_together(demo_site):
    gm = demo_site.sign_in("gm", LAPTOP)
    for campaign in DEMO_CAMPAIGNS:
        gm.open(f"/campaigns/{campaign}/")
        expect(gm.main.locator(".primary:visible")).to_have_text("Close out a game session")
        for part in ("#next-action", "#to-answer", "[id^=character-]", "#lately li"):
            expect(gm.page.locator(part).first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("age", "shown"),
    [
        (timedelta(minutes=-5), "just now"),
        (timedelta(hours=3, minutes=5), "3 hours ago"),
        (timedelta(days=15), "2 weeks ago"),
        (timedelta(days=400), str((timezone.now() - timedelta(days=400)).year)),
    ],
)
@pytest.mark.slow
def test_a_recent_time_is_told_as_how_long_ago_it_was(table_site, age, shown):
    table = Table.ron_d6()
    table.player.roll("Agility")
    Roll.objects.update(created_at=timezone.now() - age)

    player = table_site.open_as(table.player, table.url("rolls"))

    expect(player.page.locator("#all-rolls").get_by_role("link", name=shown)).to_be_visible()


def test_the_headings_font_loads(table_site):
    player = table_site.open_as(Table.ron_d6().player, "/")

    loaded = player.page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))")

    assert loaded == ["loaded"]


@pytest.mark.slow
def test_the_tallest_column_of_a_section_keeps_clear_of_the_next(table_site):
    table = Table("fate-core")
    aspects = {"Judge": "High concept", "In Debt": "Trouble"} | dict.fromkeys(
        ["Loyal", "Proud", "Shy"], "Aspects"
    )
    added = {name: {"group": group} for name, group in aspects.items()}
    character = table.accept(table.player, stats=dict.fromkeys(aspects, 1), added=added)
    blocks = table_site.open_as(table.player, character.get_absolute_url(), LAPTOP).page.locator(".block")

    assert (
        blocks.filter(has_text="Athletics").bounding_box()["y"]
        > bottom_of(blocks.filter(has_text="Loyal")) + 4
    )


@pytest.mark.slow
def test_a_shared_sheets_awards_have_a_line_each_on_a_phone(table_site):
    table = Table.playing(CREWS.replace("awards.Score", 'awards."Pulled off a score"'))
    start(table.player, "Crew", "Lampblacks")

    label = table_site.open_as(table.gm, table.url("close_out")).page.locator("label", has_text="Pulled off")

    assert label.bounding_box()["height"] < 30
