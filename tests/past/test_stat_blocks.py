import pytest
from django.core.management import call_command

from campaigns.characters.models import Character
from campaigns.transfer.chat import as_markdown
from tests.past.scenes import INPUTS, STAT_BLOCK, answer, answers, marks, not_used, paste, questions
from tests.site.table import Person, Table

pytestmark = pytest.mark.django_db


def bring(table, text, *options):
    """Paste the text, answer its questions and add the character. Return it, with what went nowhere."""
    page = paste(table, text)
    page = answer(page, *options) if options else page
    added = page.press("Add to the party")
    assert not added.soup.select(".error[role=alert]:not([hidden])"), questions(added) or added
    return Character.objects.filter(campaign=table.id).latest("pk"), not_used(page)


def sample(name):
    return (INPUTS / f"{name}.txt").read_text()


def skills_of(character):
    return {
        name: (skill.attribute, skill.ranks, skill.specializations)
        for name, skill in character.sheet.skills.items()
    }


def test_ilka_comes_in_from_her_stat_block(table):
    page = paste(table, STAT_BLOCK)
    assert not_used(page) == ["Move: 5"]
    assert "left as the form had it: Intellect, Presence, Stamina, Willpower." in page
    assert not Character.objects.filter(name="Ilka Marsh").exists()

    page.press("Add talent").press("Add to the party")

    ilka = Character.objects.get(name="Ilka Marsh")
    sheet = ilka.sheet
    assert (sheet.rank, sheet.character_points, str(sheet.strength_damage())) == ("Experienced +2", 11, "3D")
    assert skills_of(ilka) == {
        "Dodge": ("Agility", 1, {}),
        "Ranged Weapons": ("Agility", 3, {"Blasters": 1}),
        "Athletics": ("Strength", 0, {"Lifting": 2}),
        "Search": ("Perception", 1, {}),
    }
    assert {name: each.points for name, each in (sheet.talents | sheet.drawbacks).items()} == {
        "Danger Sense": 2,
        "Patron": 2,
        "Debt": 1,
    }
    assert ilka.notes == "Move: 5"


@pytest.mark.parametrize(
    "text",
    [
        "Name\tIlka\nAgility\t4D\nDodge\t5D\nRanged Weapons\t7D\n"
        "Ranged Weapons (Blasters)\t8D\nTalent\tPatron 2",
        "# Ilka\n\n| Agility | 4D |\n|---|---|\n| Dodge | 5D |\n| Ranged Weapons | 7D (Blasters 8D) |\n\n"
        "## Talents\n\n- **Patron** (2 points)",
        "Ilka\r\nAGILITY 4d6\r\n  dodge 5D\r\n  ranged weapons 7D\r\n    blasters 8D\r\n"
        "Talents:\r\nPatron: 2",
        "Ilka\nAgility: 4D, Dodge: 1 rank,\n ranged weapons - 7D\n"
        "Ranged Weapons: Blasters 8D\nTalents: Patron 2",
        '"Name","Ilka"\n"Agility","4D"\n"Dodge","5D"\nRanged Weapons,7D (Blasters 8D)\nTalent,Patron,2',
        "Ilka\nAgility\u00a04D Dodge 5D Ranged Weapons 7D (blasters 8D)\nAdvantages:\n\t2 Patron",
    ],
)
def test_the_same_character_in_other_layouts(table, text):
    ilka, skipped = bring(table, text)

    assert (ilka.name, skipped, ilka.sheet.talents["Patron"].points) == ("Ilka", [], 2)
    assert skills_of(ilka) == {"Dodge": ("Agility", 1, {}), "Ranged Weapons": ("Agility", 3, {"Blasters": 1})}


def test_each_part_is_marked_with_where_it_went(table):
    page = paste(table, "Odo\nPer 3D\nGambling 4D\nStrength Damage 1D\nTalents: Patron (2)")

    assert marks(page) == {
        "Odo": "Name",
        "Per 3D": "Perception",
        "Gambling 4D": "Skills › Perception",
        "Strength Damage 1D": "Worked out",
        "Patron (2)": "Talents",
    }
    assert (not_used(page), questions(page)) == ([], {})


def test_a_derived_number_that_the_sheet_does_not_come_to_is_kept_in_the_notes(table):
    assert "Strength Damage is 2D in the text, and 1D in the form." in paste(table, "Odo\nStrength Damage 2D")

    assert bring(table, "Odo\nStrength Damage 2D")[0].notes == "Strength Damage 2D"


