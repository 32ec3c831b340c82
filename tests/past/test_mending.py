from unittest.mock import patch

import pytest

from campaigns.advancement.mend_form import MendForm
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.models import Character
from campaigns.characters.operations import set_retired
from campaigns.characters.verifying import find_fault
from campaigns.transfer.exporting import character_file
from rules import replay
from tests.deletion.traces import import_copy
from tests.site.table import Table
from tests.site.test_close_out import game
from tests.site.test_races import race
from tests.steps import plain_advancement, spend, step, talent_advancement


@pytest.fixture
def oru(table):
    return table.accept(table.other, "Oru")


@pytest.fixture(autouse=True)
def every_history_still_replays(db):
    yield
    for character in Character.objects.all():
        assert find_fault(character) == ""
        assert replay(character_file(character)) == {"sheet": character.sheet_json}


def reopen(table, number=1):
    return table.gm.open(table.url("game_session", number)).follow("Mend")


def preview(table, number=1, **typed):
    return reopen(table, number).press(
        "Preview", {name.replace("__", "."): each for name, each in typed.items()}
    )


def mend(table, number=1, **typed):
    page = preview(table, number, **typed).press("Record it")
    assert f"You mended game session {number}." in page
    return page


def just_after(holder, name, happens):
    """Have something else happen, once, when a request has called this function."""
    function, waiting = getattr(holder, name), [happens]

    def interrupted(*args, **kwargs):
        result = function(*args, **kwargs)
        if waiting:
            waiting.pop()()
        return result

    return patch.object(holder, name, interrupted)


def points_at(person, number):
    return person.page("sheet_at_game_session", number).response.context["sheet"].character_points


def points(table):
    return [each.sheet.character_points for each in table.campaign.characters.order_by("pk")]


def test_the_form_opens_as_it_was_filled_in(table, oru):
    vesna = table.player.character
    table.close_out(party__points="30", present=vesna.pk, **{f"each{vesna.pk}__extra_points": "2"})

    form = reopen(table)

    assert (form.value("party.points"), form.value(f"each{vesna.pk}.extra_points")) == ("30", "2")
    assert form.request_for("Preview")[1]["present"] == [str(vesna.pk)]
    assert "Nothing differs from what was recorded." in form.press("Preview")


def test_only_the_difference_is_recorded_though_the_advancement_is_spent(table, oru):
    table.close_out(party__points="30", party__advancements="1")
    table.other.submit(*plain_advancement())

    page = preview(table, party__points="3")
    assert "Oru Instead: Grant an advancement; Award 3 Character Points Character Points 36 → 9" in page
    assert points(table) == [36, 36]
    page.press("Record it", reason="A slip of the thumb.")

    assert points(table) == [9, 9]
    assert (table.other.sheet.rank, table.other.sheet.advancements) == ("Novice +2", 0)
    history = table.other.page("history")
    assert all(each in history for each in ("Mended by entry 3", "A slip of the thumb."))
    assert "36 → 9" in history.follow("Character Points")
    assert "gail mended Oru's awards for #1 The Blockade." in table.other.open("/notices/")
    assert import_copy(table.other, "Copy").sheet == table.other.sheet


def test_a_character_whose_awards_are_right_gets_no_entry(table, oru):
    table.close_out(party__points="3")

    mend(table, **{f"each{oru.pk}__extra_points": "1"})

    assert [each.entry_count for each in table.campaign.characters.order_by("pk")] == [2, 3]


@pytest.mark.postgres
def test_attendance_is_mended_both_ways(table, oru):
    vesna = table.player.character
    table.close_out(party__points="3", present=vesna.pk, **{f"each{vesna.pk}__extra_points": "2"})

    page = preview(table, present=oru.pk)
    assert "Oru Mark as present Award 3" in page
    assert "Vesna Mark as absent Undo “Earned 5" in page
    journal = page.press("Record it")

    assert (points(table), list(GameSession.objects.get().characters.all())) == ([6, 9], [oru])
    assert (points_at(table.player, 1), points_at(table.other, 1)) == (6, 9)
    assert "Vesna" in journal.follow("Catch someone up")
    assert "Nothing differs" in preview(table)


def test_attendance_alone_is_mended_without_an_entry(table, oru):
    table.close_out()

    mend(table, present=oru.pk)

    assert (list(GameSession.objects.get().characters.all()), table.player.character.entry_count) == (
        [oru],
        1,
    )


