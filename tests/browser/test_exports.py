"""Printing through Chromium's PDF output, copying, and sharing."""

import subprocess
import sys
from contextlib import closing
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from pypdf import PdfReader

from tests.browser.person import LAPTOP, Site
from tests.server import ROOT, Server, environment, with_demo


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Serve the demo, with veterans of five sizes in the campaign of each built-in game."""
    folder = with_demo(tmp_path_factory.mktemp("exports"))
    command = [sys.executable, "-m", "tests.browser.add_large_characters"]
    subprocess.run(command, cwd=ROOT, env=environment(folder / "data"), check=True)
    with Server(folder, "--demo") as server, closing(Site(browser, server)) as site:
        yield site


@pytest.fixture(scope="module")
def gm(site):
    return site.sign_in("gm", LAPTOP, color_scheme="dark")


def pdf_pages(person, paper):
    return PdfReader(BytesIO(person.page.pdf(format=paper, print_background=False))).pages


def printed(person):
    return [" ".join(page.extract_text().split()) for page in pdf_pages(person, "Letter")]


@pytest.mark.parametrize("campaign", range(1, 5))
@pytest.mark.slow
def test_every_character_of_every_game_prints_on_one_page(gm, campaign):
    gm.open(f"/campaigns/{campaign}/")
    gm.tap("Print the party")
    names = gm.page.locator(".paper .name").all_text_contents()

    pages = printed(gm)
    assert len(pages) == len(pdf_pages(gm, "A4")) == len(names) >= 9
    for name, page in zip(names, pages, strict=True):
        assert name in page
        assert "As of entry" in page
        assert "secret" not in page

    gm.tap("Party", "Veteran 5")
    gm.sees("A secret.")
    [alone] = printed(gm)
    assert set(alone.split()) >= set(pages[names.index("Veteran 5")].split())
    # The player's notes, and not the GM's, which say the same.
    assert alone.count("A secret.") == 1


@pytest.mark.slow
def test_a_sheet_prints_in_black_on_white_from_dark_mode(gm):
    gm.open("/characters/1/")
    gm.page.emulate_media(media="print")
    colours = gm.page.evaluate(
        "['color', 'backgroundColor'].map(key => getComputedStyle(document.body)[key])"
    )
    gm.page.emulate_media(media="null")

    assert colours == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]


@pytest.mark.slow
def test_a_printed_portrait_keeps_its_shape(gm):
    gm.open("/campaigns/1/")
    gm.tap("Print the party")
    gm.page.emulate_media(media="print")
    shapes = gm.page.locator(".paper > header img").evaluate_all(
        "all => all.map(each => [each.width / each.height, each.naturalWidth / each.naturalHeight])"
    )
    gm.page.emulate_media(media="null")

    assert len({own for _, own in shapes}) > 1
    assert [shown for shown, _ in shapes] == pytest.approx([own for _, own in shapes], rel=0.05)


@pytest.mark.slow
def test_a_player_copies_prints_and_shares_a_sheet(site):
    player = site.sign_in("player1", permissions=["clipboard-read", "clipboard-write"], at="/campaigns/1/")
    player.tap("Vesna Kade", "Share", "Copy as Markdown")
    assert player.page.evaluate("navigator.clipboard.readText()").startswith("**Vesna Kade**")
    (page,) = printed(player)
    assert "Ranged Weapons" in page
    assert "Markdown" not in page

    player.tap("Make a link")
    player.check()
    friend = site.visitor(color_scheme="dark")
    friend.open(urlsplit(player.page.get_by_label("Read-only link").input_value()).path)
    friend.sees("Vesna Kade", "Ranged Weapons")
    friend.check()
    assert len(printed(friend)) == 1

    player.tap("Revoke")
    assert friend.page.request.get(friend.page.url).status == 404

    player.page.evaluate("addEventListener('beforeprint', () => document.title = 'Printing')")
    player.tap("Print the sheet")
    player.page.wait_for_function("() => document.title === 'Printing'")
