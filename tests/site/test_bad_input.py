"""Nonsense in any form of any game gets an answer, never a crash."""

import json
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import transaction

from campaigns.players.models import User
from tests.site.pages import Page, Visitor
from tests.site.test_every_page import kind_of

NONSENSE = ["a\0b", "9" * 30, "\u00b2\u0663"]
SURROGATE = "\ud800"


def form_pages(person, campaign_id):
    """One page of each kind in a campaign, reached by links."""
    seen, waiting = set(), [f"/campaigns/{campaign_id}/"]
    while waiting:
        url = waiting.pop(0).partition("#")[0]
        if url.startswith(("/campaigns/", "/characters/", "/proposals/")) and kind_of(url) not in seen:
            seen.add(kind_of(url))
            page = person.open(url)
            yield page
            waiting += [link["href"] for link in page.soup.select("main a[href]")]


def requests_from(page):
    """Each kind of button, with nonsense in all that can be typed, and then in the hidden fields too."""
    pressed = set()
    for button in page.soup.select("form button"):
        form = button.find_parent("form")
        url = button.get("formaction") or form.get("action") or page.url
        if (url, button.get("name")) in pressed:
            continue
        pressed.add((url, button.get("name")))
        own = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        data = Page.form_data(form) | own
        hidden = {field.get("name") for field in form.select("[type=hidden]")} | set(own)
        for index, value in enumerate(NONSENSE):
            yield url, data | {name: value for name in data if index == 1 or name not in hidden}


@pytest.mark.parametrize("campaign_id", [1, 2, 3, 4])
@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_nonsense_in_any_form(campaign_id):
    call_command("demo", stdout=StringIO())
    gm = Visitor()
    gm.client.force_login(User.objects.get(username="gm"))

    sent = 0
    for page in list(form_pages(gm, campaign_id)):
        for url, data in requests_from(page):
            with transaction.atomic():
                assert gm.client.post(url, data).status_code in (200, 302), (url, data)
                transaction.set_rollback(True)
            sent += 1
    assert sent > 50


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
def test_a_pick_that_no_button_carries(table, page, pick):
    character = table.player.character
    data = {"pick": json.dumps(pick), "key": uuid4(), "seen": character.version}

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
def test_a_huge_number_in_a_url_is_not_found(table, url):
    url = url.replace("C", str(table.player.character.pk)).replace("T", str(table.id)).replace("N", "9" * 30)

    assert table.gm.open(url).status == 404
