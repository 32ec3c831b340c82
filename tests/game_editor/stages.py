"""What a player does on the pages of a game's own stages."""

from pathlib import Path

from campaigns.approvals.drafts import draft_of
from tests.site.making import begin
from tests.site.pages import Page, text_of
from tests.site.table import Table

GAMES = Path(__file__).parent.parent / "rules" / "games"


def game_text(name):
    return (GAMES / f"{name}.toml").read_text()


def start(game):
    """Return a table of one of the tests' games, or of some TOML, and the first page of a new character."""
    table = Table.playing(game if "\n" in game else game_text(game))
    return table, table.player.open(begin(table.player))


def go(page, title):
    """Press a stage in the row at the top."""
    button = page.find(".stage-row button", title)
    data = Page.form_data(page.soup.find(id="creation")) | {button["name"]: button["value"]}
    return Page(page.client, page.client.post(page.url, data, follow=True))


def reload(page):
    return Page(page.client, page.client.get(page.url, follow=True))


def box(page, name):
    return next(each for each in page.soup.select(".pick-box") if text_of(each.b) == name).input


def tick(page, *names, press="Save ticks"):
    return reload(page).tick(*names).press(press)


def numbers(page, **by_stat):
    """Return the form's fields that give these stats these numbers. In a name, _ stands for a space."""
    labels = {text_of(label): label["for"] for label in page.soup.select(".stat-rows label")}
    return {labels[name.replace("_", " ")]: str(number) for name, number in by_stat.items()}


def enter(page, press="Next", /, **by_stat):
    return page.press(press, numbers(page, **by_stat))


def shown(page):
    """Return what each stat's box or menu holds."""
    return {text_of(label): page.value(label["for"]) for label in page.soup.select(".stat-rows label")}


def bar(page):
    return text_of(page.soup.find(id="stage-left"))


def titles(page):
    return [text_of(each) for each in page.soup.select(".stage-name")]


def draft_names(table):
    steps = draft_of(table.player.character, table.player.user).steps
    return [getattr(step, "name", None) or step.stage for step in steps]
