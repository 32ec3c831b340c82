"""Requests that really race: threads, each with its own connection to a database file."""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from campaigns.campaign.models import Role
from tests.api.script import Script
from tests.party.heist import set_table
from tests.shared_sheets.crews import named, room
from tests.site.test_level_up import complete_form
from tests.steps import talent_advancement

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def at_once(*calls):
    """Make each call at the same moment, and return what each returned."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def race(*presses, or_gone=False):
    """Press each (page, button, typed) at the same moment."""

    def send(cookies, request):
        client = Client()
        client.cookies = cookies
        # A repeat that finds others waiting is told to try again.
        while (status := client.post(*request).status_code) == 409:
            time.sleep(0.05)
        return status

    statuses = at_once(
        *(
            partial(send, deepcopy(page.client.cookies), page.request_for(*button))
            for page, *button in presses
        )
    )
    assert set(statuses) <= {200, 302, 403} | ({404} if or_gone else set())


def test_a_double_tap_records_one_entry(table):
    race(*[(complete_form(table), "Apply now", {"story": "Practice."})] * 6)

    assert table.player.character.entry_count == 2
    assert not table.player.character.proposals.filter(status="draft").exists()


def test_two_tabs_record_one_entry(table):
    race(*[(table.player.page("character"), "Spend 1") for _ in range(6)])

    assert table.player.sheet.character_points == 5


def test_two_gms_approving_at_once_record_one_entry(table):
    table.player.propose(*talent_advancement())
    gms = [table.gm, table.seat("second", Role.GM)]

    race(*[(gm.open("/queue/"), "Approve") for gm in gms] * 3)

    assert (table.player.character.entry_count, table.player.sheet.character_points) == (2, 4)


def test_of_two_gms_claiming_at_once_one_wins_and_the_other_is_told(table):
    proposal = table.player.propose(*talent_advancement())
    gms = [table.gm, table.seat("second", Role.GM)]

    pages = at_once(*(partial(gm.open("/queue/").press, "Claim") for gm in gms))

    proposal.refresh_from_db()
    winner = proposal.claimant.user
    assert [f"{winner} has claimed this proposal." in page for page in pages] == [
        gm.user != winner for gm in gms
    ]


def test_an_approval_and_a_withdrawal_cannot_both_win(table):
    proposal = table.player.propose(*talent_advancement())

    race((table.gm.open("/queue/"), "Approve"), (table.player.open(proposal), "Withdraw"))

    proposal.refresh_from_db()
    assert (proposal.status, table.player.character.entry_count) in [("approved", 2), ("withdrawn", 1)]


def test_awards_at_once_are_all_kept(table):
    pages = [table.gm.open(table.url("award", "award_points")) for _ in range(6)]

    race(*[(page, "Award Character Points", {"award_points.points": "1"}) for page in pages])

    assert table.player.sheet.character_points == 12


def test_a_double_tap_makes_one_character(table):
    race(*[(table.other.open(table.url("paper_character")), "Send to the GM", {"name": "Oru"})] * 4)

    assert table.other.user.characters.count() == 1


def test_two_gms_cannot_both_step_down(table):
    gms = [table.gm, table.seat("second", Role.GM)]

    race(*[(gm.open(table.url("people")).follow("Make player"), "Become a player") for gm in gms])

    assert table.campaign.seats.filter(role=Role.GM).count() == 1


def test_what_a_roll_earned_is_taken_once():
    table = set_table()
    table.player.page("character").press("Roll Gamble")

    race(*[(table.player.page("character"), "XP +1") for _ in range(4)])

    vesna = table.player.character
    assert (vesna.entry_count, vesna.sheet.points["XP"], list(vesna.marks.values())) == (2, 1, [1])


def test_two_players_cannot_spend_a_crews_last_coin_twice():
    table = set_table()
    table.player.propose(room("Vault"), character=named())
    rivals = [(Script.of(table.player), "Workshop"), (Script.of(table.other), "Cellar")]
    crew = named()

    answers = at_once(*[partial(script.submit, crew, room(name)) for script, name in rivals])

    assert sorted(each.status for each in answers) == [200, 422]
    assert crew.proposals.filter(status="waiting").count() == 2
