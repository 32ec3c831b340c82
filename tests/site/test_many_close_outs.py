"""Closing out a plan, two tables at once, and who ran each."""

from datetime import timedelta
from importlib import import_module
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.utils import timezone

from campaigns.campaign.models import GameSession, Role
from campaigns.common.editing import Edit
from campaigns.deletion.accounts import delete_account
from campaigns.schedule.models import Reply
from campaigns.schedule.planning import cancel, edit_plan, plan_game_session
from campaigns.schedule.repeats import PLANNED_AHEAD
from tests.site.pages import text_of
from tests.site.table import Table
from tests.site.test_races import race
from tests.steps import plain_advancement, step


def plan(table, gm, *characters, title="The Siege", hours_ago=3, **details):
    """Plan a game session that has begun, to which these characters have said yes."""
    began = timezone.now() - timedelta(hours=hours_ago)
    planned = table.campaign.planned_game_sessions.create(gm=gm.user, title=title, starts_at=began, **details)
    for each in characters:
        planned.answers.create(character=each, reply=Reply.YES)
    return planned


def close(table, gm, planned):
    return gm.open(table.url("close_out_planned", planned.pk))


def ticks(page, name="present"):
    """Return whether each listed character is ticked, by name."""
    boxes = page.soup.select(f"[type=checkbox][name={name}]")
    return {text_of(box.parent.b): box.has_attr("checked") for box in boxes}


@pytest.fixture
def vesna(table):
    return table.player.character


@pytest.fixture
def oru(table):
    return table.accept(table.other, "Oru")


@pytest.fixture
def gus(table):
    return table.seat("gus", Role.GM)


def test_a_plans_close_out_begins_from_who_said_yes_and_keeps_its_notes(table, vesna, oru, gus):
    planned = plan(table, table.gm, vesna, gm_notes="The bell is a mimic.")

    form = close(table, gus, planned)
    assert ticks(form) == {"Oru": False, "Vesna": True}
    assert (form.value("title"), form.value("played_on")) == ("The Siege", str(planned.starts_at.date()))
    journal = form.press("Preview", {"party.points": "3"}).press("Record it")

    assert "Run by gail" in journal
    assert "The bell is a mimic." in journal
    assert "mimic" not in table.player.open(journal.url)
    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (9, 6)
    assert GameSession.objects.get().planned == planned


def test_a_plan_that_nobody_answered_begins_with_everyone(table, oru):
    assert ticks(close(table, table.gm, plan(table, table.gm))) == {"Oru": True, "Vesna": True}


@pytest.mark.parametrize(
    ("typed", "kept"), [("Bell.", "Bell.\nRope."), ("Bell. It bit.", "Bell. It bit.\n\nRope."), ("", "Rope.")]
)
def test_notes_added_to_the_plan_while_the_form_is_open_are_kept(table, typed, kept):
    planned = plan(table, table.gm, gm_notes="Bell.")
    preview = close(table, table.gm, planned).press("Preview", gm_notes=typed)

    edit_plan(planned=planned, gm=table.gm.user, edits={"gm_notes": Edit("Notes", "Bell.", "Bell.\nRope.")})
    preview.press("Record it")

    assert GameSession.objects.get().gm_notes == kept


def test_closing_out_one_of_a_series_plans_another(table):
    soon = timezone.now() + timedelta(hours=1)
    planned = plan_game_session(
        campaign=table.campaign, gm=table.gm.user, times=[soon], weeks_apart=1, idempotency_key=uuid4()
    )

    close(table, table.gm, planned).press("Preview", title="Ash").press("Record it")

    assert table.campaign.planned_game_sessions.open().count() == PLANNED_AHEAD


def test_a_plan_is_closed_out_once(table, vesna, oru, gus):
    planned = plan(table, table.gm, vesna)
    second = close(table, gus, planned).press("Preview", present=oru.pk, title="Other", recap="Mine.")
    close(table, table.gm, planned).press("Preview").press("Record it")

    refused = second.press("Record it").press("Preview")

    assert "closed out already, as #1 The Siege" in refused
    assert refused.value("recap") == "Mine."
    assert close(table, gus, planned).url == GameSession.objects.get().get_absolute_url()


def test_a_cancelled_plan_is_not_closed_out_but_what_was_typed_can_be(table):
    planned = plan(table, table.gm)
    preview = close(table, table.gm, planned).press("Preview", recap="We played anyway.")
    cancel(planned=planned, gm=table.gm.user)

    refused = preview.press("Record it")

    assert "was cancelled" in refused
    assert "was cancelled" in close(table, table.gm, planned)
    assert "We played anyway." in refused.press("Preview it without the plan").press("Record it")
    assert table.campaign.planned_game_sessions.get().game_session is None


