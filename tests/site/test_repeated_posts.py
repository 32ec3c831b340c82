"""Every POST form, sent twice at once. A form that `every_form.py` doesn't list fails the test."""

import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from copy import deepcopy
from threading import Barrier, Event
from unittest.mock import patch

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.test.signals import template_rendered
from django.urls import resolve
from django.utils import timezone

from campaigns.campaign.models import Campaign
from campaigns.campaign.operations import start_campaign
from campaigns.common import repeated_posts
from campaigns.common.models import Receipt
from rules.engine.refusals import Refusal
from tests.deletion.traces import rows
from tests.search.folded import wrongly_folded
from tests.site.every_form import FORMS, NEW_ACCOUNT, WITHOUT_FORM, invitation
from tests.site.pages import Page, Visitor
from tests.site.table import PASSWORD
from tests.site.test_access import URLS
from tests.steps import talent_advancement

SCENES = [
    pytest.param(route, scene, id=f"{route}{n}") for route in FORMS for n, scene in enumerate(FORMS[route])
]
# The counters that each run of an operation moves, though it may add no row.
COUNTERS = ("change_count", "revision", "marks", "stored", "count", "status", "role")
# A track's new copy gets a random one.
COPY_ID = re.compile("'[0-9a-f]{8}'")


@pytest.fixture(autouse=True)
def every_feature(settings, db):
    settings.OPEN_SIGNUP = settings.HAS_MAIL_SERVER = True
    yield
    cache.clear()


def stored():
    return {
        label: [COPY_ID.sub("", str([row.get(name) for name in COUNTERS])) for row in table_rows]
        for label, table_rows in rows().items()
    }


def browser_like(client):
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(client.cookies)
    return copy


def outcome(client, response):
    """Return what the person ends up with: the kind of page, its errors, and whether they are signed in."""
    page = Page(client, client.get(response.url, follow=True) if response.status_code == 302 else response)
    view = page.response.resolver_match.view_name
    return (
        page.status,
        view,
        bool(page.soup.select("main .error, .messagelist .error")),
        bool(page.soup.select("#nav-notices")),
    )


def send_twice_at_once(client, request):
    barrier = Barrier(2)

    def send(copy):
        try:
            barrier.wait()
            return copy, copy.post(*request)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(send, [browser_like(client), browser_like(client)]))


def test_every_route_that_takes_a_post_is_listed():
    assert {route for route, (methods, _) in URLS.items() if "post" in methods} == {*FORMS, *WITHOUT_FORM}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("route", "scene"), SCENES)
@pytest.mark.postgres
def test_a_form_sent_twice_at_once_does_what_it_does_once(table, route, scene):
    page, *button = scene(table)
    request = page.request_for(*button)
    assert resolve(request[0].partition("?")[0]).route.startswith(route.replace("^", ""))
    with transaction.atomic():
        client = browser_like(page.client)
        once = outcome(client, client.post(*request))
        expected = stored()
        assert wrongly_folded() == []
        transaction.set_rollback(True)
    assert (once[0], once[2]) == (200, False)

    outcomes = [outcome(*answer) for answer in send_twice_at_once(page.client, request)]

    assert stored() == expected
    # A token's secret is never stored, so the repeat can only say that it was made.
    assert sorted(outcomes) == [once, (*once[:2], True, True) if route == "accounts/tokens/" else once]


def start_form(table):
    return table.gm.open("/campaigns/new/").request_for("Start the campaign", name="Two", game="ron-d6")


def test_a_tap_with_a_key_counts_once_and_another_tap_counts_again(table):
    request = table.player.page("character").request_for("Fate Points: add")

    for key in ("a", "b", "a", "b", "c"):
        table.player.client.post(*request, headers={"HX-Request": "true", "Idempotency-Key": key})

    assert table.player.character.marks["fate_points"] == 3


def test_a_comment_is_told_from_its_repeat_by_its_key_and_not_by_its_words(table):
    proposal = table.player.propose(*talent_advancement())
    request = table.gm.open(proposal).request_for("Comment", text="Well?")

    for key in ("a", "a", "b"):
        table.gm.client.post(*request, headers={"HX-Request": "true", "Idempotency-Key": key})

    assert [comment.text for comment in proposal.comments.all()] == ["Well?", "Well?"]


def test_a_form_is_meant_anew_after_another_one(table):
    request = start_form(table)
    table.gm.post(*request)
    table.gm.open(table.url("people")).press("Make an invitation")

    table.gm.post(*request)

    assert Campaign.objects.filter(name="Two").count() == 2


def test_a_form_that_was_sent_to_the_sign_in_page_works_after_signing_in(table):
    request = start_form(table)
    del table.gm.client.cookies["sessionid"]
    assert "Sign in" in table.gm.post(*request)

    table.gm.client.force_login(table.gm.user)
    table.gm.post(*request)

    assert Campaign.objects.filter(name="Two").count() == 1


def age_the_claims():
    Receipt.objects.update(claimed_at=timezone.now() - repeated_posts.CLAIM_LASTS)


def send_and_die(client, request, **options):
    """Send a form to a server that dies once the view has returned."""
    with patch.object(repeated_posts, "_finish"):
        browser_like(client).post(*request, **options)
    age_the_claims()