def test_a_derived_number_is_compared_in_its_own_notation():
    page = paste(Table("dice-and-pips"), "Odo\nPhysique 4D\nStrength Damage 2D")

    assert marks(page)["Strength Damage 2D"] == "Worked out"


def test_the_notes_have_whole_wrapped_lines_and_the_headings_above_them(table):
    odo, _ = bring(table, "Odo\nAgility 3D: quick,\ndodge 4D\nRANK\nAdmiral\nMOVE\n10\nEdges: Patron 1")

    assert odo.notes.splitlines() == ["Agility 3D: quick, dodge 4D", "RANK", "Admiral", "MOVE 10"]
    assert list(odo.sheet.talents) == ["Patron"]


def test_a_form_shows_its_errors_only_once_the_questions_are_answered(table):
    page = paste(table, "Odo\nSword 5D\nTalents: Patron")
    assert "Fill in “Points” for Patron." not in page

    assert "Fill in “Points” for Patron." in answer(page, "None of these")
    assert "No stat was understood" not in paste(table, "Odo\nSword 5D")


def test_what_goes_nowhere_is_marked_and_its_line_is_kept(table):
    lines = ["Agility 3D, <b>fast</b>", "Agility 4D", "Talents: Patron (2, a rich aunt)", "He owes\tmoney"]

    odo, skipped = bring(table, "\n".join(["Odo", *lines, "CP 3"]), "Attributes: Agility 3D")

    assert skipped == ["<b>fast</b>", "Agility 4D", "a rich aunt", "He owes money"]
    assert (odo.notes.splitlines(), str(odo.sheet.attributes["Agility"])) == (lines, "3D")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Agility 3D\nAgi 4D", ["Attributes: Agility 3D", "Attributes: Agility 4D"]),
        ("Luck 2", ["Talents: Luck 2", "Drawbacks: Luck 2"]),
        ("Strength 3D\nDodge 4D", ["Skills: Dodge 4D, under Strength", "Skills: Dodge 4D, under Agility"]),
        ("Agility 3D\nStrength 2D\nGambling 4D", ["Skills: Gambling 4D, under Agility"]),
        ("Dodge 4D (Stealth 5D)", ["Specializations: Stealth 5D, under Dodge"]),
        ("CP 900 / 2,700", ["Character Points 900", "Character Points 2,700"]),
    ],
)
def test_a_part_with_two_readings_is_asked_about_and_holds_the_form_back(table, text, options):
    table.stock_library("talent|Luck", "drawback|Luck")

    page = paste(table, f"Odo\n{text}").press("Add to the party")

    [offered] = questions(page).values()
    assert (offered[: len(options)], offered[-1]) == (options, "None of these")
    assert "Answer the questions about the text first." in page
    assert not Character.objects.filter(name="Odo").exists()


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Talents: Patron, Weather\nEye", "Is “Weather Eye” one name?"),
        ("Talents\nPatron 2\nLooks: tall", "Should “Looks” be read as “Talents: Looks”?"),
        ("Mount: Strength 5D, Agility 3D", "Does the character have what comes after “Mount”?"),
    ],
)
def test_a_doubt_about_one_reading_takes_a_yes_or_a_no(table, text, question):
    assert questions(paste(table, f"Odo\n{text}")) == {question: ["Yes", "No"]}


def test_an_answer_is_shown_before_it_is_saved_and_keeps_what_was_typed(table):
    page = paste(table, "Odo\nSkills: Gambling 3D")
    typed = answers(page, "Skills: Gambling 3D, under Presence") | {"sheet.attributes.Stamina": "5D"}

    page = page.press("Add talent", typed).press("Add to the party")

    assert "Your answers are in the form now." in page
    assert marks(page)["Gambling 3D"] == "Skills › Presence"
    answer(page, "Skills: Gambling 3D, under Intellect").press("Add to the party")
    odo = Character.objects.get(name="Odo")
    assert (skills_of(odo), str(odo.sheet.attributes["Stamina"])) == (
        {"Gambling": ("Intellect", 1, {})},
        "5D",
    )


def test_a_reading_that_is_turned_down_goes_into_the_notes(table):
    odo, skipped = bring(table, "Odo\nSword 5D", "None of these")

    assert (odo.notes, skipped, skills_of(odo)) == ("Sword 5D", ["Sword 5D"], {})


