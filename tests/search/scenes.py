"""Writing things down, and looking for them."""

from urllib.parse import urlencode

from campaigns.characters.models import Character
from campaigns.wiki.operations import add_page
from tests.site.pages import text_of


def write(person, title, text="", **more):
    return add_page(campaign=person.table.campaign, author=person.user, title=title, text=text, **more)


def describe(character, **texts):
    Character.objects.filter(pk=character.pk).update(**texts)


def search(person, query):
    return person.open(f"{person.table.url('search')}?{urlencode({'q': query})}")


def titles(page):
    return [text_of(link) for link in page.soup.select(".results a")]


def found(person, query):
    return titles(search(person, query))


def excerpts(page):
    """Return each result's excerpt, with stars round what is marked."""
    return [
        "".join(f"*{part.text}*" if part.name == "mark" else part.text for part in excerpt)
        for excerpt in page.soup.select(".results p:not(.byline)")
    ]
