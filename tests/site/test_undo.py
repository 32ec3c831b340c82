from datetime import timedelta
from random import Random
from uuid import uuid4

import pytest
from django.db.models import F

from campaigns.advancement.undo import undo
from campaigns.characters import ledger
from campaigns.characters.models import Character, Entry
from campaigns.characters.prepared_entries import SheetChange
from rules.engine.refusals import Refusal
from rules.systems import SYSTEMS
from tests.rules.walks import Walk
from tests.site.table import Table
from tests.steps import plain_advancement, spend, step, talent_advancement


def undo_page(person, entry):
    return person.open(f"/characters/{entry.character_id}/history/{entry.number}/undo/")


def undo_directly(person, entry):
    return undo(
        undos={entry.character: [entry.number]}, author=person.user, reason="Oops.", idempotency_key=uuid4()
    )


def test_a_player_undoes_their_latest_entry_and_the_feed_shows_it(table):
    page = table.player.page("character").press("Spend 1").follow("Take it back")
    assert "Character Points 5 → 6" in page

    for _ in range(2):
        page.press("Take it back")

    assert (table.player.sheet.character_points, table.player.character.entry_count) == (6, 3)
    assert "ad this undone: “Spent 1 Character Point in play”" in table.other.open(table.campaign)
    assert "Undone by entry 2" in table.player.page("history")


def too_old(table):
    entry = table.player.submit(spend())
    Entry.objects.update(created_at=F("created_at") - timedelta(minutes=10, seconds=1))
    return entry


def not_the_latest(table):
    entry = table.player.submit(spend())
    table.player.submit(spend())
    return entry


def gated(table):
    return table.gm.approve(table.player.propose(*talent_advancement())).entry


def made_by_the_gm(table):
    return table.gm.award(table.player.character, step("grant_trait", kind="drawback", name="Debt", points=1))


@pytest.mark.parametrize("make", [too_old, not_the_latest, gated, made_by_the_gm])
def test_only_the_gm_undoes_an_old_earlier_gated_or_awarded_entry(table, make):
    entry = make(table)

    assert "ask the GM" in undo_page(table.player, entry)
    with pytest.raises(Refusal, match="ask the GM"):
        undo_directly(table.player, entry)
    assert undo_directly(table.gm, entry)[0].undo == [entry.number]


def test_a_player_cannot_undo_an_entry_that_a_waiting_proposal_needs(table):
    table.gm.award(table.player.character, step("grant_advancement"))
    entry = table.player.submit(
        *plain_advancement()[:4], *[step("raise_skill", name="Dodge", attribute="Agility")] * 3
    )
    arrows = [step("raise_specialization", skill="Dodge", name="Arrows")] * 9
    table.player.propose(step("advance"), *arrows, step("gain_talent", name="Lucky"))

    assert "A waiting proposal needs" in undo_page(table.player, entry).press("Take it back")
    assert "Dodge" in table.player.sheet.skills


def test_the_gm_undoes_an_old_purchase_under_later_ones_with_a_reason(table):
    old = table.player.submit(*plain_advancement())
    table.player.submit(spend(2))
    page = undo_page(table.gm, old)
    assert "Rank Novice +2 → Novice +1" in page
    assert "Say why" in page.press("Undo")

    page.press("Undo", reason="Wrong character.")

    sheet = table.player.sheet
    assert (sheet.rank, sheet.powers, sheet.advancements, sheet.character_points) == ("Novice +1", (), 1, 4)
    assert "gail undid a change to Vesna's sheet: “Wrong character.”" in table.player.open("/notices/")


def test_an_entry_that_is_in_the_way_is_named_and_can_be_undone_too(table):
    award = table.gm.award(table.player.character, step("award_points", points=4))
    table.player.submit(spend(9))

    page = undo_page(table.gm, award)
    assert "Undo entry 1 “Earned 4 Character Points”" in page
    assert "Entry 2 (Spent 9 Character Points in play) would no longer apply" in page
    page.follow("Undo entry 2 too").press("Undo", reason="Never happened.")

    assert table.player.sheet.character_points == 6


