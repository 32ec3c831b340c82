"""What the library's tests do again and again."""

from campaigns.library.files import plan_import
from campaigns.library.loading import library_of
from campaigns.transfer.library_import import LibraryImporter
from campaigns.transfer.tables.sheets import read_sheets
from tests.site.pages import text_of
from tests.site.test_level_up import begin_advancement, three_pips
from tests.steps import advance, pips


def rows_of(table):
    return library_of(table.campaign).rows(with_secrets=True)


def plan_of(contents, library):
    """Return what importing a file would do to a library, with every suggestion taken."""
    importer = LibraryImporter(read_sheets(contents), library.catalog, {})
    assert (importer.refusal, importer.unanswered, importer.faults) == ("", [], [])
    return plan_import(importer.rows, library)


def row_named(table, name):
    return next(row for row in rows_of(table) if row.name == name)


def with_pips(*steps):
    return [advance(), *pips(), *steps]


def talent_form(table):
    return three_pips(begin_advancement(table), "Stamina")


def picker_rows(page):
    """Return the text of each row of the open picker, by its name."""
    return {text_of(row.b): text_of(row) for row in page.soup.select(".picker li")}


def choosable(page):
    return [text_of(row.b) for row in page.soup.select(".picker li") if row.button]


def readable(page):
    """Return what a tap on each of the sheet's things shows, by its name."""
    items = page.soup.select(".sheet .item")
    return {
        text_of(each.summary): " ".join(map(text_of, each.select(":scope > :not(summary)"))) for each in items
    }


def line_field(page, label):
    return page.soup.find(id=page.find("label", label)["for"])["name"]
