"""Reading and writing a custom game's file."""

import pytest
from hypothesis import given, settings

from rules.engine.library.rows import RowValues
from rules.engine.refusals import Refusal
from rules.games.custom.files import MAX_FILE_BYTES, has_comments, read_game_file, write_game_file
from rules.games.custom.game import Game
from tests.rules.custom_table import END_SESSION, correct, example, game, play, sheet_after
from tests.rules.generated_games import NAMES, games
from tests.rules.walks import custom

TALENTS = 'title = "Écho"\n\n[groups.Talents]\nlist = true\nothers = "allow"\n'
BRAVE = '[[library]]\nkind = "Talents"\nname = "Brave"\n'


def written_and_read(house):
    return read_game_file(write_game_file(house.to_json()).encode()).game


@pytest.mark.parametrize("name", custom.games())
def test_each_example_is_the_same_game_after_it_is_written_and_read(name):
    assert written_and_read(custom.games()[name]) == custom.games()[name]


@settings(max_examples=60)
@given(games())
def test_any_game_is_the_same_in_the_same_order_after_it_is_written_and_read(definition):
    house = Game.read(definition | {"renamed": [{"kind": "stat", "old": "A", "new": definition["title"]}]})

    assert written_and_read(house) == house


def test_a_library_goes_with_its_game():
    description = 'One "line".\n\n[[library]]\n\tA \\ and \'\'\' and """.\u2028The end.'
    library = [RowValues("Talents", name, description, "1-3", availability="secret") for name in NAMES[-14:]]
    library.append(RowValues("Skills", "Knots", under="Wits", requires="Wits 2"))

    read = read_game_file(write_game_file(example("spend-xp"), {"": library}))

    assert (read.game, read.libraries) == (custom.games()["spend-xp"], {"": library})


def test_a_full_library_is_read_whatever_signs_its_texts_have():
    texts = ['"\\"=,.[{..........\\\\"', "'''it's\n..........'''", "'..........\\' # .........."]
    rows = (f"{BRAVE.replace('Brave', str(row))}description = {texts[row % 3]}\n" for row in range(5000))

    assert len(read_game_file(TALENTS + "".join(rows)).libraries[""]) == 5000


def test_a_hash_in_a_key_or_a_value_is_no_comment():
    text = """title = "No. #1"\n"#" = ['#', "\\"#"]"""

    assert not has_comments(text)
    assert has_comments(f"{text} # Agreed.")


def test_a_hash_that_is_written_as_an_escape_hides_no_comment():
    text = r'title = "No. \u00231"'

    assert not has_comments(text)
    assert has_comments(f"{text} # Agreed.")


def test_a_table_in_braces_may_have_several_lines():
    assert read_game_file('title = "Duels"\npoints = {\n  XP = {},\n}').game.title == "Duels"


def test_an_empty_list_of_checks_or_renames_is_left_out_of_the_file():
    assert write_game_file({"title": "Duels", "checks": [], "renamed": []}) == 'title = "Duels"\n'


def test_a_draft_with_mistakes_can_be_written():
    assert 'It = "1 +"' in write_game_file(game(derived={"It": "1 +"}))


@pytest.mark.parametrize(
    "contents",
    [TALENTS.encode("utf-8-sig"), f"\ufeff{TALENTS}", TALENTS.replace("\n", "\r\n").encode()],
    ids=["BOM", "pasted BOM", "CRLF"],
)
def test_a_file_is_read_as_an_editor_saves_it(contents):
    assert read_game_file(contents) == read_game_file(TALENTS)


REFUSED = {
    "empty": ("", "At title: This is needed."),
    "Latin-1": (TALENTS.encode("latin-1"), "Save it as UTF-8"),
    "UTF-16": (TALENTS.encode("utf-16"), "Save it as UTF-8"),
    "no value": (f"{TALENTS}max =", "Line 6 isn't TOML"),
    "bare formula": (f"{TALENTS}max = 2 * new\r\n", "in “max = 2 * new”"),
    "never closed": ('title = """Duels\n', "isn't TOML"),
    "curly quotes": ("title = “Duels”", "Quotes must be straight"),
    "a table twice": (f"{TALENTS}[groups.Talents]", "Line 6 isn't TOML"),
    "a mistake": (f"{TALENTS}max = 'x'", "At groups.Talents.max: “x” isn't a number"),
    "not a number": (f"{TALENTS}max = nan", "within ±1,000,000"),
    "library of text": (f"library = 'Brave'\n{TALENTS}", "each begun with [[library]]"),
    "unknown column": (f"{TALENTS}{BRAVE}pionts = 2", "row 1 can't have this pionts. Did you mean points?"),
    "list in a cell": (f"{TALENTS}{BRAVE}points = [1, 2]", "It must be text."),
    "unknown kind": (
        TALENTS + BRAVE.replace("Talents", "Spells"),
        "row 1 can't be used: kind must be Talents",
    ),
    "a row twice": (TALENTS + BRAVE * 2, "Brave twice, the second time in row 2"),
    "too many rows": (TALENTS + "[[library]]\n" * 5001, "5,000 is the most"),
    "huge": (b"#" * (MAX_FILE_BYTES + 1), "larger than 8 MB"),
    "huge game": (f"title = '{'x' * 1_000_000}'", "1,000,000 is the most"),
    "deep lists": ("a = " + "[" * 50_000, "nested too deeply"),
    "deep keys": ("a." * 50_000 + "a = 1", "nested too deeply"),
    "many values": ("a = [" + "1," * 500_000 + "]", "1,000,000 is the most"),
    "long number": ("a = " + "9" * 5000, "too many digits"),
    "long hex number": ("a = 0x" + "f" * 5000, "too many digits"),
}


@pytest.mark.parametrize(("contents", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_used_is_refused_in_words(contents, reason):
    with pytest.raises(Refusal) as refusal:
        read_game_file(contents)

    assert reason in str(refusal.value)


def test_long_tables_and_lists_are_spread_over_lines_in_their_order():
    features = {f"Feature number {number}": number for number in range(1, 20)}
    names = {"Rogue": {}, "Fighter": {"grants": features, "tags": ["Martial"]}, "Monk": {}}
    house = Game.read(
        game(groups={"Classes": {"list": True, "names": names}, "Features": {"names": [*features]}})
    )

    lines = write_game_file(house.to_json()).splitlines()

    assert 'Fighter.grants."Feature number 2" = 2' in lines
    assert max(map(len, lines)) <= 110
    assert written_and_read(house) == house


@pytest.mark.parametrize("text", ["One.\n\nTwo.", '\n"""\\\n"', " a\r\n\tb\x1b\\n\n"])
def test_a_text_of_several_lines_is_written_on_several(text):
    house = Game.read(game(creation=[{"title": "Welcome", "text": text}]))

    assert 'text = """\n' in write_game_file(house.to_json())
    assert written_and_read(house) == house


def test_a_character_file_holds_the_largest_sheet_but_few_steps_on_it():
    names = [f"{number:x<80}" for number in range(4000)]
    definition = game(groups={"Skills": {"names": names, "ticks": True}})
    corrections = [[correct(sessions=1)] * 500] * 2

    assert len(sheet_after(definition, END_SESSION, ticks=names)["stats"]) == 4000
    assert "to a very large sheet" in play(definition, *corrections, ticks=names)["error"]


def test_a_stored_game_equals_the_one_that_was_read_however_its_numbers_are_spelled():
    definition = {"title": "Small", "derived": {"Speck": 0.0000001}}

    assert Game.read(definition, stored=True) == Game.read(definition)
