"""Remembered work and prepared queries give what doing it afresh would."""

import re

import pytest
from django.db import connection
from django.http import Http404
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from campaigns.site.demo import add_demo
from campaigns.speed.memory import LARGEST_CONTENT, recall
from campaigns.speed.prepared import Prepared
from campaigns.speed.remember import RememberNode
from tests.site.pages import Visitor
from tests.steps import spend, step, talent_advancement

ONE_TIME = re.compile('name="(csrfmiddlewaretoken|key)" value=".*?"')


def test_work_is_done_once_for_the_same_content_unless_that_is_large():
    small, large = ["once", 1], "x" * LARGEST_CONTENT

    assert recall(small, object) is recall(["once", 1], object)
    assert recall(small, object) is not recall(["once", True], object)
    assert recall(large, object) is not recall(large, object)


def test_work_that_reads_the_database_is_not_remembered(table):
    before = recall("people", User.objects.count)
    table.seat("newcomer")

    assert recall("people", User.objects.count) == before + 1


def test_a_remembered_part_sees_only_what_it_names():
    part = Template("{% remember name loud=name|upper %}{{ name }} {{ loud }} {{ secret }}{% endremember %}")

    assert part.render(Context({"name": "Oru", "secret": "hidden"})) == "Oru ORU "
    assert part.render(Context({"name": "Tam", "secret": "hidden"})) == "Tam TAM "


def test_each_response_has_its_own_token_and_key_and_no_text_can_ask_for_them():
    part = Template("{% remember text %}{{ text }} {{ csrf_token }} {{ form_key }}{% endremember %}")

    for token, key in (("a", 1), ("b", 2)):
        context = Context({"text": "<csrf_token>", "csrf_token": token, "form_key": key})
        assert part.render(context) == f"&lt;csrf_token&gt; {token} {key}"


def test_the_same_sheet_seen_twice_can_be_spent_from_twice(table):
    table.gm.award(table.player.character, step("award_points", points=2))
    first, second = (table.player.page("character").request_for("Spend 1")[1] for _ in range(2))

    assert first["key"] != second["key"]
    assert first["csrfmiddlewaretoken"] != second["csrfmiddlewaretoken"]


@pytest.mark.parametrize(
    ("rows", "column", "pages"),
    [
        (Character.objects.all(), "name", ("character", "campaign", "queue")),
        (Campaign.objects.all(), "name", ("character", "queue")),
        (Entry.objects.all(), "story", ("history", "campaign")),
        (User.objects.filter(username="pat"), "username", ("character", "history", "campaign", "queue")),
    ],
)
def test_a_change_that_this_process_was_never_told_of_shows_at_once(table, rows, column, pages):
    character = table.player.character
    table.gm.award(character, step("award_points", points=9))
    table.player.submit(spend())
    table.player.propose(*talent_advancement())
    urls = {
        "character": character.get_absolute_url(),
        "history": f"{character.get_absolute_url()}history/",
        "campaign": table.url("campaign"),
        "queue": "/queue/",
    }
    assert not any("Elsewhere" in table.gm.open(urls[page]) for page in pages)

    rows.update(**{column: "Elsewhere"})

    for page in pages:
        assert "Elsewhere" in table.gm.open(urls[page]).soup.find(id="content").text


@pytest.mark.parametrize("name", ["gm", "player1"])
def test_no_remembered_part_of_a_page_forgets_to_name_a_variable(db, monkeypatch, name):
    def with_every_variable(node, context):
        with context.push({name: value.resolve(context) for name, value in node.named.items()}):
            return node.nodelist.render(context)

    def drawn():
        pages = [person.open(url).response.content.decode() for url in urls]
        return [ONE_TIME.sub("", page) for page in pages]

    add_demo("password")
    person = Visitor()
    person.client.force_login(User.objects.get(username=name))
    urls = ["/queue/"]
    for character in Character.objects.filter(player__username="player1"):
        sheet = character.get_absolute_url()
        urls += [character.campaign.get_absolute_url(), sheet, f"{sheet}history/", f"{sheet}level-up/"]
    remembered = drawn()

    monkeypatch.setattr(RememberNode, "render", with_every_variable)

    assert drawn() == remembered


def seats(campaign_id, *, gms):
    found = Seat.objects.filter(campaign=campaign_id).select_related("user").order_by("pk")
    return found.filter(role="gm") if gms else found


def test_a_prepared_query_is_the_query_itself_for_any_id_and_flag(table):
    prepared = Prepared(seats)

    for campaign_id, gms in ((table.id, True), (table.id, False), (table.id + 1, False)):
        with CaptureQueriesContext(connection) as queries:
            got, wanted = (
                [(seat, seat.created_at, seat.user.username) for seat in query(campaign_id, gms=gms)]
                for query in (prepared, seats)
            )
        assert got == wanted
        assert [query["sql"] for query in queries] == [queries[1]["sql"]] * 2


def test_an_id_too_large_for_the_database_is_not_found(db):
    with pytest.raises(Http404):
        Prepared(seats).one_or_404(10**30, gms=False)
