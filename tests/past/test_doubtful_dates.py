"""A game session's date that looks like a slip is questioned once."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.past.scenes import add_recap, played_before

QUESTION = "Correct the date or, if it is right, send the form again."


def days_ago(days):
    return str(timezone.now().date() - timedelta(days=days))


def dates(table):
    return [str(each.played_on) for each in table.campaign.game_sessions.order_by("number")]


def preview(table, day):
    form = table.gm.open(table.url("close_out"))
    return form.press("Preview", {"party.points": "3"}, title="The Ferry", recap="We paid.", played_on=day)


def test_a_close_out_in_2062_is_questioned_and_keeps_what_was_typed(table):
    asked = preview(table, "2062-03-01")

    assert f"1 March 2062 is in the future. {QUESTION}" in asked
    assert "Record it" not in asked
    assert [asked.value(name) for name in ("played_on", "recap", "party.points")] == [
        "2062-03-01",
        "We paid.",
        "3",
    ]
    assert "1 March 2063 is in the future." in asked.press("Preview", played_on="2063-03-01")
    asked.press("Preview").press("Record it")
    assert dates(table) == ["2062-03-01"]


def test_a_date_that_is_changed_after_the_preview_is_questioned_too(table):
    assert QUESTION in preview(table, days_ago(1)).press("Record it", played_on="2062-03-01")
    assert dates(table) == []


def test_a_close_out_is_questioned_only_if_it_is_long_before_the_last(table):
    assert "is a long time ago." in preview(table, days_ago(365))
    table.close_out(played_on=days_ago(7))

    assert "is long before game session 1, on" in preview(table, days_ago(365))
    assert QUESTION not in preview(table, days_ago(30))
    assert QUESTION not in preview(table, days_ago(-1))


def test_an_edit_is_questioned_only_if_it_changes_the_date(table):
    table.close_out()
    url = table.url("edit_game_session", 1)

    asked = table.gm.open(url).press("Save", played_on="2062-03-01", title="The Toll")
    assert (QUESTION in asked, dates(table)) == (True, [days_ago(0)])

    assert "#1 The Toll 1 March 2062" in asked.press("Save")
    assert "#1 The Ford 1 March 2062" in table.gm.open(url).press("Save", title="The Ford")


@pytest.mark.parametrize(
    ("day", "doubt"),
    [
        ("2062-03-01", "1 March 2062 is in the future."),
        ("0026-03-01", "1 March 26 is a long time ago."),
        ("2025-03-01", "1 March 2025 is long after game session 3, on 8 March 2024."),
    ],
)
def test_an_earlier_game_session_is_questioned_when_it_is_added_or_edited(table, day, doubt):
    add_recap(played_before(table), "3", typed_date="2024-03-08")
    add_recap(table, "1")

    assert doubt in table.gm.open(table.url("edit_game_session", 1)).press("Save", typed_date=day)
    asked = add_recap(table, "2", typed_date=day)
    assert doubt in asked
    asked.press("Add it to the journal")
    assert dates(table) == ["None", day, "2024-03-08"]