def test_many_questions_come_twenty_at_a_time(table):
    page = paste(table, "Odo\n" + ", ".join(f"Z{letter} 3D" for letter in "abcdefghijklmnopqrstuvwxyz"))

    assert (len(questions(page)), "26 questions about the text" in page) == (20, True)
    assert len(questions(answer(page, *["None of these"] * 20))) == 26


@pytest.mark.parametrize("name", ["block-scores-in-a-row", "block-scores-below-names"])
def test_scores_are_read_under_their_names_and_a_save_is_no_score(name):
    marl, _ = bring(Table.playing("classes-and-levels"), sample(name))

    scores = {"STR": 15, "DEX": 13, "CON": 14, "INT": 8, "WIS": 12, "CHA": 9}
    assert {each: marl.sheet.stats[each] for each in scores} == scores


def test_a_list_in_an_attributes_brackets_is_its_skills(table):
    marl, skipped = bring(table, sample("block-skills-in-brackets"))

    assert skills_of(marl) == {
        "Dodge": ("Agility", 1, {}),
        "Stealth": ("Agility", 2, {}),
        "Ranged Weapons": ("Agility", 3, {}),
        "Search": ("Perception", 1, {}),
    }
    assert (marl.sheet.character_points, marl.sheet.powers) == (4, ())
    assert skipped == ["Character Points (total): 31"]


@pytest.mark.parametrize(
    "text",
    [
        sample("block-wrapped-lines"),
        "Marl\nAgi 4D (dodge\n5D, climb-\ning 5D, swimming\n6D)\n"
        "Talents: Sure Footing\n(1), Weather Eye 2, Patron\n1",
    ],
)
def test_wrapped_lines_are_joined(table, text):
    marl, skipped = bring(table, text)

    ranks = {"Dodge": 1, "Climbing": 1, "Swimming": 2}
    assert (skills_of(marl), skipped) == ({name: ("Agility", each, {}) for name, each in ranks.items()}, [])
    points = {name: each.points for name, each in marl.sheet.talents.items()}
    assert points == {"Sure Footing": 1, "Weather Eye": 2, "Patron": 1}


def test_a_skill_on_its_own_line_is_under_the_attribute_above_it():
    marl, skipped = bring(Table.playing("opend6"), sample("block-skill-per-line"))

    values = marl.sheet.values(marl.ruleset.house)
    added = {name: (each.under, values.rating(values.find_stat(name))) for name, each in values.added.items()}
    assert (added, skipped) == ({"Swimming": ("Agility", "4D"), "Climbing": ("Physique", "3D")}, [])


def test_a_skill_that_the_game_lists_under_another_attribute_is_asked_about():
    page = paste(Table("dice-and-pips"), sample("block-skill-per-line"))

    assert list(questions(page)) == [
        "Should “Swimming” be read as “Skills: Swimming 4D, under Physique”?",
        "Should “Climbing” be read as “Skills: Climbing 3D, under Agility”?",
    ]


def test_the_marker_after_a_specific_skill_is_no_part_of_its_name():
    table = Table("c22")
    marl, skipped = bring(table, sample("block-c22-marker"))
    assert (marl.sheet.skills["Authority"].specifics, skipped) == ({"Rally": 1}, [])

    typed = {"raise_specific.skill": "Authority", "raise_specific.name": "rally (r)"}
    table.accept(table.player, skills={"Authority": {"potential": "Presence", "ranks": 2}})
    table.player.page("level_up").press("Add this Specific Skill", typed).press("Apply now")

    assert table.player.sheet.skills["Authority"].specifics == {"Rally": 1}


def test_a_gms_lines_that_might_be_secret_are_kept_from_the_player(table):
    table.stock_library("power|Drowned Crown|||secret")

    marl, _ = bring(table, "Marl\nAgility 3D\nLikes eels\nDM note: a spy\nGear: a map to the Drowned Crown")

    assert (marl.notes, marl.gm_notes) == ("Likes eels", "DM note: a spy\nGear: a map to the Drowned Crown")


def test_the_notes_can_do_without_it(table):
    paste(table, STAT_BLOCK).press("Add to the party", leave_out="on")

    assert Character.objects.get(name="Ilka Marsh").notes == ""


def test_a_wrong_value_is_in_the_form_with_its_error(table):
    page = paste(table, "Odo\nAgility 4D: dodge 5D+1")

    assert "Dodge: Score or ranks can't be 5D+1, which isn't made of whole ranks" in page
    assert "Fill in “Points” for Patron." in paste(table, "Odo\nTalents: Patron")


