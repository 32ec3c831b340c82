from datetime import date
from uuid import uuid4

import pytest

from campaigns.advancement.close_out import Answers, close_out
from campaigns.campaign.models import GameSession
from rules.engine.refusals import Refusal
from tests.site.pages import text_of
from tests.site.table import Table
from tests.site.test_races import race
from tests.steps import plain_advancement, step, talent_advancement


@pytest.fixture
def oru(table):
    return table.accept(table.other, "Oru")


def preview(table, typed=None, **more):
    return table.gm.open(table.url("close_out")).press("Preview", typed, title="The Blockade", **more)


def test_one_form_previews_and_then_records_for_those_present(table, oru):
    vesna = table.player.character
    awards = {"party.advancements": "1", "party.points": "3", f"each{vesna.pk}.extra_points": "2"}

    page = preview(table, awards, present=vesna.pk, played_on="2026-03-01", recap="We **ran** it.")
    page = page.press("Preview")  # A date so long ago is questioned once.
    assert "Vesna Character Points 6 → 11 Advancements 1 → 2" in page
    assert not GameSession.objects.exists()
    journal = page.press("Record it")

    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (11, 6)
    assert "#1 The Blockade 1 March 2026" in journal
    assert journal.soup.select_one(".prose strong").get_text() == "ran"
    assert list(GameSession.objects.get(played_on=date(2026, 3, 1)).characters.all()) == [vesna]


def test_it_is_all_or_nothing_and_names_who_stopped_it(table, oru):
    party = [table.player.character, oru]
    awards = dict.fromkeys(party, table.campaign.system.read_steps([step("grant_advancement")]))
    table.gm.award(oru, step("correct", sheet={"rank": "Legend"}))

    with pytest.raises(Refusal, match="Oru: Legend is the last rank"):
        close_out(
            campaign=table.campaign,
            gm=table.gm.user,
            played_on=date(2026, 3, 1),
            title="The Blockade",
            answers=Answers({}),
            present=party,
            awards=awards,
            idempotency_key=uuid4(),
        )

    assert (GameSession.objects.count(), table.player.sheet.advancements) == (0, 1)


def test_a_mistake_keeps_what_was_typed(table, oru):
    page = preview(table, {f"each{oru.pk}.extra_points": "501"}, recap="A long recap.")

    assert "must be from 0 to 500" in page
    assert page.value("recap") == "A long recap."


@pytest.mark.parametrize(
    ("rank", "had", "has"), [("Legend", 0, 0), ("Elite +4", 2, 2), ("Elite +4", 1, 2), ("Elite +4", 0, 2)]
)
def test_each_gets_the_advancements_that_fit_and_the_points(table, rank, had, has):
    table.accept(table.other, "Oru", rank=rank, advancements=had)
    journal = table.close_out(party__advancements="3", party__points="3")
    late = table.accept(table.other, "Late", rank=rank, advancements=had)
    journal.follow("Catch someone up").press("Preview", awarded=late.pk).press("Record it")

    sheets = [each.sheet for each in table.campaign.characters.order_by("pk")]
    assert [(each.advancements, each.character_points) for each in sheets] == [(4, 9), (has, 9), (has, 9)]


def test_only_what_was_previewed_is_recorded(table):
    page = preview(table, {"party.points": "3"})

    assert "6 → 36" in page.press("Record it", {"party.points": "30"})
    assert not GameSession.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_it_is_recorded_once_when_sent_several_times_at_once(table, oru):
    race(*[(preview(table, {"party.points": "3"}), "Record it")] * 5)

    assert (GameSession.objects.count(), table.other.sheet.character_points) == (1, 9)


def test_an_absentee_and_a_latecomer_are_caught_up_once(table, oru):
    journal = table.close_out(party__points="3", present=table.player.character.pk)
    late = table.accept(table.other, "Late")
    form, second_tab = journal.follow("Catch someone up"), journal.follow("Catch someone up")
    assert "Vesna" not in form

    form.press("Preview", awarded=[oru.pk, late.pk], present=late.pk).press("Record it")
    second_tab.press("Preview", awarded=oru.pk)

    assert [each.sheet.character_points for each in table.campaign.characters.all()] == [9, 9, 9]
    assert sorted(each.name for each in GameSession.objects.get().characters.all()) == ["Late", "Vesna"]


