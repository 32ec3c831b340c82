"""Requirements as rulebooks print them: how each is read, and what is left to the GM."""

import random
import tomllib
from itertools import product
from pathlib import Path

import pytest

from rules.engine.library.contents import Library
from rules.engine.library.renaming import with_new_names
from rules.engine.library.requirements import is_checked, terms_in_words
from rules.engine.library.rows import RowValues, read_row
from rules.engine.ruleset import Ruleset
from rules.games.custom import CUSTOM
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.starters import starters
from rules.systems import SYSTEMS

FILE = tomllib.loads((Path(__file__).parents[1] / "inputs/requirements.toml").read_text())
MORE_GROUPS = {
    "Classes": {"names": ["Corsair", "Pilot"]},
    "Peoples": {"names": ["Selkie"], "max": 1},
    "Boons": {"list": True, "others": "allow"},
}
GAME = Game.read({"title": FILE["title"], "points": FILE["points"], "groups": FILE["groups"] | MORE_GROUPS})
RULES = CUSTOM.for_house_rules(GAME).rules
ROWS = {cells["name"]: read_row(cells, RULES.catalog) for cells in FILE["library"]}
ODD_NAMES = ["Cut and Run", "Sink or Swim", "Salt, Tar & Rope", "Or Else", "Ally (Guild)", "Not Today", "???"]
LIBRARY = Library(
    RULES.catalog,
    [*ROWS.values(), *(RowValues("Feats", name) for name in ODD_NAMES), RowValues("Boons", "Patron")],
)


def needing(requires):
    return RowValues("Feats", "Tested", requires=requires)


def verdicts(name, **stats):
    feats = {f"{feat} Work": {"group": "Feats"} for feat in stats.pop("work", ())}
    start = {"stats": stats | dict.fromkeys(feats, 1), "added": feats}
    ruleset = Ruleset(RULES, GAME, library=LIBRARY)
    checks = ruleset.requirement_checks(Sheet.read_start(start, GAME), for_gm=False)
    return [each.missing or each.status for each in checks.of(ROWS[name])]


@pytest.mark.parametrize(
    ("name", "sheet", "expected"),
    [
        *((name, {}, []) for name in ("Rope Work", "Oar Work", "Sail Work", "Landlubber", "Stowaway")),
        ("Rigger", {"work": ["Rope"]}, ["met", "Needs Level 2; you have 1."]),
        ("Deckhand", {}, ["Needs Rope Work or Oar Work."]),
        ("Deckhand", {"work": ["Oar"]}, ["met"]),
        ("Able Sailor", {}, ["Needs Rope Work or Oar Work or Sail Work."]),
        *(("Able Sailor", {"work": [work]}, ["met"]) for work in ("Rope", "Oar", "Sail")),
        *(("Ship's Cook", {"work": work}, ["condition"]) for work in ([], ["Oar"], ["Sail"])),
        ("Navigator", {}, ["Needs Might 13 or Wits 13; you have Might 10 and Wits 10."]),
        *(("Navigator", {ability: 13}, ["met"]) for ability in ("Might", "Wits")),
        ("Lookout", {"Wits": 12}, ["Needs Wits 13; you have 12."]),
        ("Lookout", {"Wits": 13}, ["met"]),
        ("Bosun", {"work": ["Rope"]}, ["met", "Needs Oar Work."]),
        ("Bosun", {"work": ["Rope", "Oar"]}, ["met", "met"]),
        ("Sea-Marked", {}, ["condition"]),
    ],
)
def test_each_row_of_a_sailors_game(name, sheet, expected):
    assert verdicts(name, **sheet) == expected


READINGS = {
    "Wits 13": ["Wits 13+", "Wits 13 or more", "wits 13 or better.", "Wits: 13"],
    "Level 4": ["Level 4+", "4th level", "4th-level or higher"],
    "Patron 3": ["Patron •••", "“Patron” 3"],
    "Rope Work": ["[Rope Work]"],
    "Might 13 or Wits 13": ["Might or Wits 13+", "Might 13 or higher or Wits 13 or higher"],
    "Might 13 or Wits 13 or Grace 13": ["Might, Wits, or Grace 13", "Might or Wits or Grace 13"],
    "Might 13, Wits 13": ["Might and Wits 13", "Might 13; and Wits 13"],
    "Might 13, Wits 13, Grace 13": ["Might, Wits, and Grace 13", "Might, Wits and Grace 13"],
    "Level 4; Might 13 or Wits 13": ["Level 4+, Might or Wits 13+"],
    "Rope Work; Oar Work or Sail Work": [],
    "Rope Work or Oar Work or Sail Work": ["Rope Work,Oar Work,or Sail Work"],
    "Rope Work or Wits 13": ["Rope Work or Wits 13 or higher"],
    "Patron or Wits 13": [],
    "Patron 2 or Rope Work; Might 13 or Wits 13": ["Patron 2 or Rope Work, Might or Wits 13"],
    "Wits 13; Rope Work or Oar Work": ["Wits 13, Rope Work or Oar Work"],
    " or ".join(["Patron"] * 21): [],
    "Cut and Run or Sink or Swim or Salt, Tar & Rope": ["Cut and Run, Sink or Swim, or Salt, Tar & Rope"],
    "Ally (Guild), Or Else, Not Today, not ???": ["Ally (Guild), Or Else, Not Today and not ???"],
}


