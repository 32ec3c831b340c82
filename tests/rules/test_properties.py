"""What holds for every game, over random legal histories."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import replay
from rules.engine.draft import Draft
from rules.engine.refusals import Refusal
from rules.engine.step import apply_entry
from rules.systems import SYSTEMS
from tests.rules.walks import Walk, custom

BUILT_IN = [slug for slug, system in SYSTEMS.items() if not system.is_editable]
CUSTOM = [f"custom/{name}" for name in custom.games()]
pytestmark = pytest.mark.parametrize("game", [*BUILT_IN, *CUSTOM])


def with_randoms(test):
    """Run a test with many a `random`. The custom games share their code, so each needs fewer."""

    def run(game):
        examples = settings(max_examples=3) if game in CUSTOM else settings()
        examples(given(random=st.randoms(use_true_random=True))(test))(game=game)

    return run


def drafts(walk):
    """Yield several drafts, each at the start of a random entry or partway through it."""
    for _ in range(6):
        before = walk.sheet
        picks = walk.take_entry()
        yield Draft(walk.ruleset, before, picks[: walk.random.randint(0, len(picks))])


def after_picks(system, draft, *more):
    """Return the sheet with the picks reapplied from JSON, without the draft's own bookkeeping."""
    sheet = draft.start
    for step in system.read_steps([step.to_json() for step in (*draft.steps, *more)]):
        sheet = step.apply(sheet, draft.house)
    return sheet


@with_randoms
def test_an_offer_is_enabled_exactly_when_its_step_applies_and_costs_what_it_says(game, random):
    walk = Walk(game, random)
    for draft in drafts(walk):
        before = after_picks(walk.system, draft).balances()
        for offer in map(draft.offer, walk.steps_to_try(draft.sheet)):
            try:
                after, reason = after_picks(walk.system, draft, offer.step).balances(), ""
            except Refusal as refusal:
                after, reason = before, str(refusal)
            assert (offer.enabled, offer.reason) == (not reason, reason)
            assert offer.price == {
                key: before[key] - after[key] for key in before if after[key] < before[key]
            }


@with_randoms
def test_no_balance_goes_negative(game, random):
    walk = Walk(game, random)
    for _ in range(25):
        walk.take_entry()
        assert min(walk.sheet.balances().values(), default=0) >= 0


@with_randoms
def test_a_sheet_survives_json_whatever_the_order_of_its_keys(game, random):
    walk = Walk(game, random).run()
    printed = walk.sheet.to_full_json(walk.house)

    read = walk.system.rules.sheet.from_json(json.loads(json.dumps(printed, sort_keys=True)))

    assert read == walk.sheet
    assert read.to_full_json(walk.house) == printed
    assert walk.ruleset.changes(walk.sheet, read) == []


@with_randoms
def test_a_history_replays_to_its_sheet(game, random):
    walk = Walk(game, random).run()

    assert replay(json.loads(json.dumps(walk.file()))) == {"sheet": walk.sheet.to_full_json(walk.house)}


def as_made(sheet):
    """Return the sheet without its progress through creation, which an entry tells in its lines."""
    return sheet.replace(creating=False, used=sheet.used.replace(stages=None)) if sheet.is_creating else sheet


@with_randoms
def test_every_change_to_a_sheet_appears_in_its_summary(game, random):
    walk = Walk(game, random)
    for _ in range(15):
        before = walk.sheet
        summary = walk.ruleset.summarize(before, walk.take_entry(), walk.sheet)
        # A new character's entry shows the whole sheet in place of its changes.
        changes = walk.ruleset.changes(before, walk.sheet) if before.is_creating else summary["changes"]
        assert bool(changes) == (as_made(before) != as_made(walk.sheet)), summary


@with_randoms
def test_the_order_that_a_form_gives_the_picks_changes_nothing(game, random):
    walk = Walk(game, random)
    for _ in range(15):
        before = walk.sheet
        assert (
            walk.ruleset.apply(before, walk.system.presentation.order_picks(walk.take_entry())) == walk.sheet
        )


@with_randoms
def test_after_an_undo_the_sheet_is_what_the_remaining_entries_give(game, random):
    walk = Walk(game, random).run(10)
    file = walk.file()
    active = dict(enumerate(walk.entries))
    for _ in range(min(6, len(active) // 2)):
        undone = random.sample(sorted(active), random.randint(1, 2))
        answer = replay(file | {"entries": [*file["entries"], {"undo": undone}]})
        if "refused" not in answer:
            file["entries"].append({"undo": undone})
            active = {index: steps for index, steps in active.items() if index not in undone}
        sheet = walk.start
        for steps in active.values():
            sheet = apply_entry(sheet, steps, walk.house)
        assert answer["sheet"] == sheet.to_full_json(walk.house)
        assert min(sheet.balances().values(), default=0) >= 0


@pytest.mark.slow
def test_the_walks_take_every_step_type(game):
    walks = [Walk(game, Random(seed)).run(25) for seed in range(4 if game in CUSTOM else 40)]
    unused = custom.unused_step_types(walks[0].house) if game in CUSTOM else set()

    taken = {step.step for walk in walks for entry in walk.entries for step in entry}

    assert taken == {step_type.type_name() for step_type in walks[0].system.rules.steps} - unused