def test_the_journal_lists_the_changes_that_followed_each_game_session(table):
    table.close_out("First", party__points="1")
    table.player.submit(*plain_advancement())
    table.close_out("Second")

    second, first = (text_of(each) for each in table.other.open(table.url("journal")).soup.select("article"))

    assert "Earned 1 Character Point" in first
    assert "Learned the power Telepathy" in first
    assert "Vesna" not in second


def test_a_recap_is_sanitised(table):
    recap = "# Night\n<script>x</script> [a](javascript:x) ![b](http://example.org/b.png) <b onclick=x>"

    prose = table.close_out(recap=recap).soup.select_one(".prose")

    assert {tag.name for tag in prose.find_all()} == {"h3", "p", "a"}
    assert [link["href"] for link in prose.find_all("a")] == ["http://example.org/b.png"]


@pytest.mark.postgres
def test_two_gms_editing_a_recap_do_not_silently_overwrite_each_other(table):
    journal = table.close_out(recap="One.")
    first, second, third = (journal.follow("Edit") for _ in range(3))
    first.press("Save", recap="Two.")

    assert "Two." in second.press("Save", title="Renamed")
    conflict = third.press("Save", recap="Three.")
    assert "Someone else has changed “Recap” to: Two." in conflict
    assert "#1 Renamed" in conflict.press("Save")
    assert GameSession.objects.get().recap == "Three."


def test_the_gm_is_told_how_many_game_sessions_a_character_has_played(table, oru):
    table.close_out()
    table.close_out(present=oru.pk)
    table.player.propose(*talent_advancement())

    assert "Has played 1 game session." in table.gm.open("/queue/")


def game(key, **sheet):
    table = Table(key)
    return table, table.accept(table.player, "One", **sheet), table.accept(table.other, "Two", **sheet)


def test_c22_grants_levels_and_counts_the_game_sessions_since_the_last(db):
    table, one, _ = game("c22")
    table.close_out(party__levels="1", **{f"each{one.pk}__card_upgrades": "2"})
    table.close_out()
    table.close_out()

    assert [(each.sheet.level, each.sheet.card_upgrades) for each in (table.player, table.other)] == [
        (2, 3),
        (2, 1),
    ]
    for page in (table.url("close_out"), table.url("award", "grant_level")):
        assert "2 game sessions closed out since the last level" in table.gm.open(page)


def test_catching_up_on_an_old_level_leaves_the_count_alone(db):
    table, one, two = game("c22")
    first = table.close_out(party__levels="1", present=one.pk)
    table.close_out(party__levels="1")
    table.close_out()

    first.follow("Catch someone up").press("Preview", awarded=two.pk).press("Record it")

    assert table.other.sheet.level == 3
    assert "1 game session closed out since the last level" in table.gm.open(table.url("close_out"))


def test_four_color_takes_each_heros_own_bonus_die(db):
    table, one, two = game("four-color-hack")
    table.close_out(**{f"each{one.pk}__bonus_die": "d20"})
    table.close_out(party__ends_issue="true", **{f"each{two.pk}__bonus_die": "d10"})

    assert [(each.sheet.xp, each.sheet.improvement_die) for each in (table.player, table.other)] == [
        (6, "d4"),
        (5, "d4"),
    ]


def test_a_close_out_shows_the_proposal_that_it_would_break(db):
    table, _, _ = game("four-color-hack", improvement_die="d6", may_spend_dice=True)
    table.player.propose(step("add_power", container="Hive", name="Sting", die="d6", limitation="Smoke"))

    page = preview(table)
    assert "This would break One's waiting proposal" in page
    page.press("Approve first").press("Record it")

    assert (list(table.player.sheet.containers), table.player.sheet.xp) == (["Hive"], 1)


def test_fallen_empire_counts_the_adventures_length_and_awards_all_the_living(db):
    table, one, _ = game("fallen-empire")
    table.gm.award(table.accept(table.other, "Dead"), step("die"))
    table.close_out()
    table.close_out()

    table.close_out(party__outcome="success", present=one.pk)

    assert [each.sheet.points for each in table.campaign.characters.order_by("pk")] == [15, 15, 10]
    assert table.gm.open(table.url("close_out")).value("party.sessions") == "1"


def test_catching_no_one_up_says_so(table):
    form = table.close_out(party__points="3").follow("Catch someone up")

    assert "Nothing would change" in form.press("Preview")