def test_what_was_typed_stays_when_the_text_is_corrected(table):
    form = table.gm.open(table.url("paper_character"))
    page = form.press("Fill in the form", {"sheet.attributes.Stamina": "5D"}, text="Agility 3D", name="Odo")
    assert (page.value("sheet.attributes.Stamina"), page.value("name")) == ("5D", "Odo")

    page = page.press("Read it again", text="Ilka\nStrength 4D")

    assert [page.value(f"sheet.attributes.{each}") for each in ("Agility", "Strength")] == ["2D", "4D"]
    assert (page.value("sheet.attributes.Stamina"), page.value("name")) == ("5D", "Ilka")


def test_a_text_that_was_not_read_is_not_dropped(table):
    page = table.gm.open(table.url("paper_character")).press("Add to the party", name="Odo", text=STAT_BLOCK)

    assert "This text isn't in the form yet" in page
    assert page.value("text") == STAT_BLOCK
    assert not Character.objects.filter(name="Odo").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "Paste the character's text first"), ("x" * 10_001, "at most 10000 characters")],
)
def test_no_text_and_too_much(table, text, message):
    assert message in paste(table, text)


def test_a_text_that_was_refused_does_not_block_the_form(table):
    paste(table, "x" * 10_001).press("Add to the party", text="", name="Odo")

    assert Character.objects.latest("pk").name == "Odo"


def test_the_library_places_a_name_but_keeps_its_secrets(table):
    table.stock_library("talent|Patron", "skill|Gambling||||Presence", "talent|Chosen One|||secret")

    page = paste(table, "Odo\npatron 2\ngambling 3D\nchosen one 3", table.other)
    page.press("Send to the GM")

    assert (list(table.other.sheet.talents), not_used(page)) == (["Patron"], ["chosen one 3"])
    assert skills_of(table.other.character) == {"Gambling": ("Presence", 1, {})}


def test_c22():
    text = """Wren, level 3
    Finesse 4: Stealth 3 (Move Silently 2)
    Strength 2
    Awareness 1
    Spot 2
    Styles: Duelist (Bleed +2, 3 turns)
    Deck: 2C 3♦, Queen of hearts, 5D, Spades: 4 5
    Skill points: 1,000
    Grit 4""".replace("    ", "")

    wren, skipped = bring(Table("c22"), text, "Skills: Awareness 1, under Willpower")

    sheet = wren.sheet.to_json()
    assert (wren.name, sheet["level"], sheet["skill_points"], skipped) == ("Wren", 3, 1000, ["Grit 4"])
    assert sheet["skills"] == {
        "Awareness": {"potential": "Willpower", "ranks": 1, "specifics": {"Spot": 2}},
        "Stealth": {"potential": "Finesse", "ranks": 3, "specifics": {"Move Silently": 2}},
    }
    assert sheet["styles"] == {"Duelist": {"Bleed": {"influence": 2, "duration": 3}}}
    assert sheet["deck"] == ["2C", "3D", "4S", "5D", "5S", "QH", "BJ", "RJ"]


def test_the_four_color_hack():
    text = """Hornet (Level 2)
    STR 9 DEX 14 (+2) Constitution 11
    Body: 12 Spirit: 8
    Hive (Smoke): Sting d8, Swarm 1d6
    Skills: Piloting (DEX), Chemistry INT
    Idioms: "Busy, busy", Catch 22
    Hero Dice: d8 d6, 1d6
    Vigor 3""".replace("    ", "")

    hornet, skipped = bring(Table("four-color-hack"), text)

    sheet = hornet.sheet
    assert (sheet.level, sheet.body, sheet.spirit, skipped) == (2, 12, 8, ["(+2)", "Vigor 3"])
    assert sorted(sheet.to_json()["hero_dice"]) == ["d6", "d6", "d8"]
    assert [sheet.abilities[each] for each in ("STR", "DEX", "CON")] == [9, 14, 11]
    assert sheet.to_json()["containers"] == {
        "Hive": {"limitation": "Smoke", "powers": {"Sting": "d8", "Swarm": "d6"}}
    }
    assert (sheet.skills, sheet.idioms) == (
        {"Chemistry": "INT", "Piloting": "DEX"},
        ("Busy, busy", "Catch 22"),
    )