@pytest.mark.parametrize("words", READINGS)
def test_text_with_one_reading_is_checked_and_said_plainly(words):
    for printed in [words, *READINGS[words]]:
        reading = LIBRARY.reading(needing(printed), with_secrets=True)
        assert (reading.checked, reading.left_to_gm) == (words, ""), printed


TWO_READINGS = [
    *("Rope Work and Oar Work or Sail Work", "Rope Work or Oar Work and Sail Work"),
    *("Oar Work, Rope Work or Sail Work", "Might, Wits or Grace 13", "Swimming, Rope Work or Oar Work"),
    *("Wits 13, Rope Work or Corsair 2", "Level 4, Rope Work or Wits 13", "Might 13, Luck 13 or Fate 13"),
    *("Rope Work; Oar Work; or Sail Work", "Level 4, Rope Work, or Oar Work"),
    *("Wits 13, must be noble, or rich", "Wits 13, Rope Work, Oar Work, or Sail Work"),
    *("Rope Work, Oar Work, or Sail Work, Wits 13", "Rope Work and Oar Work, or Sail Work"),
    *("not Rope Work or Oar Work", "not Rope Work and Oar Work", "not a coward or Patron"),
    *("Might 13 or Wits", "Might or Corsair 3", "Might or Luck 13", "Might, Wits and Grace 13, be noble"),
    "one of: Swimming, Rope Work, Oar Work",
    *("any two of Rope Work, Oar Work, Sail Work", "must never have had Rope Work or Oar Work"),
]
OTHER_WORDINGS = [
    *("Wits 13, or higher", "Wits 13 (or higher)", "at least 13 in Wits", "Wits at least 13", "Wits (13)"),
    *("minimum Wits 13", "Wits 13 minimum", "Wits 13 and up", "a Wits score of 13 or higher"),
    *("Wits ≥ 13", "13+ Wits", "3 ranks in Patron", "Requires Wits 13"),
    *("Prerequisite: Wits 13", "**Prerequisites:** Wits 13", "(Prerequisite: Wits 13)"),
    *("character level 4th", "must be 4th level or higher"),
    *("Level 5+ Corsair", "5th-level Corsair", "Corsair level 5"),
    *("Corsair or Level 4", "Corsair or 4th level"),
    *("Rope Work feat", "the Rope Work Feat.", "Rope Work (feat)", "Rope Work feature"),
    *("either Might or Wits of 13 or higher", "both Might & Wits 13 or higher"),
    *("Might and/or Wits 13", "Rope Work, Oar Work, and/or Sail Work"),
    *("4th level and (Might or Wits 13)", "Rope Work and (Oar Work or Sail Work)"),
    "Rope Work, and either Oar Work or Sail Work",
]


@pytest.mark.parametrize("printed", [*TWO_READINGS, *OTHER_WORDINGS])
def test_any_other_clause_is_left_whole_to_the_gm_who_alone_gets_advice(printed):
    reading = LIBRARY.reading(needing(printed), with_secrets=True)

    assert (reading.checked, reading.left_to_gm, reading.has_advice) == ("", printed, True)
    assert not LIBRARY.reading(needing(printed), with_secrets=False).has_advice


@pytest.mark.parametrize("printed", ["Prerequisite: None", "Wits>=13", "met a dragon, or a giant", ",, or ,"])
def test_text_in_which_no_name_is_found_is_left_to_the_gm_with_no_advice(printed):
    reading = LIBRARY.reading(needing(printed), with_secrets=True)

    assert (reading.checked, bool(reading.left_to_gm), reading.has_advice) == ("", True, False)


@pytest.mark.parametrize(
    "condition",
    [
        *("Wits 13 or less", "at most 13 in Wits", "Wits < 13", "Wits-13", "2 Wits 13", "Level 4 or 5"),
        *(
            "Level 4 Selkie",
            "2 Corsair feats",
            "Rope Work spell",
            "Rope Work (unless noble, or rich)",
            "met a dragon or a giant",
        ),
        *("You once drowned and came back.", "must have taught Rope Work and Oar Work"),
    ],
)
def test_a_condition_stays_whole_and_leaves_the_rest_checked(condition):
    reading = LIBRARY.reading(needing(f"Grace 12, {condition}"), with_secrets=True)

    assert (reading.checked, reading.left_to_gm) == ("Grace 12", condition)


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ("Rope Work\r\nOar Work or Sail Work", "Rope Work; Oar Work or Sail Work"),
        ("Rope Work,\nOar Work,\nor Sail Work", "Rope Work, Oar Work, or Sail Work"),
        ("Prerequisite:\nMight or\n\nWits 13", "Might or Wits 13"),
        ("**Prerequisites:** None", ""),
    ],
)
def test_each_line_of_a_cell_is_a_requirement_unless_it_runs_on(cell, stored):
    assert read_row({"kind": "Feats", "name": "Tested", "requires": cell}, RULES.catalog).requires == stored