@pytest.mark.postgres
def test_every_later_game_sessions_sheet_follows(table):
    table.close_out(party__points="30")
    table.player.submit(spend(2))
    table.close_out(party__points="1")
    table.player.submit(spend(1))

    mend(table, party__points="3")

    assert (points_at(table.player, 1), points_at(table.player, 2), points(table)) == (9, 8, [7])
    assert "undone later" not in table.player.page("sheet_at_game_session", 2)
    mend(table, 2, party__points="5")
    mend(table, party__points="4")
    assert (points_at(table.player, 1), points_at(table.player, 2), points(table)) == (10, 13, [12])


def test_the_sheets_follow_an_undo_and_a_catch_up_too(table, oru):
    journal = table.close_out(party__points="30", present=table.player.character.pk)

    journal.follow("Undo the awards").press("Undo", reason="Wrong night.")
    journal.follow("Catch someone up").press("Preview", {"party.points": "3"}, awarded=oru.pk).press(
        "Record it"
    )

    assert (points_at(table.player, 1), points_at(table.other, 1)) == (6, 9)


def test_catching_up_offers_the_mended_awards(table):
    table.close_out(party__points="30")
    journal = mend(table, party__points="3")
    table.accept(table.other, "Late")

    assert journal.follow("Catch someone up").value("party.points") == "3"
    assert "Late" not in preview(table, party__points="4").soup.select_one(".card.accent").get_text()


def test_someone_caught_up_keeps_the_awards_and_follows_the_mend(table, oru):
    journal = table.close_out(party__points="30", present=table.player.character.pk)
    journal.follow("Catch someone up").press("Preview", awarded=oru.pk).press("Record it")

    mend(table, party__points="3")

    assert (points(table), oru.game_sessions.count()) == ([9, 9], 0)


def test_someone_caught_up_with_less_is_left_as_they_are(table, oru):
    journal = table.close_out(party__points="4", present=table.player.character.pk)
    journal.follow("Catch someone up").press("Preview", {"party.points": "2"}, awarded=oru.pk).press(
        "Record it"
    )
    assert "Leave Oru's sheet as it is, with “Earned 2 Character Points”" in reopen(table)

    mend(table, party__points="5")

    assert points(table) == [11, 8]


@pytest.fixture
def blocked(table, oru):
    table.close_out(party__points="3", party__advancements="1")
    table.other.submit(*plain_advancement())
    page = preview(table, party__advancements="0")
    assert "Oru has used these awards. Entry 2 (Advanced to Novice +2;" in page
    assert not page.soup.find(attrs={"name": "record"})
    return page


def test_what_was_spent_can_be_undone_too(table, blocked):
    page = blocked.press("Undo entry 2 too")
    assert "Undo “Advanced to Novice" in page
    page.press("Record it")

    sheet = table.other.sheet
    assert (sheet.rank, sheet.advancements, sheet.character_points) == ("Novice +1", 0, 9)
    assert table.other.page("history").find("button", "Work on these picks again")


def test_or_that_character_is_left_out(table, blocked):
    blocked.press("Leave Oru out").press("Record it")

    assert (table.other.sheet.rank, table.other.character.entry_count) == ("Novice +2", 3)
    assert table.player.sheet.advancements == 1
    assert "Nothing differs" in preview(table)


@pytest.mark.parametrize(("way", "oru_has"), [("Undo entry 2 too", 6), ("Leave Oru out", 9)])
@pytest.mark.postgres
def test_undoing_the_awards_is_no_dead_end(table, blocked, way, oru_has):
    page = table.gm.open(table.url("undo_close_out", 1))

    page.follow(way).press("Undo", reason="Wrong night.")

    assert points(table) == [6, oru_has]


def test_awards_that_were_undone_can_be_given_again(table):
    table.close_out(party__points="30").follow("Undo the awards").press("Undo", reason="Too many.")
    assert "These awards were undone." in reopen(table)

    mend(table, party__points="3")

    assert (points(table), points_at(table.player, 1)) == ([9], 9)


def test_one_characters_undone_awards_stay_undone_unless_the_gm_says(table, oru):
    table.close_out(party__points="30")
    table.gm.open(f"{oru.get_absolute_url()}history/1/undo/").press("Undo", reason="Asleep.")

    mend(table, party__points="3")
    assert points(table) == [9, 6]
    mend(table, left_out=[])
    assert points(table) == [9, 9]


def test_someone_who_is_marked_present_again_gets_the_mended_awards(table, oru):
    table.close_out(party__points="30")
    mend(table, party__points="3", present=oru.pk)

    mend(table, present=[oru.pk, table.player.character.pk])

    assert points(table) == [9, 9]


def test_awards_that_were_all_undone_open_with_their_extras(table, oru):
    journal = table.close_out(party__points="30", **{f"each{oru.pk}__extra_points": "2"})
    journal.follow("Undo the awards").press("Undo", reason="Too many.")

    mend(table, party__points="3")

    assert points(table) == [9, 11]