def test_fallen_empire():
    text = "Sabe\nPhysical ●●●○○ (agility, climbing)\nMental\t2\nwits\n"
    text += "Paths: Fire\nAlly: Tam (enemy: the Duke)\n"

    sabe, skipped = bring(Table("fallen-empire"), text + "Stress 6, Lesser harm 3\nPoints: 4\nCoins 12")

    sheet = sabe.sheet
    assert (sheet.abilities["physical"], sheet.abilities["mental"], sheet.points) == (3, 2, 4)
    assert sheet.details == {"physical": ("agility", "climbing"), "mental": ("wits",), "social": ()}
    assert (sheet.paths, sheet.allies, skipped) == (("Fire",), {"Tam": "the Duke"}, ["Coins 12"])
    assert (sheet.boxes["stress"], sheet.harm["lesser"]) == (6, 3)


def test_a_game_with_words_for_ratings():
    text = "Lenn\nGreat (+4) Fight\nGood (+3): Athletics, Physique\n"
    text += "Notice: Fair\nWill +1\nStunts: Tough as Nails"

    lenn, skipped = bring(Table.playing("fate-core"), text + "\nHigh Concept: Sword for hire")

    stats = {
        name: value
        for name, value in lenn.sheet.stats.items()
        if name not in ("Base refresh", "Skill cap") and value
    }
    assert stats == {"Fight": 4, "Athletics": 3, "Physique": 3, "Notice": 2, "Will": 1, "Tough as Nails": 1}
    assert skipped == ["High Concept: Sword for hire"]


@pytest.mark.parametrize(
    ("game", "text", "stats"),
    [
        (
            "classes-and-levels",
            "Ro, Level 3 Fighter\nSTR 16 DEX 12",
            {"Level": 3, "Fighter": 1, "STR": 16, "DEX": 12},
        ),
        ("forged-in-the-dark", "Ro\nHunt ●●○○\nSkirmish •", {"Hunt": 2, "Skirmish": 1}),
        ("percentile", "Ro\nSkills: First Aid 60%, Medicine\n65 %", {"First Aid": 60, "Medicine": 65}),
        ("spend-xp", "Name,Ro\nMight,3\nGrace;2", {"Might": 3, "Grace": 2}),
    ],
)
def test_the_other_starters(game, text, stats):
    ro, skipped = bring(Table.playing(game), text)

    assert (ro.name, skipped, {name: ro.sheet.stats[name] for name in stats}) == ("Ro", [], stats)


def test_a_listed_name_can_have_brackets():
    table = Table.playing(
        b"""title = "Brackets"
        groups.Skills.names = ["Lore", "Lore (Ruins)"]
        groups.Feats = { list = true, max = 1, names = ["Initiate (Druid)"] }
        """
    )

    ro, skipped = bring(table, "Ro\nLore 1, Lore (Ruins) 2\nFeats: Initiate (Druid)")

    assert (ro.sheet.stats, skipped) == ({"Lore": 1, "Lore (Ruins)": 2, "Initiate (Druid)": 1}, [])


def test_a_name_can_have_a_number_in_it():
    table = Table.playing(
        b"""title = "Circles"
        groups.Magic.names = ["Circle", "Circle 2 charms"]
        derived."Circle 1 slots" = "Circle + 1"
        """
    )

    ro, skipped = bring(table, "Ro\nCircle 3, Circle 1 slots 4, Circle 2 charms 5")

    assert (ro.sheet.stats, skipped) == ({"Circle": 3, "Circle 2 charms": 5}, [])


def test_a_thing_that_scores_the_same_without_it_is_kept_and_an_added_one_is_not_doubled():
    table = Table.playing(
        b"""title = "Arms"
        groups.Weapons = { list = true, max = 4, names = ["Mace", "Axe"], score = "4 + MAX(value - 1, 0)" }
        groups.Drills = { list = true, max = 1, names = { Guard = {}, Soldier = { adds = { Guard = 1 } } } }
        """
    )

    ro, _ = bring(table, "Ro\nWeapons: Mace 4, Axe 5\nDrills: Soldier, Guard")

    values = ro.sheet.to_full_json(ro.ruleset.house)["values"]
    assert values == {"Mace": 1, "Axe": 2, "Soldier": 1, "Guard": 1}


