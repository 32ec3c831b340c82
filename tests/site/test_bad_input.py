"""Nonsense in any form, query string or path gets a response, and never causes a crash."""

import json
import re
from itertools import product
from urllib.parse import quote, urlencode, urljoin
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.db import transaction

from campaigns.api.tokens import create_token
from campaigns.campaign import seats
from campaigns.campaign.models import Campaign
from campaigns.demo.building import add_demo
from campaigns.notices.models import Webhook
from campaigns.players.links import owner_path, reset_path
from campaigns.players.models import User
from tests.api.script import Script
from tests.party.heist import play_heist, set_table
from tests.shared_sheets import crews
from tests.site.pages import Page, Visitor, button_request, form_of
from tests.site.table import PASSWORD, Person
from tests.site.test_access import ENDPOINTS, URLS, fill_table
from tests.site.test_every_page import kind_of
from tests.steps import talent_advancement, two_powers

NUL, HUGE, ODD_DIGITS, LONG = "a\0b", "9" * 30, "\u00b2\u0663", "9" * 5000
NONSENSE = [NUL, HUGE, ODD_DIGITS]
SURROGATE = "\ud800"
NOT_UTF_8 = [b"\xff\xfe", SURROGATE.encode(errors="surrogatepass")]
URLENCODED = "application/x-www-form-urlencoded"
# Valid values, so that the field with nonsense is the only thing wrong with its form.
VALID_VALUES = {
    "login": "pat",
    "username": "newcomer",
    "email": "pat@example.org",
    "name": "Oru",
    "reason": "Because.",
    "oldpassword": PASSWORD,
    "password": PASSWORD,
    "password1": PASSWORD,
    "password2": PASSWORD,
}


def pages_from(person, start, within):
    """Yield one page of each kind that links lead to."""
    seen, waiting = set(), [start]
    while waiting:
        url = waiting.pop(0).partition("#")[0]
        if url.startswith(within) and kind_of(url) not in seen:
            seen.add(kind_of(url))
            page = person.open(url)
            yield page
            waiting += [link["href"] for link in page.soup.select("main a[href]")]


def with_fetched_forms(page):
    """Yield the page, and then the page with one of each kind of form that it fetches on request."""
    yield page
    for link in {each["id"].split("-")[0]: each for each in page.soup.select("a[data-fetches]")}.values():
        yield Page(page.client, page.client.get(urljoin(page.url, link["href"].partition("#")[0])))


def post_requests(page):
    """Yield the URL, the form data, and the hidden and button names for each kind of button that posts."""
    pressed = set()
    selector = "form button, form [type=submit], button[form]"
    for button in (button for each in with_fetched_forms(page) for button in each.soup.select(selector)):
        form = form_of(button)
        url, data = button_request(button, page.url, {})
        if form.get("method") != "get" and "logout" not in url and (url, button.get("name")) not in pressed:
            pressed.add((url, button.get("name")))
            yield url, data, {each.get("name") for each in (button, *form.select("[type=hidden]"))}


def send(person, method, url, data=None):
    """Send a request, roll back its changes, and return its status."""
    with transaction.atomic():
        cookies = person.client.cookies.output(header="", attrs=[], sep=";")
        status = getattr(person.client, method)(url, data).status_code
        person.client.cookies.clear()
        person.client.cookies.load(cookies)
        transaction.set_rollback(True)
    return status


def send_nonsense_in_each_field(person, page, allowed=(200, 302), **more):
    """Send nonsense in one field at a time. Return the fields' names."""
    tried = set()
    for url, data, _ in post_requests(page):
        data |= {name: value for name, value in VALID_VALUES.items() if name in data} | more
        for name in [name for name in data if name != "csrfmiddlewaretoken" and (url, name) not in tried]:
            tried.add((url, name))
            for value in [*NONSENSE, LONG]:
                assert send(person, "post", url, data | {name: value}) in allowed, (url, name, value)
    return {name for _, name in tried}


