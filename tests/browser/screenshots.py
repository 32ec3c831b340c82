"""`script/screenshots`: takes the manual's screenshots of the demo."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.person import Site
from tests.server import ROOT, Server

PHONE = {"width": 390, "height": 780}
GAP = 16


def picture(person):
    return Image.open(BytesIO(person.page.screenshot(animations="disabled")))


def save(name, *pictures):
    """Save the pictures side by side, on a transparent background."""
    row = Image.new("RGBA", (sum(each.width + GAP for each in pictures) - GAP, pictures[0].height))
    for index, each in enumerate(pictures):
        row.paste(each, (sum(earlier.width + GAP for earlier in pictures[:index]), 0))
    row.save(ROOT / "docs" / "images" / f"{name}.webp", quality=65, method=6)


def screenshot_after(person, *taps, scroll_to=None):
    person.open("/")
    for name in taps:
        person.main.get_by_role("link", name=name).first.click()
        person.settle()
    if scroll_to:
        person.page.locator(scroll_to).first.evaluate("part => part.scrollIntoView()")
    return picture(person)


def screenshot_of_roll(player, name, button):
    screenshot_after(player, name, scroll_to="#sheet")
    player.tap(button)
    return picture(player)


def screenshot_of_level_up(player, name, *buttons):
    screenshot_after(player, name, "Level up")
    player.tap(*buttons)
    taken = picture(player)
    player.tap("Review", "Start over")
    return taken


def take_screenshots(site):
    player, gm = site.sign_in("player1", PHONE), site.sign_in("gm", PHONE)
    in_the_dark = site.sign_in("player1", PHONE, color_scheme="dark")
    save(
        "levelbook",
        screenshot_after(player, "Samson"),
        screenshot_of_level_up(in_the_dark, "Vesna Kade", "Advance to", "Attributes", "+1 pip: Agility"),
        screenshot_after(gm, "Open the queue"),
    )
    save(
        "sheets",
        *(screenshot_after(player, name) for name in ("Vesna Kade", "Bee Girl", "Maren")),
    )
    at_a_laptop = site.sign_in("gm", {"width": 1280, "height": 800})
    save("campaign", screenshot_after(at_a_laptop, "The Cinder Run"))
    rolls = {"Vesna Kade": "Roll Ranged Weapons", "Samson": "Draw for Athletics", "Bee Girl": "Roll DEX"}
    save("play", *(screenshot_of_roll(player, name, button) for name, button in rolls.items()))
    save("screen", screenshot_after(at_a_laptop, "Tales of the Night Shift", "Screen"))


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "--demo") as server,
        sync_playwright() as driver,
    ):
        options = {"executable_path": chromium.find(driver), "args": ["--disable-background-networking"]}
        take_screenshots(Site(driver.chromium.launch(**options), server))