def test_recorded_picks_and_unused_ones_are_read():
    table = Table.playing(
        b"""title = "Spells"
        groups.Spells = { list = true, max = 1, names = ["Sleep", "Shield", "Light"] }
        choices.Prepared = { count = 3, from = ["Spells"], record = true }
        """
    )
    text = "Ro\nPicks left for Prepared 1\nSpells: Sleep, Shield, Light\nPrepared: light, Sleep, Shield 4"

    ro, skipped = bring(table, text)

    assert (ro.sheet.picks, skipped) == ({"Prepared": ("Light", "Sleep")}, ["Shield 4"])


RUNS = b"""title = "Runs"
texts = ["Languages"]
groups.Abilities.names = ["STR"]
groups.Saves = { names = ["STR save"], show = "bonus" }
groups.Classes = { list = true, names = ["Mage", "Thief"] }
groups.Kin = { list = true, max = 1, names = ["Elf", "Wood", "Wood Elf", "Dwarf"] }
groups.Charms = { list = true, max = 1, names = ["Sleep", "Web"], others = "allow" }
"""


@pytest.mark.parametrize(
    ("text", "stats", "skipped"),
    [
        ("Dwarf Mage 6 (Sleep, old)", {"Dwarf": 1, "Mage": 6, "Sleep": 1}, ["old"]),
        ("Mage Dwarf 6", {"Dwarf": 1, "Mage": 6}, []),
        ("Wood Elf Mage 6", {"Wood Elf": 1, "Mage": 6}, []),
        ("Sleep (Thief)", {"Sleep": 1}, ["(Thief)"]),
        ("Saves: STR +2\nSTR 9", {"STR": 9, "STR save": 2}, []),
        ("Charms\nWeb\nLooks: tall\nRope", {"Web": 1}, ["Looks: tall", "Rope"]),
        ("Charms\nWeb\nKin 4 / 4", {"Web": 1}, ["Kin 4 / 4"]),
        ("Languages: Dwarf", {}, ["Languages: Dwarf"]),
    ],
)
def test_known_names_are_read_side_by_side_if_there_is_one_reading(text, stats, skipped):
    ro, left_out = bring(Table.playing(RUNS), f"Ro\n{text}")

    assert ({name: value for name, value in ro.sheet.stats.items() if value}, left_out) == (stats, skipped)


@pytest.mark.parametrize(
    ("text", "label", "stats"),
    [
        ("Thief Mage 6", "Thief", {"Mage": 6}),
        ("Hill Dwarf Mage 6", "Hill", {"Dwarf": 1, "Mage": 6}),
        ("Small Humanoid (Dwarf)", "Small Humanoid", {"Dwarf": 1}),
        ("Saving throws: STR +2", "Saving throws", {"STR save": 2}),
        ("Rolls: STR 2", "Rolls", {"STR": 2}),
        ("Spells: Zap, Sleep, Pow", "Spells", {"Sleep": 1}),
        ("family = Elf (brother), Web (cat)", "family", {"Elf": 1, "Web": 1}),
        ("Enemies:\n- Elf\n- Web", "Enemies", {"Elf": 1, "Web": 1}),
        ("# Allies\nElf: a brother\nWeb: a cat", "Allies", {"Elf": 1, "Web": 1}),
    ],
)
def test_known_names_after_unknown_words_are_asked_about_once(text, label, stats):
    table = Table.playing(RUNS)
    page = paste(table, f"Ro\n{text}")
    assert (list(questions(page)), marks(page)) == (
        [f"Does the character have what comes after “{label}”?"],
        {"Ro": "Name"},
    )

    answer(page, "Yes").press("Add to the party")

    assert {name: each for name, each in Character.objects.latest("pk").sheet.stats.items() if each} == stats


def test_known_names_that_are_not_the_characters_go_into_the_notes():
    ro, _ = bring(Table.playing(RUNS), "Ro\nEnemies:\n- Elf\n- Web\n\nDwarf", "No")

    assert (ro.notes, {name for name, each in ro.sheet.stats.items() if each}) == (
        "Enemies:\nElf\nWeb",
        {"Dwarf"},
    )


@pytest.mark.parametrize(
    ("text", "options", "name"),
    [
        ("Name: Thief", [], "Thief"),
        ("Name: Web Thief", [], "Web Thief"),
        ("CHARACTER NAME\nThia Moss", [], "Thia Moss"),
        ("Web", ["Yes"], "Web"),
    ],
)
def test_a_name_can_be_one_of_the_games_words_or_below_its_label(text, options, name):
    character, skipped = bring(Table.playing(RUNS), f"{text}\nDwarf", *options)

    had = {stat for stat, value in character.sheet.stats.items() if value}
    assert (character.name, had, skipped) == (name, {"Dwarf"}, [])


