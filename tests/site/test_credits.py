"""A game's credit and licence: on its pages, in the editor, and in all that is downloaded."""

import csv
import json
import re
import tomllib
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from campaigns.campaign import seats
from campaigns.library.loading import library_of
from campaigns.transfer.exporting import character_file
from campaigns.transfer.sharing import revoke, share
from rules.games.custom.files import write_game_file
from rules.games.custom.game import Game
from rules.games.custom.mistakes import GameRefused
from tests.game_editor.scenes import definition, edit, editor, error_at, offer_starter, review, save
from tests.library.scenes import plan_of
from tests.shared_sheets import crews
from tests.site.pages import Visitor, text_of
from tests.site.table import Person, Table

pytestmark = pytest.mark.django_db

CREDIT = "By Ann Other, under the Lamp Licence."
LICENCE = '\n## The Lamp Licence\n\n1. Keep **this** "notice", and C:\\lamps.\n2. Run no <script>.\n'
GAME = {
    "title": "Lamps",
    "credit": CREDIT,
    "licence": LICENCE,
    "groups": {"Charms": {"list": True, "others": "allow"}},
    "shared": {"Crew": {"points": {"Coin": {}}}, "Ship": {"credit": "By Bo.", "licence": "Sail freely."}},
}
UNOFFICIAL = "Levelbook is unofficial"


def playing(**changes):
    return Table("custom", house=Game.read(GAME | changes))


@pytest.fixture
def lamps():
    table = playing().stock_library(
        "Charms|Ember|Glows.", "Charms|Ash|Hides.", header="kind|name|description"
    )
    table.accept(table.player)
    return table


def assert_has_the_licence(page):
    assert text_of(page.soup.select_one(".prose strong")) == "this"
    assert "Run no <script>." in page
    assert CREDIT in page


def test_the_foot_of_a_page_has_the_credit_and_a_link_to_the_rest(lamps):
    sheet = lamps.player.page("character")
    page = sheet.follow("Credits and licence")

    assert text_of(sheet.soup.footer) == f"{CREDIT} Credits and licence"
    assert_has_the_licence(page)
    assert UNOFFICIAL in page
    assert [text_of(each) for each in page.soup.select("h2")] == ["Lamps", "Ship"]
    assert "By Bo. Sail freely." in page


@pytest.mark.parametrize(("length", "is_shown"), [(120, True), (121, False)])
def test_a_long_credit_is_only_linked_to(length, is_shown):
    table = playing(credit="x" * length)

    party = table.gm.open(table.url("campaign"))

    assert ("xx" in party.soup.footer.text) == is_shown
    assert "x" * length in party.follow("Credits and licence")


def test_a_built_in_game_has_the_page_too(table):
    page = table.player.page("character").follow("Credits and licence")

    assert "Ron D6, a descendant of OpenD6, belongs to its makers." in page
    assert UNOFFICIAL in page
    assert UNOFFICIAL in table.player.open("/")


def test_a_share_link_leads_to_the_licence_and_to_nothing_else_of_the_campaign(lamps):
    link = share(character=lamps.player.character, actor=lamps.player.user)

    page = Visitor().open(link).follow("Credits and licence")

    assert_has_the_licence(page)
    assert UNOFFICIAL in page
    for secret in ("Cinder", "Ship", "gail", "/campaigns/", "data-campaign"):
        assert secret not in page.response.content.decode()
    assert page.response["Referrer-Policy"] == "no-referrer"
    assert "Vesna" in page.follow("Back")
    revoke(character=lamps.player.character, actor=lamps.player.user)
    assert Visitor().open(page.url).status == 404


def test_an_invitation_leads_to_the_licence_while_it_is_open(lamps):
    invitation = seats.invite(campaign=lamps.campaign, gm=lamps.gm.user, duration=None)

    for person in (Visitor(), Person("newt")):
        page = person.open(f"/join/{invitation.token}/").follow("Credits and licence")
        assert_has_the_licence(page)
    lamps.campaign.invitations.update(revoked=True)
    assert Visitor().open(page.url).status == 404


def test_a_starters_page_has_its_licence_folded(monkeypatch):
    offer_starter(monkeypatch, "lamps", write_game_file(GAME))

    page = Person("gail").open("/campaigns/new/lamps/")

    assert_has_the_licence(page)
    assert "The Lamp Licence" in page.soup.select_one("details#licence:not([open])").text