@contextmanager
def first_is_held_up(table, request):
    """Send the form that starts a campaign, and hold it just before its change. Yield its future answer."""
    is_held, may_go_on = Event(), Event()

    def start_late(**arguments):
        if not is_held.is_set():
            is_held.set()
            may_go_on.wait()
        return start_campaign(**arguments)

    with (
        patch("campaigns.game_editor.game_sources.start_campaign", start_late),
        ThreadPoolExecutor() as pool,
    ):
        first = pool.submit(send_from_thread, table.gm.client, request)
        try:
            assert is_held.wait(60)
            yield first
        finally:
            may_go_on.set()


def send_from_thread(client, request):
    try:
        return browser_like(client).post(*request)
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_a_request_that_is_overtaken_by_its_repeat_changes_nothing(table):
    request = start_form(table)
    with first_is_held_up(table, request) as first:
        age_the_claims()
        assert "Two" in table.gm.post(*request)

    assert first.result().status_code == 409
    assert Campaign.objects.filter(name="Two").count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_only_two_repeats_wait_and_another_gets_its_form_back(table):
    request = start_form(table)
    with ThreadPoolExecutor() as pool, first_is_held_up(table, request):
        repeats = [pool.submit(send_from_thread, table.gm.client, request) for _ in range(3)]
        turned_away = next(as_completed(repeats)).result()

    assert sorted(each.result().status_code for each in repeats) == [302, 302, 409]
    assert turned_away["Retry-After"] == "2"
    page = Page(table.gm.client, turned_away).press("Try again")
    assert page.url == Campaign.objects.get(name="Two").get_absolute_url()


@pytest.mark.postgres
def test_a_request_that_died_before_its_change_is_run_again(table):
    request = start_form(table)
    with patch("campaigns.game_editor.game_sources.start_campaign", side_effect=Refusal("Too soon.")):
        send_and_die(table.gm.client, request)

    table.gm.post(*request)

    assert Campaign.objects.filter(name="Two").count() == 1


@pytest.mark.postgres
def test_a_request_that_died_after_its_change_is_said_to_be_saved(table):
    request = start_form(table)
    send_and_die(table.gm.client, request)

    assert "interrupted after it saved your change" in table.gm.post(*request)
    assert Campaign.objects.filter(name="Two").count() == 1


@pytest.mark.postgres
def test_a_request_that_failed_after_its_change_is_not_run_again(table):
    request = start_form(table)
    table.gm.client.raise_request_exception = False
    with patch("campaigns.pages.views.start.redirect", side_effect=OperationalError):
        assert table.gm.client.post(*request).status_code == 503
    age_the_claims()

    table.gm.post(*request)

    assert Campaign.objects.filter(name="Two").count() == 1


def assert_is_not_applied_again_after_its_server_died(page, *button):
    request = page.request_for(*button)
    send_and_die(page.client, request)
    expected = stored()

    assert browser_like(page.client).post(*request).status_code < 500

    # The first one's sign-in never reached the browser, so signing in again makes another.
    assert stored() | {"sessions.Session": []} == expected | {"sessions.Session": []}


@pytest.mark.slow
def test_every_post_form_is_in_a_scene_and_is_not_applied_again_after_its_server_died(table, subtests):
    folder, rendered = django_settings.ASSETS / "templates", set()

    def note(template, **_):
        rendered.add(template.name)

    for each in SCENES:
        _, scene = each.values
        with subtests.test(each.id), transaction.atomic():
            template_rendered.connect(note)
            form = scene(deepcopy(table))
            template_rendered.disconnect(note)
            assert_is_not_applied_again_after_its_server_died(*form)
            transaction.set_rollback(True)

    posts = re.compile(r'method="post"|{% post_(form|button)|/form_(page|card)\.html')
    with_form = {file for file in folder.rglob("*.html") if posts.search(file.read_text("utf-8"))}
    # The page that says to try again only repeats the form that was refused.
    assert {file.relative_to(folder).as_posix() for file in with_form} - rendered == {"common/try_again.html"}


def test_a_tap_that_is_sent_again_with_a_new_token_counts_once(table):
    for _ in range(2):
        request = table.player.page("character").request_for("Fate Points: add")
        table.player.client.post(*request, headers={"HX-Request": "true", "Idempotency-Key": "a"})

    assert table.player.character.marks["fate_points"] == 1


def test_a_second_tap_after_the_cookies_arrived_is_no_expired_form(table):
    visitor = Visitor()
    visitor.client.handler.enforce_csrf_checks = True
    form = visitor.open(invitation(table))
    form.press("Sign up and join", NEW_ACCOUNT)

    assert "Make a character" in form.press("Sign up and join", NEW_ACCOUNT)


def test_only_the_browser_that_signed_in_is_signed_in_by_a_repeat(table):
    request = Visitor().open("/").request_for("Sign in", login="pat", password=PASSWORD)
    first, stranger = Visitor(), Visitor()
    first.open("/")
    stranger.open("/")

    assert "Vesna" in first.post(*request)
    assert "Vesna" not in stranger.post(*request)
    assert PASSWORD not in str(list(Receipt.objects.values()))


@pytest.mark.postgres
def test_old_receipts_are_deleted(table):
    table.player.page("character").press("Spend 1")
    Receipt.objects.update(expires_at=timezone.now())

    table.gm.post(*start_form(table))

    assert Receipt.objects.count() == 1