def test_mended_awards_can_be_undone(table):
    table.close_out(party__points="30")
    mend(table, party__points="3").follow("Undo the awards").press("Undo", reason="Wrong night.")

    assert (points(table), points_at(table.player, 1)) == ([6], 6)


def test_a_waiting_proposal_that_would_break_is_shown(table, oru):
    table.close_out(party__advancements="1")
    table.other.propose(*talent_advancement())

    assert "This would break Oru's waiting proposal" in preview(table, party__advancements="0")


def test_a_sheet_that_changed_since_the_preview_is_shown_again(table):
    table.close_out(party__points="30")
    page = preview(table, party__points="3")
    table.player.submit(spend())

    again = page.press("Record it")

    assert ("Nothing was recorded" in again, "35 → 8" in again, points(table)) == (True, True, [35])


def test_a_purchase_during_the_preview_is_no_damage(table):
    table.close_out(party__points="30")
    form = reopen(table)

    with just_after(MendForm, "read", lambda: table.player.submit(spend())):
        page = form.press("Preview", {"party.points": "3"})

    assert "no longer gives this sheet" not in page
    page.press("Record it").press("Record it")
    assert points(table) == [8]


def test_a_purchase_while_the_mend_is_worked_out_is_kept_and_shown(table, oru):
    table.close_out(party__points="30")
    page = preview(table, party__points="3")

    with just_after(ledger, "prepare_all", lambda: table.player.submit(spend())):
        page = page.press("Record it")

    assert ("changed while this was open" in page, points(table)) == (True, [35, 36])
    page.press("Preview").press("Record it")
    assert points(table) == [8, 9]


def test_a_close_out_while_the_mend_is_worked_out_gets_its_mended_sheet_too(table):
    table.close_out(party__points="30")
    page = preview(table, party__points="3")

    with just_after(ledger, "prepare_all", table.close_out):
        page = page.press("Record it")
    page.press("Preview").press("Record it")

    assert points_at(table.player, 2) == 9


def test_a_purchase_while_a_close_out_is_worked_out_is_kept(table):
    with just_after(ledger, "prepare_all", lambda: table.player.submit(spend())):
        table.close_out(party__points="3")

    assert points(table) == [8]


def test_a_correction_since_is_named(table):
    table.close_out(party__points="30")
    table.gm.award(table.player.character, step("correct", sheet={"character_points": 9}))

    assert "Entry 2 has since corrected the character points" in preview(table, party__points="3")


def test_advancements_that_did_not_fit_are_no_difference(table):
    table.accept(table.other, "Oru", rank="Elite +5")
    table.close_out(party__advancements="3", party__points="30")

    mend(table, party__points="3")

    assert (table.other.sheet.advancements, table.other.sheet.character_points) == (1, 9)


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_it_is_recorded_once_when_two_gms_send_it_at_once(table):
    table.close_out(party__points="30")

    race(*[(preview(table, party__points="3"), "Record it") for _ in range(4)])

    assert (points(table), table.player.character.entry_count) == ([9], 3)


def test_c22_mends_extra_upgrades_under_a_level_that_is_spent(db):
    table, one, _ = game("c22")
    table.close_out(party__levels="1", **{f"each{one.pk}__card_upgrades": "3"})
    assert reopen(table).value(f"each{one.pk}.card_upgrades") == "3"

    mend(table, **{f"each{one.pk}__card_upgrades": "1"})

    assert (table.player.sheet.level, table.player.sheet.card_upgrades) == (2, 2)


def test_four_color_keeps_the_bonus_die_and_what_a_later_level_allows(db):
    table, one, _ = game("four-color-hack", xp=4)
    table.close_out(**{f"each{one.pk}__bonus_die": "d20"})
    table.player.page("roll", "level_up").press(
        "Roll the dice", {"level_up.d8": "body", "level_up.twice": "DEX"}
    )
    assert reopen(table).value(f"each{one.pk}.bonus_die") == "d20"

    mend(table, party__ends_issue="true")

    sheet = table.player.sheet
    assert (sheet.level, sheet.xp, sheet.improvement_die, sheet.may_spend_dice) == (2, 4, "d4", True)


def test_fallen_empire_goes_on_awarding_the_absent_but_not_a_latecomer(db):
    table, one, _ = game("fallen-empire")
    table.close_out(party__outcome="success", present=one.pk)
    table.accept(table.other, "Late")

    mend(table, party__outcome="partial")

    assert [each.sheet.points for each in table.campaign.characters.order_by("pk")] == [12, 12, 10]


