"""A large write is worked out before it takes the lock, under which it does little."""

from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.advancement.close_out import Answers, catch_up
from campaigns.advancement.mending import Mend, mend_close_out
from campaigns.advancement.undo import close_out_entries, undo
from campaigns.campaign.models import Campaign
from campaigns.characters.verifying import find_fault
from campaigns.deletion.operations import delete_campaign
from campaigns.game_editor import saving
from campaigns.game_editor.models import GameDraft
from harness.sample_campaign import build_sample_campaign
from harness.transactions import transactions_of
from rules.games.custom.definition import Renaming
from rules.games.ron_d6.points import AwardPoints

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def work_under_the_lock(write):
    """Return how many awards the write applied under the lock, and its queries and written rows there."""
    locked, apply = [], AwardPoints.apply

    def noting_the_lock(*arguments):
        locked.append(connection.in_atomic_block)
        return apply(*arguments)

    with patch.object(AwardPoints, "apply", noting_the_lock):
        [transaction] = transactions_of(write)
    assert locked
    return sum(locked), transaction.queries, transaction.rows_written


def change_the_first_game_session(characters, entries):
    """Mend it, undo its awards, catch everyone up and close out another. Return the work of each."""
    name = f"{characters}-{entries}"
    sample = build_sample_campaign(
        "ron-d6", characters=characters, entries=entries, name=name, is_mendable=True
    )
    first, party = sample.campaign.game_sessions.get(number=1), list(sample.campaign.characters.all())
    right, common = [AwardPoints(points=4)], {"game_session": first, "gm": sample.gm}
    mends, awards = [Mend(each, undo=[1], steps=right) for each in party], dict.fromkeys(party, right)
    answers = Answers({"points": 4})
    writes = (
        lambda: mend_close_out(**common, answers=answers, mends=mends, idempotency_key=uuid4()),
        lambda: undo(undos=close_out_entries(first), author=sample.gm, reason="Oh.", idempotency_key=uuid4()),
        lambda: catch_up(**common, answers=answers, present=party, awards=awards, idempotency_key=uuid4()),
        lambda: sample.table.close_out("Again", "", party, points=3),
    )
    work = [work_under_the_lock(write) for write in writes]
    assert not any(map(find_fault, sample.campaign.characters.all()))
    return work


@pytest.mark.slow
def test_changing_awards_does_as_little_under_the_lock_after_a_long_history():
    short, long, larger = (change_the_first_game_session(*size) for size in ((2, 8), (2, 200), (3, 8)))

    assert short == long
    assert [applied for applied, _, _ in long] == [0, 0, 0, 0]
    assert max(more[1] - fewer[1] for fewer, more in zip(short, larger, strict=True)) <= 8


@pytest.mark.slow
def test_a_campaign_is_deleted_a_character_at_a_time():
    def most_rows_at_once(characters):
        sample = build_sample_campaign("ron-d6", characters=characters, entries=200, name=str(characters))
        made = transactions_of(lambda: delete_campaign(campaign=sample.campaign, gm=sample.gm))
        return max(each.rows_written for each in made)

    assert most_rows_at_once(1) == most_rows_at_once(3)
    assert not Campaign.objects.exists()


def test_a_game_is_saved_without_comparing_sheets_under_the_lock():
    sample = build_sample_campaign("custom", characters=1, entries=0)
    sample.campaign.refresh_from_db()
    game = sample.campaign.ruleset.house.after([Renaming(kind="balance", old="XP", new="Marks")])
    draft = GameDraft.objects.create(campaign=sample.campaign, definition=game.to_json())
    reviewed, locked, facts = saving.preview_game_draft(draft).fingerprint, [], saving.facts

    with patch.object(
        saving, "facts", lambda *each: locked.append(connection.in_atomic_block) or facts(*each)
    ):
        saving.save_game_draft(campaign=sample.campaign, gm=sample.gm, reviewed=reviewed)

    assert locked == [False, False]
    assert "Marks" in sample.campaign.characters.get().sheet.points
