"""`script/screenshots`: takes the manual's screenshots of the demo."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.person import LAPTOP, Site
from tests.server import ROOT, Server

PHONE = {"width": 390, "height": 780}
TALL_LAPTOP = {"width": 1000, "height": 900}
GAP = 16
RON_D6, FIFTH_EDITION = "The Cinder Run", "A Bell in the Marsh"
TALENTS = (
    "Talent\tType\tCost\tPrerequisites\tBenefit\n"
    "Quick Draw\ttalent\t1\tAgility 3D\tYou draw and fire in one action.\n"
    "Iron Stomach\ttalent\t1-2\t\tShip's rations never trouble you.\n"
    "Old Wound\tdrawback\t2\t\tIt aches before a storm."
)


def picture(person):
    return Image.open(BytesIO(person.page.screenshot(animations="disabled")))


def save(name, *pictures):
    """Save the pictures side by side, on a transparent background."""
    row = Image.new("RGBA", (sum(each.width + GAP for each in pictures) - GAP, pictures[0].height))
    for index, each in enumerate(pictures):
        row.paste(each, (sum(earlier.width + GAP for earlier in pictures[:index]), 0))
    row.save(ROOT / "docs" / "images" / f"{name}.webp", quality=65, method=6)


def follow(person, *links):
    """Follow these links, beginning at the home page."""
    person.open("/")
    for name in links:
        person.main.get_by_role("link", name=name).first.click()
        person.settle()


def picture_after(person, *links):
    follow(person, *links)
    return picture(person)


def picture_from(person, heading):
    """Return a picture of the page, scrolled to this heading."""
    found = person.main.get_by_role("heading", name=heading).first
    found.evaluate("heading => scrollBy(0, heading.getBoundingClientRect().top - 80)")
    return picture(person)


def front_page(site):
    player = site.sign_in("player1", PHONE)
    in_the_dark = site.sign_in("player1", PHONE, color_scheme="dark")
    follow(in_the_dark, "Vesna Kade", "Level up")
    in_the_dark.tap("Advance to", "Attributes", "+1 pip: Agility")
    step = picture(in_the_dark)
    in_the_dark.tap("Review", "Start over")
    queue = picture_after(site.sign_in("gm", PHONE), "Open the queue")
    save("levelbook", picture_after(player, "Orla Flint"), step, queue)


def sheets(site):
    player = site.sign_in("player1", PHONE)
    save("sheets", *(picture_after(player, name) for name in ("Vesna Kade", "Bee Girl", "Maren")))


def running_a_campaign(site):
    gm = site.sign_in("gm", LAPTOP)
    save("campaign", picture_after(gm, RON_D6))
    save("queue", picture_after(gm, "Open the queue"))
    save("screen", picture_after(gm, "Tales of the Night Shift", "Screen"))
    save("editor", picture_after(gm, "Fog over Gallowgate", "Settings", "Edit the game"))


def close_out(site):
    gm = site.sign_in("gm", PHONE)
    follow(gm, RON_D6, "Close out a game session")
    gm.fill("Title", "The Customs House")
    gm.fill("Recap", "You got the Magpie back, and most of her cargo.")
    gm.fill("Advancements", "1")
    gm.fill("Character Points", "3")
    form = picture_from(gm, "Close out"), picture_from(gm, "Awards for")
    gm.tap("Preview")
    save("close-out", *form, picture_from(gm, "Not recorded yet"))


def planning(site):
    gm, player = site.sign_in("gm", PHONE), site.sign_in("player1", PHONE)
    follow(gm, RON_D6, "Plan the next game session")
    form = picture_from(gm, "Plan a game session")
    save("planning", form, picture_after(player), picture_after(gm, FIFTH_EDITION, "Schedule"))


def shared_things(site):
    gm, player = site.sign_in("gm", PHONE), site.sign_in("player1", PHONE)
    follow(player, FIFTH_EDITION, "Open the stash")
    stash = picture_from(player, "Stash")
    player.tap("Potion of Healing")
    save("stash", stash, picture_from(player, "Stash"))
    pages = (picture_after(person, FIFTH_EDITION, "Pages", "The Sexton") for person in (player, gm))
    save("page", picture_after(gm, FIFTH_EDITION, "Pages"), *pages)


def library(site):
    gm = site.sign_in("gm", TALL_LAPTOP)
    save("library", picture_after(gm, RON_D6, "Library"))
    gm.tap("Paste or upload")
    gm.fill("Paste rows from a spreadsheet", TALENTS)
    gm.tap("Preview")
    save("importing", picture_from(gm, "Bring rows into the library"))


def rolls(site):
    player, pictures = site.sign_in("player1", PHONE), []
    buttons = {
        "Orla Flint": "Roll Religion",
        "Vesna Kade": "Roll Ranged Weapons",
        "Samson": "Draw for Athletics",
    }
    for name, button in buttons.items():
        follow(player, name)
        player.control(button).evaluate("button => button.scrollIntoView({block: 'center'})")
        player.tap(button)
        pictures.append(picture(player))
    save("play", *pictures)


def level_up(site):
    player = site.sign_in("player1", PHONE)
    sheet = picture_after(player, "Vesna Kade")
    player.tap("Level up", "Advance to", "Attributes", "+1 pip: Agility")
    step = picture(player)
    player.tap("+1 pip: Perception", "+1 pip: Perception", "Review")
    save("level-up", sheet, step, picture(player))


def creation(site):
    player = site.sign_in("player1", PHONE)
    follow(player, FIFTH_EDITION, "Make a new character")
    player.fill("Character's name", "Wren Halloway")
    player.tap("Begin")
    player.main.get_by_role("radio", name="Bard", exact=True).check()
    player.settle()
    choosing_a_class = picture(player)
    player.tap("Abilities", "CHA", "DEX", "CON")
    player.sees("Left to give: 12, 10, 8")
    abilities = picture_from(player, "Abilities")
    player.tap("Review")
    save("creation", choosing_a_class, abilities, picture(player))


# Those that change the demo come last, so that the others don't show their changes.
SCENES = (
    front_page,
    sheets,
    running_a_campaign,
    close_out,
    planning,
    shared_things,
    library,
    level_up,
    rolls,
    creation,
)

if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "--demo") as server,
        sync_playwright() as driver,
    ):
        options = {"executable_path": chromium.find(driver), "args": ["--disable-background-networking"]}
        browser = driver.chromium.launch(**options)
        for scene in SCENES:
            site = Site(browser, server)
            scene(site)
            site.close()
