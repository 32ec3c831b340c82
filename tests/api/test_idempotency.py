"""Requests that are sent twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaigns.common.models import Receipt
from campaigns.deletion.accounts import delete_account
from campaigns.players.models import User
from tests.api.script import Script
from tests.steps import spend, step, talent_advancement

pytestmark = pytest.mark.postgres


def test_a_second_copy_gets_the_first_answer_even_after_things_moved_on(table, player):
    seen = table.player.character
    first = player.submit(seen, *talent_advancement(), story="Luck.", key="once")
    table.gm.approve(seen.proposals.last())

    second = player.submit(seen, *talent_advancement(), story="Luck.", key="once")

    assert second.response.content == first.response.content
    assert table.player.character.entry_count == 2


def test_a_key_serves_one_request(table, gm):
    seen = table.player.character
    gm.submit(seen, spend(1), key="once")

    assert gm.submit(seen, spend(2), key="once").error == (409, "key_reused")
    assert gm.award(seen, step("award_points", points=1), key="once").error == (409, "key_reused")
    assert table.player.sheet.character_points == 5


def test_a_refusal_does_not_use_up_its_key(table, player):
    assert player.submit(table.player.character, spend(99), key="once").status == 422
    assert player.submit(table.player.character, spend(1), key="once").status == 200


def test_each_person_has_their_own_keys(table, player, gm):
    player.submit(table.player.character, spend(), key="1")
    gm.submit(table.player.character, spend(), key="1")

    assert table.player.sheet.character_points == 4


def test_an_approval_may_carry_a_key(table, gm):
    approve = f"/proposals/{table.player.propose(*talent_advancement()).pk}/approve"

    assert [gm.post(approve, revision=1, key="once")["status"] for _ in range(2)] == ["approved"] * 2


def test_an_answer_is_not_repeated_to_someone_who_has_left(table, player):
    seen = table.player.character
    player.submit(seen, spend(), key="once")
    table.player.user.seats.all().delete()

    assert player.submit(seen, spend(), key="once").status == 404


def test_a_saved_answer_forgets_a_deleted_account_by_whatever_name_it_had(table, gm):
    approve = f"/proposals/{table.player.propose(*talent_advancement()).pk}/approve"
    assert gm.post(approve, revision=1, key="once")["character"]["player"] == "pat"
    User.objects.filter(username="pat").update(username="patricia")

    delete_account(user=User.objects.get(username="patricia"))

    again = gm.post(approve, revision=1, key="once")
    assert (again["status"], again["author"], again["character"]["player"]) == ("approved", None, None)
    assert "'pat'" not in str(list(Receipt.objects.values()))


@pytest.mark.parametrize("key", [None, "", "k" * 256, "a\0b"])
def test_a_submission_needs_a_key(table, player, key):
    answer = player.submit(table.player.character, spend(), key=key)

    assert answer.error == (422, "invalid")
    assert "Idempotency-Key" in answer["message"]


@pytest.mark.django_db(transaction=True)
def test_racing_copies_award_once(table):
    scripts, character = [Script.of(table.gm) for _ in range(6)], table.player.character
    barrier = Barrier(len(scripts))

    def award(script):
        try:
            barrier.wait()
            return script.award(character, step("award_points", points=1), key="once")
        finally:
            connection.close()

    with ThreadPoolExecutor(len(scripts)) as pool:
        answers = list(pool.map(award, scripts))

    assert [answer["entries"][0]["number"] for answer in answers] == [1] * 6
    assert table.player.sheet.character_points == 7