def test_a_game_of_your_own_is_mended_after_a_rename(db):
    table = Table.playing(b'title = "Ours"\n[points.XP]\n[groups.Might]\n')
    one, _ = table.accept(table.player, "One"), table.accept(table.other, "Two")
    table.close_out(party__xp="30", **{f"each{one.pk}__xp": "2"})
    draft = table.gm.open(table.url("game_editor")).follow("Edit XP").press("Keep in", name="Marks")
    draft.follow("Review and save").press("Save the game")
    assert reopen(table).value(f"each{one.pk}.marks") == "2"

    mend(table, party__marks="3", present=one.pk)

    sheets = [table.player.sheet, table.other.sheet]
    assert [(each.points, each.sessions) for each in sheets] == [({"Marks": 5}, 1), ({"Marks": 0}, 0)]
    assert table.player.page("sheet_at_game_session", 1).response.context["sheet"].points == {"XP": 5}


def test_someone_whom_a_mend_left_with_nothing_follows_the_next(db):
    table, one, _ = game("c22")
    table.close_out(party__levels="1", **{f"each{one.pk}__card_upgrades": "1"})

    mend(table, party__levels="0")
    mend(table, party__levels="1")

    assert [each.sheet.level for each in (table.player, table.other)] == [2, 2]


def test_someone_caught_up_with_more_is_not_taken_to_have_an_extra(table, oru):
    journal = table.close_out(party__points="2", present=table.player.character.pk)
    journal.follow("Catch someone up").press("Preview", {"party.points": "4"}, awarded=oru.pk).press(
        "Record it"
    )

    mend(table, party__points="4")

    assert points(table) == [10, 10]


def test_someone_left_out_stays_so_until_the_gm_says(table, oru):
    table.close_out(party__points="30")
    table.other.submit(spend(20))
    preview(table, party__points="3").press("Leave Oru out").press("Record it")

    mend(table, party__points="15")
    assert points(table) == [21, 16]
    mend(table, left_out=[])
    assert points(table) == [21, 1]


def test_someone_left_out_keeps_their_extras(table, oru):
    table.close_out(party__points="30", **{f"each{oru.pk}__extra_points": "2"})
    table.other.submit(spend(20))
    preview(table, party__points="3").press("Leave Oru out").press("Record it")

    mend(table, party__points="15", left_out=[])

    assert points(table) == [21, 3]


def test_someone_caught_up_with_other_awards_keeps_their_extras(table, oru):
    journal = table.close_out(party__points="4", present=table.player.character.pk)
    typed = {"party.points": "1", f"each{oru.pk}.extra_points": "2"}
    journal.follow("Catch someone up").press("Preview", typed, awarded=oru.pk).press("Record it")

    mend(table, left_out=[])

    assert points(table) == [10, 12]


def test_someone_whose_awards_alone_were_undone_keeps_their_extras(table, oru):
    table.close_out(party__points="3", **{f"each{oru.pk}__extra_points": "2"})
    table.gm.open(f"{oru.get_absolute_url()}history/1/undo/").press("Undo", reason="Asleep.")

    mend(table, left_out=[])

    assert points(table) == [9, 11]


def test_someone_retired_during_a_mend_is_not_taken_to_have_an_extra(table, oru):
    table.close_out(party__points="30")
    set_retired(character=oru, actor=table.gm.user, retired=True)
    mend(table, party__points="3")
    set_retired(character=oru, actor=table.gm.user, retired=False)

    mend(table, left_out=[])

    assert points(table) == [9, 9]


def test_an_old_game_sessions_extras_are_found_from_its_awards(table, oru):
    table.close_out(party__points="30", **{f"each{oru.pk}__extra_points": "2"})
    GameSession.objects.update(own_answers={})

    mend(table, party__points="3")

    assert points(table) == [9, 11]


def test_a_mend_that_is_undone_with_another_is_named(table):
    table.accept(table.other, "Oru", rank="Elite +5")
    table.close_out(party__points="1")
    table.close_out(party__points="30", party__advancements="1")
    mend(table, 2, party__points="3")

    page = preview(table, party__advancements="1").press("Undo entry 3 too")

    assert "Undo “The awards were mended: Earned an advancement; Earned 3 Character Points”" in page


def test_a_past_sheet_keeps_its_rules_and_a_newer_balance_is_explained(db):
    table = Table.playing(b'title = "Ours"\n[points.XP]\n[groups.Might]\n')
    table.accept(table.player)
    table.close_out(party__xp="30")
    draft = table.gm.open(table.url("game_editor")).follow("Add a balance").press("Keep in", name="Glory")
    draft.follow("Review and save").press("Save the game")

    assert "under the sheet and the rules of that time" in preview(table, party__glory="1")
    mend(table, party__xp="3")

    assert table.player.page("sheet_at_game_session", 1).response.context["sheet"].points == {"XP": 3}
