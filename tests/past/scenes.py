"""What a group does to move a running campaign in."""

from pathlib import Path

from campaigns.campaign.models import Campaign
from tests.site.pages import text_of

INPUTS = Path(__file__).parent.parent / "inputs"
STAT_BLOCK = (INPUTS / "stat-block.txt").read_text()
LOG = (INPUTS / "xp-log.csv").read_text()


def played_before(table, count=12):
    Campaign.objects.filter(pk=table.id).update(game_session_count=count, earlier_game_session_count=count)
    return table


def paste(table, text, person=None):
    return (person or table.gm).open(table.url("paper_character")).press("Fill in the form", text=text)


def not_used(page):
    """Return the parts of a pasted stat block that went nowhere."""
    return [text_of(each) for each in page.soup.select(".marked-text .unused > span")]


def marks(page):
    """Return where each part of a pasted stat block went, by its text."""
    used = (each for each in page.soup.select(".marked-text .used") if each.small)
    return {text_of(each.span): text_of(each.small).removeprefix("→ ") for each in used}


def questions(page):
    """Return the options of each question about a pasted stat block, by the question."""
    return {
        text_of(each.label): [text_of(option) for option in each.select("option")[1:]]
        for each in page.soup.select("#questions .field")
    }


def answers(page, *options):
    """Return what choosing these options posts, one for each question in turn."""
    menus = page.soup.select("#questions select")
    return {
        menu["name"]: menu.find("option", string=option)["value"]
        for menu, option in zip(menus, options, strict=True)
    }


def answer(page, *options):
    return page.press("Use these answers", answers(page, *options))


def preview_log(table, text=LOG, **typed):
    return table.gm.open(table.url("import_log")).press("Preview", text=text, **typed)


def add_log(table, text):
    return preview_log(table, text).press("Add")


def choose(page, label, option):
    """Return what choosing an option in the menu with this label posts."""
    menu = page.soup.find(id=page.find("label", label)["for"])
    return {menu["name"]: menu.find("option", string=option)["value"]}


def add_recap(table, number, title="The Marsh", **typed):
    page = table.gm.open(table.url("add_earlier_game_session"))
    return page.press("Add it to the journal", number=number, title=title, **typed)
