"""The clocks and counters that belong to a campaign."""

import re
import uuid

import pytest

from campaigns.deletion.operations import set_archived
from campaigns.notices.live import seen_changes
from campaigns.pages.live_events import PlayShown, listener_for, next_events


def settings_of(table):
    return table.gm.open(table.url("clocks"))


def add(table, name="Doom", **typed):
    return settings_of(table).press("Add to the campaign", {"name": name} | typed)


def values(table):
    return {each.name: str(each.mark_value) for each in table.campaign.clocks.all()}


def listeners(*people):
    return [
        listener_for(each.user, seen_changes(each.user.pk), PlayShown(each.table.id, 0, 0)) for each in people
    ]


def test_players_tick_the_partys_counter_and_only_a_gm_ticks_a_doom_clock(table):
    table.gm.open(table.campaign).follow("Add a clock").press("Add to the campaign", name="Doom")
    add(table, "Rations", show="remaining", maximum="20", audience="open")
    page, gms_page = table.player.open(table.campaign), table.gm.open(table.campaign)

    page.press("Rations: subtract", amount="4")
    gms_page.press("Rations: subtract").press("Doom: add")

    assert values(table) == {"Doom": "1/6", "Rations": "15/20"}
    assert not page.soup.select('[aria-label="Doom: add"]')
    assert table.player.post(*gms_page.request_for("Doom: add")).status == 403
    assert table.player.open(table.url("clocks")).status == 403


def test_a_clock_is_edited_moved_and_removed_and_keeps_its_ticks(table):
    add(table)
    page = add(table, "Seals", show="single boxes", maximum="3")
    table.gm.open(table.campaign).press("Seals, box 2")

    boxes = table.player.open(table.campaign).soup.select("i.box")
    assert [box["data-number"] for box in boxes] == ["1", "2", "3"]

    page = page.press("Save Seals", name="Wards", maximum="4").press("Move up: Wards")
    assert list(values(table).items()) == [("Wards", "1/4"), ("Doom", "0/6")]

    page.press("Remove Doom")
    assert values(table) == {"Wards": "1/4"}


def test_an_edit_from_an_old_page_does_not_undo_a_change_of_who_sees_it(table):
    before = add(table)
    settings_of(table).press("Save Doom", audience="secret")

    before.press("Save Doom", maximum="8")

    assert (values(table), "Doom" in table.player.open(table.campaign)) == ({"Doom": "0/8"}, False)


@pytest.mark.parametrize(
    ("typed", "cause"), [({"name": "Fog", "maximum": ""}, "how many segments"), ({"name": "doom"}, "already")]
)
def test_a_clock_that_is_refused_stays_in_its_form(table, typed, cause):
    page = add(table).press("Add to the campaign", typed)

    assert (cause in page, list(values(table))) == (True, ["Doom"])
    assert page.soup.select_one("#new-clock [name=name]")["value"] == typed["name"]


def test_a_secret_clock_changes_nothing_for_a_player_until_it_is_revealed(table):
    def players_page():
        return re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", table.player.open(table.campaign).html)

    add(table, "Rations", audience="open")
    before, (player, gm) = players_page(), listeners(table.player, table.gm)

    add(table, audience="secret").press("Move up: Doom").press("Save Doom", maximum="8")
    table.gm.open(table.campaign).press("Doom: add")
    assert (players_page(), list(next_events([player, gm]))) == (before, [gm])

    settings_of(table).press("Reveal Doom")
    assert ("Doom 1/8" in table.player.open(table.campaign), player in next_events([player])) == (True, True)


def test_a_player_cannot_tell_a_secret_clock_from_none(table):
    add(table, audience="secret")
    keys = [table.campaign.clocks.get().key.hex, uuid.uuid4().hex, "nonsense"]

    answers = {table.player.post(table.url("tick_clock"), {"key": key, "by": 1}).text for key in keys}

    assert (len(answers), values(table)) == (1, {"Doom": "0/6"})


def test_open_pages_hear_of_a_tick_and_of_the_stash(table):
    add(table, audience="open")
    for change in (
        lambda: table.player.open(table.campaign).press("Doom: add"),
        lambda: (
            table.player.open(table.url("stash")).follow("Add gear").press("Add to the list", name="Gold")
        ),
    ):
        waiting = listeners(table.other)
        change()
        assert list(next_events(waiting)) == waiting


def test_an_archived_campaign_shows_its_clocks_and_refuses_changes(table):
    add(table)
    before = table.gm.open(table.campaign)
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    assert before.press("Doom: add").status == 403
    page = table.gm.open(table.campaign)
    assert ("Doom 0/6" in page, page.soup.select("#clocks form")) == (True, [])
