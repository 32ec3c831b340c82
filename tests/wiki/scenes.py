"""What people do with pages, through the site's forms."""

from urllib.parse import urlencode

from tests.site.pages import Page, text_of


def write(person, title="Old Marta", **typed):
    """Write a new page, and return what the person then sees."""
    return person.open(person.table.url("new_page")).press("Save the page", title=title, **typed)


def edit(page, **typed):
    return page.follow("Edit").press("Save the page", **typed)


def follow_link(person, name):
    return person.open(f"{person.table.url('follow_link')}?{urlencode({'name': name})}")


def titles(listing):
    return [text_of(link) for link in listing.soup.select(".page-list a")]


def first_version(page):
    oldest = page.follow("Versions").soup.select(".page-list a")[-1]
    return Page(page.client, page.client.get(oldest["href"]))


def deleted_page(table):
    write(table.gm).follow("Edit").press("Delete the page")
    return table.gm.open(table.url("deleted_pages")).follow("Old Marta")
