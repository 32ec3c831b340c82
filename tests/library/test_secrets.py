"""Nothing gives a secret row away."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.library.operations import change_write_in_policies
from campaigns.transfer.sharing import share
from tests.api.script import Script
from tests.library.scenes import readable, talent_form, with_pips
from tests.library.test_judging import result, send
from tests.steps import advance, gain_talent, step, two_powers

TRACES = ("marked by the deep", "under the sea", "drowned voice", "sea speaks")
MARK = step("grant_trait", kind="drawback", name="Marked by the Deep", points=2)


def traces_in(*texts):
    return [trace for trace in TRACES if trace in " ".join(map(str, texts)).lower()]


def test_no_page_search_picker_file_or_answer_has_a_trace(secretive):
    table, player = secretive, secretive.player
    script, character = Script.of(player), player.character
    form = talent_form(table)
    pages = [
        *(
            player.open(table.url("library") + query)
            for query in ("", "?search=deep", "?search=sea", "?kind=power")
        ),
        *(form.press(f"Choose a {kind}") for kind in ("talent", "drawback", "power")),
        form.press("Choose a talent").press("More talents"),
        form.press("Choose a talent").press("Choose Gills"),
        form.press("Learn this power", {"learn_power.name": "Drownd Voice"}),
        player.open(table.url("paper_character")).press("Choose a drawback"),
        player.begin("Oru").press("Powers and traits").press("Choose a drawback"),
        player.page("edit_goal").press("Choose a power"),
        player.open(table.url("library_csv")),
        player.open(player.propose(*with_pips(gain_talent("Gills")))),
    ]
    answers = [
        script.get(f"/campaigns/{table.id}/library"),
        script.get(f"/proposals/{character.proposals.get(status='waiting').pk}"),
        script.post(f"/characters/{character.pk}/preview", steps=[advance(), *two_powers("Drownd Voice")]),
    ]

    assert traces_in(*(page.soup for page in pages), json.dumps(answers)) == []
    assert "Gills" not in pages[1]
    assert traces_in(table.gm.open(table.url("library")).soup) == list(TRACES)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Gills", "proposed"), ("Dry", "recorded"), ("Salty", "Salty: Needs Patron."), ("Wet", "proposed")],
)
def test_a_requirement_that_names_one_is_judged_unseen(secretive, name, expected):
    assert result(secretive, *with_pips(gain_talent(name))) == expected


def test_a_guess_waits_for_the_gm_and_is_not_confirmed(secretive):
    answer = send(secretive, *with_pips(*two_powers("drowned-voice")))
    page = secretive.player.open(f"/proposals/{answer['proposal']['id']}/")

    assert answer["result"] == "proposed"
    assert traces_in(json.dumps(answer), page.soup) == []
    assert "drowned-voice power secret The sea speaks." in secretive.gm.open("/queue/")


def test_where_write_ins_are_refused_a_guess_is_refused_alike(secretive):
    change_write_in_policies(campaign=secretive.campaign, gm=secretive.gm.user, policies={"power": "no"})

    guess, other = (result(secretive, *with_pips(*two_powers(name))) for name in ("Drowned Voice", "Pizza"))

    assert guess.replace("Drowned Voice", "Pizza") == other


def test_a_kind_with_only_secret_rows_has_no_picker(table):
    before = talent_form(table)
    table.stock_library("talent|Gills|||secret")

    assert table.player.page("level_up").text == before.text
    assert "The library is empty" in table.player.open(table.url("library"))


def test_a_guess_on_a_starting_sheet_is_described_only_once_it_is_accepted(secretive):
    other = secretive.other
    character = other.bring("Oru", powers=["Drowned Voice"])
    data = ZipFile(BytesIO(other.client.get("/accounts/export/").getvalue()))
    seen = [
        other.open(character).soup,
        other.open(character.proposals.get()).soup,
        *map(data.read, data.namelist()),
    ]

    assert "sea speaks" not in traces_in(*seen, Script.of(other).get(f"/characters/{character.pk}"))
    assert "Drowned Voice power secret" in secretive.gm.open("/queue/")
    secretive.gm.approve(character.proposals.get())
    assert readable(other.page("character")) == {"Drowned Voice": "The sea speaks."}


def test_a_gift_reveals_it_on_that_sheet_alone(secretive):
    secretive.gm.award(secretive.player.character, MARK)
    link = share(character=secretive.player.character, actor=secretive.player.user)

    assert "under the sea" in traces_in(secretive.other.open(link).soup)
    assert traces_in(secretive.other.open(secretive.url("library")).soup) == []
    assert result(secretive, *with_pips(gain_talent("Dry"))) == "Dry: Can't be taken with Marked by the Deep."
    assert result(secretive, *with_pips(gain_talent("Gills"))) == "recorded"


def test_the_gm_is_warned_of_a_description_that_names_one(stocked):
    stocked.stock_library("talent|Gills|||||For those marked by the deep.")

    assert "it names Marked by the Deep, which is secret" in stocked.gm.open(stocked.url("library"))


@pytest.mark.parametrize(
    "requires",
    ["Sink or Swim", "Sink or Swim (1)", "must have Sink or Swim", "Blood, Salt and Bone (2 points)"],
)
def test_a_secret_name_with_a_separator_in_it_is_hidden_whole(table, requires):
    table.stock_library(
        "talent|Sink or Swim|||secret",
        "talent|Blood, Salt and Bone|||secret",
        f"power|Dive||Agility 2D, {requires}, Dodge",
    )

    [row] = Script.of(table.player).get(f"/campaigns/{table.id}/library")["items"]

    assert row["requires"] == "Agility 2D, Dodge"


def test_picking_a_guess_does_not_change_what_another_row_needs(secretive):
    assert (
        result(secretive, advance(), *two_powers("Drowned Voice"), gain_talent("Salty"))
        == "Salty: Needs Patron."
    )
