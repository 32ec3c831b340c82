"""A campaign's description, what Markdown draws, and characters who share a name."""

from campaigns.campaign import seats
from campaigns.characters.models import Character
from campaigns.deletion.operations import delete_character
from campaigns.transfer.sharing import share
from tests.site.pages import Visitor, text_of
from tests.site.table import Table
from tests.steps import talent_advancement

PROSE = (
    "Salt and <i>debts</i>. Map: https://example.org/map?a=1.\n\n| Night | Host |\n|---|--:|\n| Fri | pat |"
)


def test_the_description_is_on_the_campaigns_page_and_in_its_invitation(table):
    table.gm.open(table.url("settings")).press("Save", description=PROSE)
    invitation = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)

    for page in (table.player.open(table.campaign), Visitor().open(invitation)):
        assert "Salt and <i>debts</i>." in text_of(page.soup.select_one(".prose"))


def test_a_recap_draws_tables_and_bare_links(table):
    prose = table.close_out(
        recap=PROSE + "\n\nSee www.example.org, not notes.md or javascript:x"
    ).soup.select_one(".prose")

    assert [link["href"] for link in prose.select("a")] == [
        "https://example.org/map?a=1",
        "http://www.example.org",
    ]
    assert [text_of(cell) for cell in prose.select("th, td")] == ["Night", "Host", "Fri", "pat"]
    assert (len(prose.select(".align-right")), prose.select("[style]")) == (2, [])


def test_any_kind_of_address_is_a_link_in_a_paragraph_of_its_own(table):
    recap = "WWW.example.org\n\nmailto:pat@example.org\n\n//example.org/map\n\npat@example.org"

    links = table.close_out(recap=recap).soup.select(".prose a")

    assert [text_of(link) for link in links] == recap.split()[:3]


def test_a_table_of_mostly_missing_cells_stays_text(table):
    prose = table.close_out(recap="|a" * 500 + "\n" + "|-" * 500 + "\nx" * 500).soup.select_one(".prose")

    assert (prose.select("td"), text_of(prose)[:4]) == ([], "|a|a")


def test_the_four_color_hack_says_which_edition_it_is(db):
    table = Table("four-color-hack")

    for url in ("/campaigns/new/", table.url("house_rules")):
        assert "The published edition has Hit Points, Fortune and Vigor" in table.gm.open(url)


def test_characters_who_share_a_name_are_shown_with_their_players(table):
    twin = table.accept(table.other, "vesna")
    table.player.propose(*talent_advancement())
    table.player.roll("Agility")
    journal = table.close_out(party__points="1")

    for url in (
        table.url("close_out"),
        table.url("award", "award_points"),
        table.url("campaign"),
        journal.url,
    ):
        assert all(name in table.gm.open(url) for name in ("Vesna (pat)", "vesna (olly)")), url
    for url in ("/queue/", table.url("rolls"), table.url("screen"), "/notices/"):
        assert "Vesna (pat)" in table.gm.open(url), url
    assert "olly" not in Visitor().open(share(character=twin, actor=table.other.user))

    table.other.page("character_details").press("Save", name="Oru")
    assert "(pat)" not in table.gm.open(table.campaign)


def test_a_hidden_namesake_is_not_given_away_to_the_party(table):
    twin = table.accept(table.other, "Vesna")
    table.other.page("character_details").press("Save", is_private="on")

    assert [str(each) for each in Character.objects.order_by("pk")] == ["Vesna", "Vesna (olly)"]
    table.other.page("character_details").press("Save", is_private=[])
    delete_character(character=twin, actor=table.gm.user)
    assert str(table.player.character) == "Vesna"