def send_nonsense_in_each_form(gm, campaign):
    """Send nonsense in all the fields of each of a campaign's forms at once. Return how many were sent."""
    sent = 0
    within = ("/campaigns/", "/characters/", "/proposals/")
    for page in list(pages_from(gm, campaign.get_absolute_url(), within)):
        for url, data, hidden in post_requests(page):
            for value in NONSENSE:
                tried = data | {name: value for name in data if value == HUGE or name not in hidden}
                assert send(gm, "post", url, tried) in (200, 302), (url, tried)
                sent += 1
    return sent


@pytest.mark.slow
@pytest.mark.parametrize(
    "games",
    # Every game's forms write to the same columns, so one is enough on PostgreSQL.
    [pytest.param(["ron-d6"], marks=pytest.mark.postgres), ["c22", "four-color-hack", "fallen-empire"]],
    ids=" ".join,
)
def test_nonsense_in_any_form_of_any_game(db, subtests, games):
    add_demo("unused")
    gm = Visitor()
    gm.client.force_login(User.objects.get(username="gm"))

    for game in games:
        with subtests.test(game):
            assert send_nonsense_in_each_form(gm, Campaign.objects.get(game=game)) > 50


@pytest.mark.parametrize(
    ("url", "field"),
    [
        (lambda table: "/accounts/login/?next=/queue/", "next"),
        (lambda table: "/accounts/signup/", "username"),
        (lambda table: "/accounts/password/reset/", "email"),
        (lambda table: reset_path(table.player.user), "password2"),
        (lambda table: owner_path(), "username"),
        (lambda table: seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None), "username"),
    ],
    ids=["sign in", "sign up", "reset", "reset link", "owner", "join"],
)
@pytest.mark.postgres
def test_nonsense_from_a_visitor(table, settings, url, field):
    settings.OPEN_SIGNUP = settings.HAS_MAIL_SERVER = True
    visitor = Visitor()

    assert field in send_nonsense_in_each_field(visitor, visitor.open(url(table)))


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("/accounts/", "name"),
        ("/accounts/email/", "email"),
        ("/accounts/password/change/", "oldpassword"),
        ("/accounts/reauthenticate/", "password"),
        ("/accounts/tokens/", "name"),
        ("/campaigns/new/", "time_zone"),
        ("/campaigns/{campaign}/people/", "days"),
        ("/campaigns/{campaign}/discord/", "url"),
        ("/campaigns/{campaign}/characters/import/", "text"),
        ("/characters/{character}/details/", "gm_notes"),
        pytest.param("/queue/", "revision", marks=pytest.mark.slow),
        pytest.param("/proposals/{proposal}/", "reason", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
@pytest.mark.postgres
def test_nonsense_from_a_gm(table, url, field):
    proposal = table.player.propose(*talent_advancement())
    page = table.gm.open(
        url.format(campaign=table.id, character=table.player.character.pk, proposal=proposal.pk)
    )

    assert field in send_nonsense_in_each_field(table.gm, page)
    assert not Webhook.objects.exists()


@pytest.mark.slow
@pytest.mark.postgres
def test_nonsense_in_rolls_tracks_and_what_the_party_owns(db):
    table = play_heist()
    pages = [table.gm.open(table.player.character).press("Roll Gamble").press("Rest")]
    pages += [table.gm.open(table.url(name)) for name in ("campaign", "stash", "clocks")]
    # What no form's own fields and buttons send.
    dice, players = (
        f"/characters/{table.player.character.pk}/dice/",
        f"/characters/{crews.named().pk}/player/",
    )
    others = [(dice, "award"), (dice, "written"), (dice, "ask"), (players, "players")]

    names = {name for page in pages for name in send_nonsense_in_each_field(table.gm, page)}

    for (url, name), value in product(others, [*NONSENSE, LONG]):
        assert send(table.gm, "post", url, {name: value}) in (200, 302), (name, value)
    assert {"take", "box", "copy", "reset", "undo", "hand_over", "formula1", "audience"} <= names


@pytest.mark.slow
def test_nonsense_in_the_editors_forms_for_play(db):
    table = set_table()
    parts = ("rolls/?name=Gamble", "resets/?name=Rest", "sections/?name=On+the+job", "card/", "shared/")

    for part in (*parts, "tracks/?name=Heat&sheet=Crew"):
        page = table.gm.open(f"{table.url('game_editor')}parts/{part}")
        url, data, hidden = next(post_requests(page))
        for value in NONSENSE:
            tried = data | dict.fromkeys(data.keys() - hidden, value)
            assert send(table.gm, "post", url, tried) in (200, 302), (part, value)
    for name, value in product(("game_editor", "library"), (HUGE, ODD_DIGITS, LONG)):
        assert send(table.gm, "get", table.url(name), {"sheet": value}) == 404


@pytest.fixture
def owner(table):
    table.player.propose(*talent_advancement())
    EmailAddress.objects.create(user=table.player.user, email="pat@example.org")
    Group.objects.create(name="Helpers")
    return Person("owner", is_staff=True, is_superuser=True)


@pytest.mark.slow
@pytest.mark.postgres
def test_nonsense_in_the_admin(owner):
    names = set()
    unlisted = "/admin/account/emailaddress/"
    found = [*pages_from(owner, "/admin/", "/admin/"), *pages_from(owner, unlisted, unlisted)]
    pages = [page for page in found if "?" not in page.url]
    more = ["/admin/password_change/", f"/admin/players/user/{owner.user.pk}/password/"]
    for page in [*pages, *map(owner.open, more)]:
        names |= send_nonsense_in_each_field(owner, page, allowed=(200, 302, 400, 403))
        for action in page.soup.select("select[name=action] option[value]:not([value=''])"):
            chosen = page.soup.select_one("[name=_selected_action]")["value"]
            names |= send_nonsense_in_each_field(
                owner, page, (200, 302, 400), action=action["value"], _selected_action=chosen
            )
        filters = re.findall(r'href="\?(\w+)=', str(page.soup))
        for value in NONSENSE:
            for name in {"q", "p", "o", *filters} if page.soup.select("#changelist") else ():
                assert send(owner, "get", page.url, {name: value}) in (200, 302, 400), (page.url, name)
            url = re.sub(r"/\d+/", f"/{quote(value)}/", page.url)
            assert send(owner, "get", url) in (200, 302, 403, 404), url

    assert {"username", "email", "groups", "reason", "_selected_action", "new_password1"} <= names


@pytest.mark.slow
@pytest.mark.postgres
def test_nonsense_in_any_path(lantern):
    fill_table(lantern)
    lantern.gm.client.defaults["HTTP_AUTHORIZATION"] = "Bearer " + create_token(
        user=lantern.gm.user, name="Bot", can_write=True
    )
    ids = {"<id:campaign_id>": lantern.id, "<id:character_id>": lantern.player.character.pk}
    part = re.compile(r"\(\?P<.*?\)|<.*?>")
    # Routes that differ only after their last variable part parse it the same way, so one is enough.
    alike = {route.rpartition(">")[0]: route for route in reversed([*URLS, *ENDPOINTS])}

    for route in filter(part.search, alike.values()):
        route = "/" + route.replace("^", "").replace("$", "")
        for tried in part.findall(route):
            for value in [*NONSENSE, LONG, *NOT_UTF_8]:
                url = route.replace(tried, quote(value))
                url = part.sub(lambda match: str(ids.get(match[0], 1)), url)
                # A stage can go while its page is open, so any key leads to where the character has got to.
                expected = (302, 404) if "/stages/" in route else (200, 404, 405)
                assert send(lantern.gm, "get", url) in expected, url


@pytest.mark.postgres
def test_nonsense_in_any_query_string(lantern):
    fill_table(lantern)
    character = f"/characters/{lantern.player.character.pk}"
    lantern.gm.client.defaults["HTTP_AUTHORIZATION"] = "Bearer " + create_token(
        user=lantern.gm.user, name="Bot", can_write=True
    )
    asked = [
        (lantern.url("journal"), "page"),
        *((lantern.url("stash"), name) for name in ("page", "q")),
        (f"/api/campaigns/{lantern.id}/stash/log", "before"),
        (f"/campaigns/{lantern.id}/award/give_oil/", "for"),
        *((f"{character}/history/", name) for name in ("balance", "from", "page", "kind")),
        (f"{character}/history/1/undo/", "also"),
        (f"/api{character}/history", "before"),
        ("/events/", "seen"),
        ("/accounts/login/", "next"),
    ]

    for url, name in asked:
        for value in (HUGE, ODD_DIGITS, LONG):
            assert send(lantern.gm, "get", url, {name: value}) in (200, 302, 422), (url, name)
        for value in NOT_UTF_8:
            assert send(lantern.gm, "get", f"{url}?{name}={quote(value)}") in (200, 302, 422), (url, name)
        assert send(lantern.gm, "get", url, {name: NUL}) == (422 if "/api/" in url else 400)


def multipart(text, name=b'name="name"'):
    return b"--B\r\nContent-Disposition: form-data; %b\r\n\r\n%b\r\n--B--\r\n" % (name, text)


def name_a_token(person, body, content_type):
    return Page(person.client, person.client.generic("POST", "/accounts/tokens/", body, content_type))


@pytest.mark.parametrize("text", NOT_UTF_8)
@pytest.mark.postgres
def test_bytes_that_are_not_utf_8_become_replacement_characters(table, text):
    name_a_token(table.gm, urlencode({"name": b"a" + text}), URLENCODED)
    name_a_token(table.gm, multipart(b"b" + text), "multipart/form-data; boundary=B")

    replaced = text.decode(errors="replace")
    assert {token.name for token in table.gm.user.tokens.all()} == {f"a{replaced}", f"b{replaced}"}


@pytest.mark.postgres
def test_json_sent_as_curl_sends_it_is_not_taken_for_a_form(table):
    script, path = Script.of(table.player), f"/api/characters/{table.player.character.pk}/preview"
    body = json.dumps({"steps": two_powers("100%face")})

    assert script.client.post(path, body, URLENCODED, headers=script.headers).status_code == 200


@pytest.mark.postgres
def test_another_character_set_cannot_bring_in_a_surrogate(table):
    name_a_token(table.gm, multipart(b"+2AA-"), "multipart/form-data; boundary=B; charset=utf-7")

    assert table.gm.user.tokens.get().name == "+2AA-"


@pytest.mark.parametrize("name", [b"name*=utf-7''+2AA-", b"name*=nothing''%41", b'name="\xff"'])
@pytest.mark.postgres
def test_a_broken_field_name(table, name):
    assert name_a_token(table.gm, multipart(b"x", name), "multipart/form-data; boundary=B").status in (
        200,
        400,
    )


@pytest.mark.parametrize(
    "pick",
    [
        {"step": SURROGATE},
        {"step": "learn_power", "name": SURROGATE},
        {"step": "advance", SURROGATE: 1},
        {"step": "spend_points", "points": float("nan")},
        [],
    ],
    ids=repr,
)
@pytest.mark.parametrize("page", ["level-up", "take"])
@pytest.mark.postgres
def test_a_pick_that_no_button_carries(table, page, pick):
    character = table.player.character
    data = {"pick": json.dumps(pick), "idempotency_key": uuid4(), "seen": character.version}

    answer = table.player.post(f"/characters/{character.pk}/{page}/", data)

    assert answer.soup.select("[role=alert]:not([hidden])")
    assert table.player.character.entry_count == 1


@pytest.mark.parametrize(
    "url",
    [
        "/campaigns/N/",
        "/characters/N/",
        "/proposals/N/",
        "/characters/C/history/N/",
        "/campaigns/T/journal/N/",
    ],
)
@pytest.mark.postgres
def test_a_huge_number_in_a_url_is_not_found(table, url):
    url = url.replace("C", str(table.player.character.pk)).replace("T", str(table.id)).replace("N", "9" * 30)

    assert table.gm.open(url).status == 404