def test_the_plain_button_leads_a_gm_to_the_plan_that_they_have_just_played(table, gus):
    plan(table, table.gm, title="Long ago", hours_ago=24 * 30)
    plan(table, table.gm, title="Next week", hours_ago=-24 * 7)
    assert "Was this evening planned?" in table.gm.open(table.url("close_out"))
    planned = plan(table, table.gm)

    form = table.gm.open(table.url("journal")).follow("Close out a game session")

    assert form.url == table.url("close_out_planned", planned.pk)
    assert gus.open(table.url("close_out")).follow("The Siege").url == form.url
    form.follow("Close out another evening").press("Preview", title="A one-off").press("Record it")
    assert table.campaign.planned_game_sessions.open().count() == 3


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
@pytest.mark.parametrize("are_planned", [True, False])
def test_two_gms_close_out_their_tables_at_once(table, vesna, oru, gus, are_planned):
    presses = []
    for gm, character, points in ((table.gm, vesna, 1), (gus, oru, 2)):
        if are_planned:
            form, typed = close(table, gm, plan(table, gm, character)), {}
        else:
            form, typed = gm.open(table.url("close_out")), {"title": f"{character}", "present": character.pk}
        presses.append((form.press("Preview", typed | {"party.points": points}), "Record it"))

    race(*presses)

    played = {(each.gm, each.characters.get()) for each in GameSession.objects.filter(number__in=(1, 2))}
    assert played == {(table.gm.user, vesna), (gus.user, oru)}
    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (7, 8)


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
@pytest.mark.parametrize("is_planned", [True, False])
def test_two_gms_closing_out_one_table_at_once_record_it_once(table, gus, is_planned):
    url = table.url("close_out_planned", plan(table, gus).pk) if is_planned else table.url("close_out")
    forms = [gm.open(url).press("Preview", {"party.points": "3"}, title=gm.user) for gm in (table.gm, gus)]

    race(*((form, "Record it") for form in forms))

    assert (GameSession.objects.count(), table.player.sheet.character_points) == (1, 9)


@pytest.mark.parametrize(
    ("title", "present", "reason"),
    [
        ("Ash", ["Vesna"], "with Vesna in it"),
        ("the blockade", ["Oru"], "this title and date"),
        ("Ash", [], "as “The"),
    ],
)
def test_an_evening_that_may_be_in_the_journal_is_asked_about_once(table, vesna, oru, title, present, reason):
    ids = [each.pk for each in (vesna, oru) if each.name in present]
    preview = table.gm.open(table.url("close_out")).press("Preview", title=title, present=ids)
    table.close_out(present=vesna.pk)

    refused = preview.press("Record it")

    assert reason in refused
    assert table.campaign.game_session_count == 1
    assert f"#2 {title}" in refused.press("Preview").press("Record it")


def test_another_tables_close_out_leaves_noted_dice_and_awards_by_hand_alone(db):
    table = Table("four-color-hack")
    gus, one, two = (
        table.seat("gus", Role.GM),
        table.accept(table.player, "One"),
        table.accept(table.other, "Two"),
    )
    table.campaign.characters.update(marks={"bonus_die": 3})
    gus.award(two, step("end_session"))
    previews = [
        close(table, gm, plan(table, gm, hero)).press("Preview") for gm, hero in ((table.gm, one), (gus, two))
    ]
    assert "Not given again to Two" in previews[1]
    xp = table.other.sheet.xp

    previews[0].press("Record it")
    assert table.other.character.marks == {"bonus_die": 3}
    previews[1].press("Record it")

    assert (table.campaign.game_session_count, table.other.sheet.xp) == (2, xp)
    assert "had them by hand" not in gus.open(table.url("close_out"))


def test_each_table_has_its_own_pace(db):
    table = Table("c22")
    gus, one, two = (
        table.seat("gus", Role.GM),
        table.accept(table.player, "One"),
        table.accept(table.other, "Two"),
    )
    table.close_out(present=one.pk)
    table.close_out(present=one.pk)
    table.close_out(present=two.pk, party__levels="1")

    assert "2 game sessions closed out since" in close(table, table.gm, plan(table, table.gm, one))
    assert "2 game sessions" not in close(table, gus, plan(table, gus, two))


def test_a_change_is_listed_after_the_characters_own_table(table, vesna, oru, gus):
    table.close_out("First", present=vesna.pk)
    close(table, gus, plan(table, gus, oru)).press("Preview").press("Record it")

    table.player.submit(*plain_advancement())

    second, first = map(text_of, table.other.open(table.url("journal")).soup.select("article.accent")[-2:])
    assert "Telepathy" in first
    assert "Telepathy" not in second


def test_who_ran_a_game_session_is_shown_only_if_there_is_a_choice(table):
    journal = table.close_out()
    assert "Run by" not in journal
    assert "Run by" not in journal.follow("Edit")

    gus = table.seat("gus", Role.GM)
    first, second = journal.follow("Edit"), journal.follow("Edit")
    assert "valid choice" in first.press("Save", gm=table.player.user.pk)
    assert "Run by gus" in first.press("Save", gm=gus.user.pk)
    conflict = second.press("Save", gm="")
    assert "Someone else has changed “Run by” to: gus" in conflict

    assert "Run by gus" in table.player.open(table.url("journal"))
    zipped = ZipFile(BytesIO(gus.open(table.url("export_campaign")).html))
    assert b"Run by gus." in zipped.read("journal.md")
    assert "Run by" not in conflict.press("Save")


def test_a_game_session_outlives_its_gms_account(table, gus):
    gus.open(table.url("close_out")).press("Preview", title="Ash").press("Record it")

    delete_account(user=gus.user)

    journal = table.player.open(table.url("journal"))
    assert "#1 Ash" in journal
    assert "gus" not in journal


@pytest.mark.postgres
def test_older_game_sessions_take_their_gm_from_their_own_awards(table, vesna, oru, gus):
    table.close_out(party__points="1")
    table.close_out(party__points="1", present=[])
    gus.open(table.url("catch_up", 2)).press("Preview", awarded=oru.pk).press("Record it")
    GameSession.objects.update(gm=None)

    import_module("campaigns.advancement.migrations.0005_who_ran_game_sessions").fill_in_gms(apps, None)

    assert [each.gm for each in GameSession.objects.order_by("number")] == [table.gm.user, None]
