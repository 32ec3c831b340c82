"""A game's tracks in each style, their named copies, and resets."""

import json
from functools import partial

import pytest
from pydantic import TypeAdapter

from campaigns.play import mark_copies
from campaigns.play.marks import change_mark, marks_of, shown_marks, with_copies
from campaigns.play.typed_rolls import check_formula, roll_formula
from rules.engine.marks import COUNTER_STYLES, Counter, Mark, MarkChange
from rules.engine.stored_marks import StoredMark
from tests.game_editor.scenes import save
from tests.game_editor.test_rolls_and_sheets import rename
from tests.play.tracks_game import GAME
from tests.site.table import Table
from tests.steps import step

HTMX = {"HX-Request": "true"}


@pytest.fixture
def camp(db):
    table = Table.playing(GAME)
    table.accept(table.player, "Vesna")
    return table


def marks(person):
    return {each.mark.label: str(each) for each in with_copies(marks_of(person.character))}


def change(person, key, **how):
    change_mark(character=person.character, actor=person.user, key=key, **how)


def ticked(person):
    boxes = person.page("character").soup.select("[name=box][aria-pressed=true]")
    return [int(box["data-number"]) for box in boxes]


def set_grit(table, grit):
    table.gm.award(table.player.character, step("set", name="Grit", to=grit))


def add_project(person, name):
    return person.page("character").press("Add another Project", name=name)


def rest(person, name="Long rest"):
    return person.page("character").press(name)


def test_two_people_who_tick_single_boxes_never_undo_each_other(camp):
    sheet, screen = camp.player.page("character"), camp.gm.open(camp.url("screen")).follow("Stress")

    sheet.press("Stress, box 3")
    screen.press("Vesna's Stress, box 3")
    screen.press("Vesna's Stress, box 1")
    assert (ticked(camp.player), shown_marks(camp.player.character)["stress"]) == ([1, 3], 2)

    camp.player.page("character").press("Stress, box 1")
    assert ticked(camp.player) == [3]


def test_a_box_past_a_maximum_that_shrank_comes_back_with_it(camp):
    change(camp.player, "stress", box=4)
    set_grit(camp, 1)
    change(camp.player, "stress", box=2)
    assert marks(camp.player)["Stress"] == "1/3"

    set_grit(camp, 2)
    assert ticked(camp.player) == [2, 4]


@pytest.mark.parametrize(
    ("stored", "how", "after"),
    [
        ([2, 4], MarkChange(by=2), [1, 2, 3, 4]),
        ([2, 4], MarkChange(by=-1), [2]),
        ([2, 4], MarkChange(by=99), [1, 2, 3, 4, 5]),
        ([2, 9], MarkChange(to=0), []),
        ([2], MarkChange(box=6), [2]),
        (2, MarkChange(box=5), [1, 2, 5]),
        (None, MarkChange(box=2), [2]),
    ],
)
def test_a_number_ticks_the_first_empty_boxes_and_clears_the_last(stored, how, after):
    assert Counter("Stress", "single boxes", 5).mark().stored_after(stored, how) == after


@pytest.mark.parametrize("show", COUNTER_STYLES)
@pytest.mark.parametrize("stored", [2, [2, 5]])
def test_every_style_reads_what_another_stored_and_takes_its_taps(show, stored):
    mark = Counter("Stress", show, 5).mark()

    assert (mark.marked(stored), mark.shown(stored)) == (2, 3 if show == "remaining" else 2)
    for how in (MarkChange(by=1), MarkChange(box=4)):
        assert mark.shown(mark.stored_after(stored, how)) == mark.shown(stored) + 1


def test_a_start_follows_its_formula_until_the_track_is_first_changed(camp):
    rest(camp.player, "Breather")
    set_grit(camp, 3)
    assert marks(camp.player)["Sanity"] == "30/99"

    change(camp.player, "sanity", by=-1)
    set_grit(camp, 1)
    assert marks(camp.player)["Sanity"] == "29/99"
    assert Mark("luck", "Luck", 3, start=3).stored_after(None, MarkChange(by=1)) is None


def test_a_track_with_nothing_to_mark_is_hidden(camp):
    set_grit(camp, 0)

    assert "Slots" not in camp.player.page("character")
    assert "Slots" not in camp.gm.open(camp.url("screen"))


def test_a_sections_item_gives_a_track_its_label_and_style(camp):
    page = camp.player.page("character").press("Impending doom: add")

    assert page.soup.select_one("[id$=-doom] .clock circle + circle")["stroke-dasharray"] == "1 6"


LUCK = """
title = "Luck"
tracks = { Luck = { start = 3 }, Doom = { start = 5 }, Fear = { start = 7 } }
[[sections]]
title = "Last stand"
show_if = "MARK(Luck) = 1"
items = [{ name = "Luck", label = "Last luck" }]
[[sections]]
title = "In play"
items = [
    "Luck",
    { name = "Doom", label = "The end", show_if = "MARK(Luck) = 1" },
    { name = "Doom", label = "Fear" },
    { name = "Fear", label = "Nerves" },
]
"""


def test_a_label_that_can_be_hidden_is_used_only_in_its_place(db):
    table = Table.playing(LUCK)
    table.accept(table.player)

    assert marks(table.player) == {"Luck": "3", "Fear": "5", "Nerves": "7"}
    change(table.player, "luck", to=1)
    assert "Last luck" in table.player.page("character")