def test_a_printed_sheet_says_where_the_licence_is_but_keeps_a_share_link_secret(lamps):
    link = share(character=lamps.player.character, actor=lamps.player.user)
    pages = [lamps.player.page("character"), lamps.gm.open(lamps.url("print_party")), Visitor().open(link)]

    own, party, shared = (text_of(page.soup.select_one(".paper .credits")) for page in pages)

    assert f"{CREDIT} The licence is at http://testserver{lamps.url('credits')}." in own
    assert party == own
    assert f"{CREDIT} The licence is linked from the foot of the shared page." in shared


def test_the_game_file_has_the_licence_line_by_line(lamps):
    text = lamps.gm.client.get(lamps.url("game_file")).content.decode()

    assert tomllib.loads(text)["licence"] == LICENCE
    assert "## The Lamp Licence" in text.splitlines()


def test_the_file_of_a_character_or_of_a_crew_has_the_licence(lamps):
    crews.start(lamps.player, "Crew", "Lampblacks")

    for sheet in (lamps.player.character, crews.named()):
        assert character_file(sheet)["house_rules"]["licence"] == LICENCE


def test_a_characters_file_has_a_licence_that_was_added_after_its_last_entry():
    table = playing(licence="")
    table.accept(table.player)

    table.gm.change_house_rules(licence=LICENCE)

    assert json.dumps(LICENCE) in json.dumps(character_file(table.player.character))


@pytest.mark.parametrize("query", [{}, {"for": "party"}])
def test_the_campaigns_zip_has_each_licence(lamps, query):
    archive = ZipFile(BytesIO(lamps.gm.client.get(lamps.url("export_campaign"), query).getvalue()))

    assert archive.read("licence.md").decode() == (
        f"# Lamps\n\n{CREDIT}\n\n{LICENCE.strip().replace('<', '&lt;')}\n\n# Ship\n\nBy Bo.\n\nSail freely.\n"
    )
    assert b"The Lamp Licence" in archive.read("library.csv")


def test_the_librarys_csv_has_the_licence_after_its_own_columns_and_still_imports(lamps):
    licensed = lamps.player.client.get(lamps.url("library_csv")).content
    lamps.gm.change_house_rules(licence="")
    plain = lamps.player.client.get(lamps.url("library_csv")).content

    rows, plain_rows = (list(csv.reader(StringIO(each.decode("utf-8-sig")))) for each in (licensed, plain))
    plan = plan_of(licensed, library_of(lamps.campaign))

    assert [row[:-1] for row in rows] == plain_rows
    assert [row[-1] for row in rows] == ["Licence", LICENCE.strip(), ""]
    assert (plan.unchanged, plan.faults, plan.rows_to_save) == (2, [], [])


@pytest.mark.parametrize("licence", [LICENCE, " ", "One\r\nTwo\rThree"])
def test_keeping_the_form_untouched_keeps_the_licence(licence):
    table = playing(licence=licence)
    form = editor(table).follow("Edit The game")
    # A browser sends every line break as two characters.
    sent = re.sub(r"\r\n?|\n", "\r\n", licence)

    assert "This is the game in play" in form.press("Keep in", licence=sent)
    assert definition(table)["licence"].splitlines() == licence.splitlines()


@pytest.mark.parametrize(
    ("old", "new", "story"),
    [
        ("", LICENCE, "Added a licence."),
        (LICENCE, LICENCE.replace("Keep", "Burn"), "The licence's text changed."),
        (LICENCE, "", "Removed the licence."),
    ],
)
def test_a_changed_licence_is_told_of_once_and_not_quoted(old, new, story):
    table = playing(licence=old)
    before = table.campaign.ruleset.house

    edit(table, "The game", licence=new)
    assert story in review(table)
    save(table)

    after = table.campaign.ruleset.house
    assert after.licence == new
    assert after.describe_change_from(before) == after.describe_change_from(before, for_gm=True) == [story]


def test_a_licence_that_is_too_long_is_refused_with_its_length(lamps):
    with pytest.raises(GameRefused, match="has 20,001 characters, and 20,000 is the most"):
        Game.read(GAME | {"licence": "x" * 20_001})
    assert "20001" in error_at(edit(lamps, "The game", licence="x" * 20_001), "licence")