def test_an_undo_left_open_shows_its_new_result_first(table):
    page = undo_page(table.gm, table.player.submit(spend()))
    table.player.submit(spend(2))

    assert "Character Points 3 → 4" in page.press("Undo", reason="Oops.")
    assert table.player.sheet.character_points == 3


def test_an_undo_is_refused_if_the_history_no_longer_gives_the_sheet(table):
    first = table.player.submit(spend())
    table.player.submit(spend())
    Character.objects.update(sheet_json=table.player.character.sheet_json | {"character_points": 5})

    assert "no longer gives this sheet" in undo_page(table.gm, first)


def test_an_undo_is_refused_if_todays_rules_refuse_the_history(table):
    first = table.player.submit(spend())
    start = table.player.character.entries.filter(number=0)
    start.update(sheet_json=start.get().sheet_json | {"character_points": 0})

    assert "no longer gives this sheet" in undo_page(table.gm, first)


def test_the_starting_sheet_cannot_be_undone(table):
    assert "starting sheet can't be undone" in undo_page(table.gm, table.player.character.entries.get())


def test_a_whole_close_out_is_undone_all_or_nothing(table):
    table.accept(table.other, "Oru")
    journal = table.close_out(party__points="3")
    spent = table.other.submit(spend(9))
    assert "Oru: Entry 2" in journal.follow("Undo the awards")
    undo_directly(table.gm, spent)

    after = journal.follow("Undo the awards").press("Undo", reason="Wrong campaign.")

    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (6, 6)
    assert "Vesna" in after.follow("Catch someone up")


@pytest.mark.parametrize("fresh", [False, True])
def test_undone_dice_are_used_again_unless_the_gm_grants_a_fresh_roll(lantern, fresh):
    lantern.accept(lantern.player)
    lantern.player.page("roll", "descend").press("Roll the dice", {"descend.virtue": "Courage"})
    entry, sheet = lantern.player.character.entries.get(number=1), lantern.player.sheet
    with pytest.raises(Refusal, match="no dice"):
        undo_directly(lantern.player, entry)

    undo_page(lantern.gm, entry).press("Undo", {"fresh_roll": "on"} if fresh else {}, reason="Too soon.")

    again = lantern.player.page("roll", "descend")
    assert ("rolled before" in again) is not fresh
    if not fresh:
        again.press("Use the same dice")
        assert lantern.player.sheet == sheet


def test_only_the_gm_can_grant_a_fresh_roll_afterwards(lantern):
    character = lantern.accept(lantern.player)
    lantern.player.page("roll", "descend").press("Roll the dice", {"descend.virtue": "Courage"})
    undo_page(lantern.gm, character.entries.get(number=1)).press("Undo", reason="Too soon.")
    url = lantern.player.page("roll", "descend").url

    assert lantern.player.post(url, {"fresh_roll": ""}).status == 403
    lantern.gm.open(url).press("Grant a fresh roll")

    assert "rolled before" not in lantern.player.open(url)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", SYSTEMS)
@pytest.mark.slow
def test_after_any_accepted_undo_the_stored_sheet_is_what_the_remaining_entries_give(db, game, seed):
    random, table = Random(seed), Table(game)
    walk = Walk(game, random).run(12)
    table.gm.change_house_rules(**walk.house.to_json())
    character = table.accept(table.player, **walk.start.to_json())
    standing = {
        ledger.append({character: SheetChange(steps=steps)}, author=table.gm.user, idempotency_key=uuid4())[
            0
        ]: steps
        for steps in walk.entries
    }
    accepted = 0

    for entry in [*random.sample(list(standing), len(standing) // 2), *list(standing)[-2:][::-1]]:
        try:
            undo_directly(table.gm, entry)
        except Refusal:
            continue
        accepted += 1
        del standing[entry]
        sheet = walk.start
        for steps in standing.values():
            sheet = walk.ruleset.apply(sheet, steps)
        assert table.player.sheet == sheet
        assert min(sheet.balances().values()) >= 0
    assert accepted
