"""A shared sheet has awards of its own, and is never present."""

from campaigns.campaign.models import Role
from campaigns.characters.verifying import find_fault
from campaigns.membership.operations import set_shared_players
from tests.shared_sheets.crews import TIER, named, page_of, start
from tests.site.test_many_close_outs import close, plan


def close_out(table):
    return table.close_out(party__payday="1", **{f"each{named().pk}__score": "1"})


def test_a_close_out_lists_it_apart_with_only_its_own_awards(table):
    form = table.gm.open(table.url("close_out"))
    assert "What the party shares Lampblacks Crew" in form
    assert [box["value"] for box in form.soup.select("[name=present]")] == [str(table.player.character.pk)]

    close_out(table)

    assert (named().sheet.points, table.player.sheet.points) == ({"Coin": 4, "Rep": 2}, {"Coin": 11})
    assert list(table.campaign.game_sessions.get().characters.all()) == [table.player.character]


def test_a_close_out_renews_its_limits(table):
    table.player.submit(TIER, character=named())
    table.close_out()
    table.other.submit(TIER, character=named())

    assert named().sheet.stats["Tier"] == 2


def test_a_mend_changes_its_awards_and_a_catch_up_leaves_it_out(table):
    close_out(table)
    mend, field = table.gm.open(table.url("mend_close_out", 1)), f"each{named().pk}.score"

    assert mend.value(field) == "1"
    assert "Nothing differs" in mend.press("Preview")
    mend.press("Preview", {field: "3"}).press("Record it")
    assert (named().sheet.points, named().sheet.sessions) == ({"Coin": 4, "Rep": 6}, 1)
    assert find_fault(named()) == ""
    assert "Rep 6" in page_of(table.player, "sheet_at_game_session", 1)
    assert "Lampblacks" not in table.gm.open(table.url("catch_up", 1))


def test_the_gms_award_on_its_sheet_is_from_its_game_and_the_partys_leaves_it_out(table):
    form = page_of(table.gm, "character").follow("Give an award")

    assert "Vesna" not in form
    assert "Payday" not in form
    form.press("Give an award", {"award.name": "Score"})
    assert named().sheet.points["Rep"] == 2
    assert "Lampblacks" not in table.gm.open(table.url("award", "award"))


def test_two_tables_both_add_to_what_all_share_and_neither_to_the_others_crew(table):
    gus, oru = table.seat("gus", Role.GM), table.accept(table.other, "Oru")
    start(table.other, "Crew", "Crows")
    set_shared_players(character=named("Crows"), gm=gus.user, players=[table.other.user])
    score = {f"each{named().pk}.score": "1"}
    previews = [
        close(table, gm, plan(table, gm, character)).press("Preview", score)
        for gm, character in ((table.gm, table.player.character), (gus, oru))
    ]
    assert ["Crows" in each for each in previews] == [False, True]

    for each in previews:
        each.press("Record it")

    assert (named().sheet.points["Rep"], named().sheet.sessions, named("Crows").sheet.sessions) == (4, 2, 1)
