"""A page is the same whether or not its parts come from the cache."""

import re

import pytest
from django.core.cache import caches
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from campaigns.approvals import negotiation
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign, GameSession, Role, Seat
from campaigns.characters.models import Character, Entry
from campaigns.demo.building import add_demo
from campaigns.goals.models import SavedGoal
from campaigns.goals.operations import set_goal
from campaigns.players.models import User
from harness.visits import clear_caches
from tests.site.pages import Visitor
from tests.steps import spend, step, talent_advancement

ONE_TIME_VALUES = re.compile(r'name="(csrfmiddlewaretoken|idempotency_key)"\s+value=".*?"')
PAT = User.objects.filter(username="pat")


def html_of(person, url):
    return ONE_TIME_VALUES.sub("", person.client.get(url).content.decode())


def pages_of(people, urls):
    return {(person, url): html_of(person, url) for person in people for url in urls}


def assert_are_the_same_from_an_empty_cache(pages):
    for (person, url), html in pages.items():
        clear_caches()
        assert html == html_of(person, url), url


def change_sheet(character):
    sheet = character.sheet_json
    sheet["skills"]["Ranged Weapons"]["ranks"] = 4
    Character.objects.update(sheet_json=sheet | {"character_points": 0})


def change_house_rules(character):
    Campaign.objects.update(house_rules=character.campaign.house_rules | {"attribute_pips": 2})


# Each change is written straight to the database, as if another node had made it.
CHANGES = {
    "character's name": lambda _: Character.objects.update(name="Elsewhere"),
    "privacy": lambda _: Character.objects.update(is_private=True),
    "retirement": lambda _: Character.objects.update(status=Character.Status.RETIRED),
    "portrait": lambda _: Character.objects.update(portrait_version="1"),
    "marks": lambda _: Character.objects.update(marks={"fate_points": 2}),
    "player": lambda _: Character.objects.update(player=None),
    "sheet": change_sheet,
    "goal": lambda _: SavedGoal.objects.update(json={"attributes": {"Agility": "5D"}}),
    "house rules": change_house_rules,
    "gates": lambda _: Campaign.objects.update(gates={"add_pip": "always", "spend_points": "always"}),
    "campaign's name": lambda _: Campaign.objects.update(name="Elsewhere"),
    "time zone": lambda _: Campaign.objects.update(time_zone="Asia/Tokyo"),
    "archiving": lambda _: Campaign.objects.update(is_archived=True),
    "cited game session": lambda _: Campaign.objects.update(game_session_count=2),
    "game session's title": lambda _: GameSession.objects.update(title="Elsewhere"),
    "attendance": lambda character: character.game_sessions.clear(),
    "story": lambda _: Entry.objects.update(story="Elsewhere", story_edited=True),
    "undo": lambda _: Entry.objects.filter(number=2).update(undone_by=Entry.objects.latest("pk")),
    "username": lambda _: PAT.update(username="Elsewhere"),
    "player's name": lambda _: PAT.update(first_name="Elsewhere"),
    "GM's name": lambda _: User.objects.filter(username="gail").update(first_name="Elsewhere"),
    "GM's username": lambda _: User.objects.filter(username="gail").update(username="Elsewhere"),
    "role": lambda _: Seat.objects.filter(user__in=PAT).update(role=Role.GM),
    "proposal": lambda _: Proposal.objects.update(story="Elsewhere", revision=F("revision") + 1),
    "comment": lambda _: Proposal.objects.latest("pk").comments.create(text="Elsewhere"),
}


@pytest.mark.slow
def test_a_change_made_by_another_process_shows_at_once(table, subtests):
    character = table.player.character
    table.close_out()
    table.gm.award(character, step("award_points", points=9), story="As in #2.")
    table.player.submit(spend())
    proposal = table.player.propose(*talent_advancement(), story="Since #2.")
    negotiation.comment(proposal=proposal, author=table.gm.user, text="Tell me more.")
    set_goal(
        character=character, actor=table.player.user, goal_json={"attributes": {"Agility": "4D"}}, length=4
    )
    people = (table.gm, table.player)
    urls = [table.url("campaign"), reverse("queue"), proposal.get_absolute_url()]
    urls += [reverse(name, args=[character.pk]) for name in ("character", "history", "goal")]

    for name, change in CHANGES.items():
        with subtests.test(name), transaction.atomic():
            clear_caches()
            before = pages_of(people, urls)

            change(table.player.character)

            after = pages_of(people, urls)
            assert after != before
            assert_are_the_same_from_an_empty_cache(after)
            transaction.set_rollback(True)


@pytest.mark.slow
def test_nobody_gets_a_part_that_was_cached_for_another_person_or_character(db):
    add_demo("password")
    people = [Visitor() for _ in range(3)]
    for person, name in zip(people, ("gm", "player1", "player2"), strict=True):
        person.client.force_login(User.objects.get(username=name))
    urls = [reverse("queue"), *(each.get_absolute_url() for each in Campaign.objects.all())]
    urls += [each.get_absolute_url() for each in Proposal.objects.filter(status__in=Proposal.UNDECIDED)]
    for character in Character.objects.filter(player__username="player1"):
        urls += [reverse(name, args=[character.pk]) for name in ("character", "history", "level_up")]

    assert_are_the_same_from_an_empty_cache(pages_of(people, urls))


def test_the_same_sheet_seen_twice_can_be_spent_from_twice(table):
    table.gm.award(table.player.character, step("award_points", points=2))
    first, second = (table.player.page("character").request_for("Spend 1")[1] for _ in range(2))

    assert first["idempotency_key"] != second["idempotency_key"]
    assert first["csrfmiddlewaretoken"] != second["csrfmiddlewaretoken"]


def test_a_cached_card_has_its_own_csrf_token_each_time(table):
    table.player.propose(*talent_advancement())
    first, second = (table.gm.open("/queue/").request_for("Approve")[1] for _ in range(2))

    assert first["csrfmiddlewaretoken"] != second["csrfmiddlewaretoken"]


@pytest.mark.parametrize("alias", ["template_fragments", "large_values"])
def test_a_cache_keeps_no_value_past_its_size(settings, alias):
    cache, too_large = caches[alias], "x" * settings.CACHES[alias]["OPTIONS"]["MAX_VALUE_BYTES"]

    cache.set("small", "x")
    cache.set("set", too_large)
    assert cache.get_or_set("added", too_large) == too_large

    assert cache.get_many(["small", "set", "added"]) == {"small": "x"}