def test_a_game_with_stats_under_stats():
    table = Table.playing(
        b"""title = "Dice"
        [points.XP]
        [groups.Attributes]
        names = ["Might", "Wit"]
        show = "die code"
        start = 6
        [groups.Skills]
        under = "Attributes"
        others = "allow"
        show = "die code"
        score = "parent + value"
        [groups.Knacks]
        under = "Skills"
        others = "allow"
        show = "die code"
        score = "parent + value"
        """
    )
    text = "Ro\nMight 3D: brawling 4D (kicks 5D)\n"
    text += "Wit 2D+1\n  Lore 3D\n    Ruins 3D+1\n  Maps (Sea) 3D\nXP\t1 200\nMove 10"

    ro, skipped = bring(table, text)

    assert {name: (each.under, ro.sheet.stats[name]) for name, each in ro.sheet.added.items()} == {
        "Brawling": ("Might", 3),
        "Kicks": ("Brawling", 3),
        "Lore": ("Wit", 2),
        "Ruins": ("Lore", 1),
        "Maps": ("Wit", 0),
        "Sea": ("Maps", 2),
    }
    assert (ro.sheet.points, skipped) == ({"XP": 1200}, ["Move 10"])


@pytest.mark.slow
def test_every_demo_character_comes_back_from_its_text_for_a_chat(capsys):
    call_command("demo")
    reader = Person("rea")
    for character in list(Character.objects.individuals()):
        campaign = character.campaign
        campaign.seats.get_or_create(user=reader.user, role="gm")
        form = reader.open(f"{campaign.get_absolute_url()}characters/from-paper/")

        page = form.press("Fill in the form", text=as_markdown(character))
        if character.name == "Corvin Ashby":
            # The text doesn't say which of his two classes came first.
            page = answer(page, "Fighter")
        page.press("Add to the party")

        copy = Character.objects.latest("pk")
        assert copy != character
        facts = campaign.system.presentation.chat_facts or campaign.system.rules.facts
        assert (copy.name, not_used(page)) == (character.name, [])
        assert set(facts(copy.sheet, campaign.ruleset.house)) == set(
            facts(character.sheet, campaign.ruleset.house)
        )


@pytest.mark.parametrize("game", ["ron-d6", "c22", "opend6"])
def test_what_is_under_a_line_that_is_not_understood_is_not_put_elsewhere(game):
    table = Table.playing(game) if game == "opend6" else Table(game)
    start = "Finesse 4\nStealth 2" if game == "c22" else "Agility 4D\nDodge 5D"

    assert not_used(paste(table, f"Ro\n{start}\nWeapons\n  Sword 6")) == ["Weapons", "Sword 6"]


@pytest.mark.parametrize("game", ["ron-d6", "opend6"])
def test_a_line_under_an_attributes_line_is_under_the_attribute(game):
    table = Table.playing(game) if game == "opend6" else Table(game)

    page = paste(table, "Ro\nAgility 4D: dodge 5D\n  juggling 5D").press("Add to the party")

    assert "Juggling" in page
    sheet = Character.objects.latest("pk").sheet
    assert (
        sheet.added["Juggling"].under if game == "opend6" else sheet.skills["Juggling"].attribute
    ) == "Agility"


def test_an_attribute_in_brackets_is_the_skills_attribute(table):
    ro, skipped = bring(table, "Ro\nAgility 3D\nSkills: Dodge (Agility) 5D, Gambling 3D (Presence)")

    assert (skills_of(ro), skipped) == ({"Dodge": ("Agility", 2, {}), "Gambling": ("Presence", 1, {})}, [])


def test_what_follows_a_skills_attribute_is_not_lost(table):
    assert not_used(paste(table, "Ro\nDodge 5D (Agility: when unarmoured)")) == ["when unarmoured"]


def test_a_list_takes_neither_what_is_not_its_own_nor_none(table):
    ro, skipped = bring(table, "Ro\nPowers\nTelepathy\nMove: 5\nGear:\nRope\nTalents: none\nDrawbacks: -")

    assert (ro.sheet.powers, ro.sheet.talents, skipped) == (("Telepathy",), {}, ["Move: 5", "Gear", "Rope"])
