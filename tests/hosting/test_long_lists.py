"""Pages stay small as a campaign grows, on a real server."""

from functools import partial
from urllib.parse import urljoin

import pytest

from campaigns.approvals.models import Comment, Proposal
from campaigns.characters.models import Entry
from harness.sample_campaign import build_sample_campaign
from harness.visits import headers_of
from tests.remote import Remote
from tests.server import serve_tests_database
from tests.site.pages import text_of

pytestmark = pytest.mark.slow


@pytest.fixture
def open_as(transactional_db, tmp_path):
    with serve_tests_database(tmp_path) as server:
        yield lambda user, path: Remote(server).open(path, None, {"Cookie": headers_of(user)["Cookie"]})


def pages_from(open_page, path, label):
    """Yield the page, and each that the link with this label leads on to."""
    while path:
        page = open_page(path)
        yield page
        links = [link["href"] for link in page.soup.select(".pager a") if text_of(link) == label]
        path = links and urljoin(page.url, links[0])


def test_a_sheets_form_has_each_list_of_suggestions_once(open_as, table):
    def form_for(skills, page):
        sheet = {"skills": {f"Skill {number}": {"attribute": "Agility"} for number in range(skills)}}
        return open_as(table.gm.user, table.accept(table.gm, **sheet).get_absolute_url() + page)

    for page in ("correct/", "goal/edit/"):
        small, large = form_for(30, page), form_for(480, page)

        assert len(large.body) < len(small.body) * 480 / 30
        [datalist] = large.soup.select("datalist")
        assert {field["list"] for field in large.soup.select("[list]")} == {datalist["id"]}
        assert datalist.select("[value='Skill 479']")


def test_the_queue_has_pages_and_the_end_of_each_thread(open_as):
    sample = build_sample_campaign("ron-d6", characters=15, entries=0)
    waiting = list(Proposal.objects.filter(status="waiting"))
    Comment.objects.bulk_create(Comment(proposal=waiting[0], text=f"Remark {n}.") for n in range(9))

    pages = list(pages_from(partial(open_as, sample.gm), "/queue/", "Next"))

    shown = [[card["id"] for card in page.soup.select(".proposal")] for page in pages]
    assert list(map(len, shown)) == [10, 10, 10, 10, 5]
    assert [card for cards in shown for card in cards] == [f"proposal-{each.pk}" for each in waiting]
    assert "Queue 45" in pages[2]
    assert [f"Remark {n}." in pages[0] for n in (5, 6, 7, 8)] == [False, True, True, True]
    assert "Remark 0." in open_as(sample.gm, pages[0].soup.select_one("a[href*='#thread']")["href"])


def test_the_journal_shows_the_first_changes_and_a_game_sessions_pages_have_them_all(open_as):
    sample = build_sample_campaign("ron-d6", characters=15, entries=4)
    open_page = partial(open_as, sample.gm)

    journal = open_page(f"/campaigns/{sample.campaign.pk}/journal/")
    pages = pages_from(open_page, journal.soup.select_one("a[href$='#changes']")["href"], "Later")

    assert len(journal.soup.select(".feed li")) == 10
    assert "See all 46" in journal
    assert [len(page.soup.select(".feed li")) for page in pages] == [40, 6]


def test_the_timeline_has_pages_and_opens_where_the_sheet_is(open_as):
    sample = build_sample_campaign("ron-d6", characters=1, entries=120)
    open_page, character = partial(open_as, sample.gm), sample.party[0]
    latest = Entry.objects.exclude(milestone="").latest("number").number

    pages = list(pages_from(open_page, f"{character.get_absolute_url()}history/0/", "Later"))
    stops = [[link["href"] for link in page.soup.select(".timeline-links a")] for page in pages]

    assert max(map(len, stops)) == 25
    assert len({stop for page in stops for stop in page}) == sum(map(len, stops)) > 100
    assert stops[-1][-1] == character.get_absolute_url()
    for path in (stops[2][0], f"{character.get_absolute_url()}history/{latest}/"):
        assert open_page(path).soup.select_one(".timeline-links [aria-current]")["href"] == path