def test_a_typed_roll_takes_a_tracks_name_or_any_of_its_labels(db):
    table = Table.playing(LUCK)
    table.accept(table.player)
    roll = partial(roll_formula, campaign=table.campaign, actor=table.player.user, die=lambda sides: 1)

    for name, number in {"Luck": 3, "Last luck": 3, "Doom": 5, "Fear": 7, "Nerves": 7}.items():
        assert roll(formula=f"d20+{name}", character=table.player.character).result.total == 1 + number
        check_formula(table.campaign, f"d20+{name}")


def test_copies_are_added_marked_renamed_and_removed(camp):
    add_project(camp.player, "<b>Raft")
    page = camp.player.page("character").press("Project (<b>Raft): add")
    assert "Project (<b>Raft) 1/4" in camp.other.open(camp.campaign)

    page = page.press("Rename Project (<b>Raft)", name="Boat")
    assert (marks(camp.player)["Project"], marks(camp.player)["Project (Boat)"]) == ("0/4", "1/4")

    assert "You removed Boat, which was at 1/4." in page.press("Remove Project (Boat)")
    add_project(camp.player, "Boat")
    assert "no such mark" in page.press("Project (Boat): add")
    assert marks(camp.player)["Project (Boat)"] == "0/4"


@pytest.mark.parametrize(
    ("most", "name", "cause"), [(2, "RAFT", "called Raft already"), (1, "Hut", "the most")]
)
def test_a_copy_that_is_refused_stays_in_its_form(camp, monkeypatch, most, name, cause):
    monkeypatch.setattr(mark_copies, "MAX_COPIES", most)
    request = add_project(camp.player, "Raft").request_for("Add another Project", name=name)

    page = camp.player.post(*request, headers=HTMX)

    assert (cause in page, page.soup.select_one("#add-project [name=name]")["value"]) == (True, name)
    assert cause in camp.player.post(*request)


def test_copies_follow_their_tracks_new_name_and_are_stored_in_a_checked_shape(camp):
    add_project(camp.player, "Raft").press("Project (Raft): add").press("Stress, box 2")
    rename(camp, "track", "Project", "Scheme")
    save(camp)

    stored = camp.player.character.marks
    assert marks(camp.player)["Scheme (Raft)"] == "1/4"
    shape = TypeAdapter(dict[str, StoredMark])
    assert shape.dump_python(shape.validate_json(json.dumps(stored))) == stored


def test_a_reset_says_what_it_changed_and_can_be_undone(camp):
    change(camp.player, "hit_points", to=3)
    change(camp.player, "slots", to=2)
    change(camp.player, "stress", box=3)
    before = camp.player.character.marks

    page = rest(camp.player)
    assert "Long rest: Hit points 3 → 12, Slots 2 → 0, Stress 1 → 0." in page
    assert "Long rest: nothing needed it." in rest(camp.player)

    assert "Long rest was undone." in page.press("Undo")
    assert camp.player.character.marks == before


def test_an_undo_leaves_what_has_changed_since(camp):
    change(camp.player, "hit_points", to=3)
    change(camp.player, "slots", to=2)
    page = rest(camp.player)
    change(camp.player, "hit_points", by=-1)

    assert "changed since: Vesna's Hit points (it was 3)" in page.press("Undo")
    assert (marks(camp.player)["Hit points"], marks(camp.player)["Slots"]) == ("11/12", "2/2")


def test_every_formula_sees_the_marks_from_before_and_a_copy_its_own(camp):
    add_project(camp.player, "Raft").press("Project (Raft): add")
    change(camp.player, "hit_points", to=3)
    change(camp.player, "slots", to=2)

    page = rest(camp.player, "Breather")

    assert "Breather: Slots 2 → 0, Hit points 3 → 5, Project 0 → 1, Project (Raft) 1 → 2." in page


def test_a_gm_rests_the_party_once_and_only_a_gm_can_undo_it(camp):
    camp.accept(camp.other, "Oru")
    change(camp.player, "hit_points", to=3)
    played = camp.campaign.play_count

    page = camp.gm.open(camp.url("screen")).press("Long rest for the party")
    assert "Long rest for the party. Oru: no change. Vesna: Hit points 3 → 12." in page
    assert (page.url, camp.player.character.play_number > played) == (camp.url("screen"), True)

    url, data = page.request_for("Undo")
    assert camp.other.client.post(url, data).status_code == 403
    assert "can no longer be undone" in camp.gm.post(url, {"undo": "nonsense"})
    page.press("Undo")
    assert marks(camp.player)["Hit points"] == "3/12"

    request = camp.gm.open(camp.url("screen")).request_for("Breather for the party")
    for _ in range(2):
        camp.gm.post(*request, headers={"Idempotency-Key": "one-tap"})
    assert marks(camp.other)["Project"] == "1/4"


def test_a_reset_that_the_game_lacks_is_refused(camp):
    url, _ = camp.player.page("character").request_for("Long rest")

    assert "no longer has that button" in camp.player.post(url, {"reset": "Nap"})
    assert "Long rest" not in camp.other.open(camp.player.character)