@pytest.mark.parametrize("game", ["ron-d6", "c22", "four-color-hack", "fallen-empire"])
def test_the_example_beside_the_form_is_checked(game):
    catalog = SYSTEMS[game].rules.catalog

    assert all(map(is_checked, Library(catalog).terms(needing(catalog.example_requirement))))


@pytest.mark.parametrize(
    ("printed", "checked", "left_to_gm"),
    [
        ("Level 4+, Strength or Dexterity 13+", "Level 4; STR 13 or DEX 13", ""),
        ("Warlock 5+, Pact of the Blade", "Warlock 5, Pact of the Blade", ""),
        (
            "Level 5+ Warlock, Pact of the Blade Invocation",
            "",
            "Level 5+ Warlock; Pact of the Blade Invocation",
        ),
        ("Level 19+, Spellcasting Feature", "Level 19", "Spellcasting Feature"),
    ],
)
def test_the_fifth_edition_starter_reads_its_games_requirements(printed, checked, left_to_gm):
    reading = starters()["fifth-edition"].libraries[""].reading(needing(printed), with_secrets=True)

    assert (reading.checked, reading.left_to_gm) == (checked, left_to_gm)


def test_the_manuals_example_is_checked():
    rows = [RowValues("talent", "Patron"), RowValues("drawback", "Pacifist")]
    row = needing("Agility 3D, Patron, Dodge 2 or Stealth 2, not Pacifist")

    reading = Library(SYSTEMS["ron-d6"].rules.catalog, rows).reading(row, with_secrets=True)

    assert reading.checked == "Agility 3D; Patron; Dodge 2 or Stealth 2; not Pacifist"


def random_requirements(name):
    chance = random.Random(name)
    names = [name, name, "Might", "Wits", "Patron", "Rope Work", "Level", "a dragon"]
    forms = [*["{}"] * 6, "{} 2", "{} 2 or higher", "not {}", "{} boon", "was {}", "({} or Grace 3)"]
    joins = [", ", "; ", " or ", " or ", " and ", ", or ", ", and "]
    for _ in range(60):
        parts = [chance.choice(forms).format(chance.choice(names)) for _ in range(chance.randint(1, 4))]
        yield needing("".join(part + chance.choice(joins) for part in parts[1:]) + parts[0])


def library_with(name, availability):
    rows = [RowValues("Boons", name, availability=availability), RowValues("Boons", "Patron")]
    return Library(RULES.catalog, [*rows, ROWS["Rope Work"]])


def meaning(library, row, names=None):
    """Return the terms without their wording. `names` renames what they name."""

    def wants(each):
        named = [(wanted.subject.name, wanted.least) for wanted in each.meanings]
        return each.is_negated, *(((names or {}).get(name, name), least) for name, least in named)

    return {
        tuple(map(wants, term)) if any(each.meanings for each in term) else () for term in library.terms(row)
    }


@pytest.mark.parametrize(
    ("old", "new"), list(zip(["Kraken", *ODD_NAMES], [*ODD_NAMES, "Kraken"], strict=True))
)
def test_rewording_and_renaming_change_no_meaning(old, new):
    for availability, row in product(["usual", "secret"], random_requirements(old)):
        before, after = library_with(old, availability), library_with(new, availability)
        renamed = with_new_names(row, before, lambda kind, name: new if name == old else name)

        assert meaning(before, needing(terms_in_words(before.terms(row)))) == meaning(before, row), (
            row.requires
        )
        assert meaning(after, renamed) == meaning(before, row, {old: new}), row.requires
        assert availability == "usual" or old not in renamed.requires


@pytest.mark.parametrize("secret", ["Kraken", *ODD_NAMES])
def test_hiding_or_deleting_a_secret_row_shows_no_name_and_changes_nothing_else(secret):
    library, without = library_with(secret, "secret"), library_with("Other", "usual")
    for row in random_requirements(secret):
        shown = library.as_shown(row, with_secrets=False)
        deleted = with_new_names(row, library, lambda kind, name: None if name == secret else name)
        public = {term for term in meaning(library, row) if secret not in str(term)} - {()}

        assert secret not in str([shown, deleted, library.reading(row, with_secrets=False)]), row.requires
        assert public <= meaning(without, deleted), row.requires
        assert {term for term in public if (False,) not in term} <= meaning(without, shown), row.requires
