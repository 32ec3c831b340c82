"""Levelling up in a game with classes and choices: what it brings, the pickers, and swaps."""

from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.approvals.drafts import draft_of
from campaigns.characters.verifying import find_fault
from campaigns.notices.models import Notice
from rules.games.custom.files import write_game_file
from tests.api.script import Script
from tests.rules.custom_table import award, game, raise_, set_
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import step

GAMES = Path(__file__).parent.parent / "rules" / "games"
SAVE = "Save ticks"
ABILITIES = {"STR": 13, "DEX": 12, "CON": 14, "INT": 12}
SPELLS = {"Shield": 1, "Sleep": 1}


def table_of(name, **sheet):
    table = Table.playing((GAMES / f"{name}.toml").read_text())
    table.accept(table.player, **sheet)
    return table


def fighter(level, xp, **picks):
    made = {
        "First class": ["Fighter"],
        "Class levels": ["Fighter"] * (level - 1),
        "Background": ["Soldier"],
        "Fighter skills": ["Stealth", "Perception"],
        "Fighter subclass": ["Champion"] * (level >= 3),
    }
    stats = ABILITIES | {
        "Fighter": level,
        "Soldier": 1,
        "Stealth": 1,
        "Perception": 1,
        "Champion": int(level >= 3),
    }
    return table_of(
        "tables", points={"XP": xp}, stats=stats, picks={k: v for k, v in (made | picks).items() if v}
    )


@pytest.fixture
def wizard(db):
    picks = {
        "First class": ["Wizard"],
        "Background": ["Sage"],
        "Wizard spells": [*SPELLS],
        "Prepared": ["Shield"],
    }
    return table_of("tables", stats=ABILITIES | SPELLS | {"Wizard": 1, "Sage": 1}, picks=picks)


def pick(choice, name, **fields):
    return step("pick", choice=choice, name=name, **fields)


def tabs(page):
    return [text_of(tab.b) for tab in page.soup.select(".wizard-tabs button")]


def shown_page(page):
    return text_of(page.soup.select_one(".wizard-tabs [aria-current] b"))


def rows(page):
    return [text_of(row) for row in page.soup.select(".pick-rows > li")]


def in_draft(person):
    return [each.describe() for each in draft_of(person.character, person.user).steps]


def latest(person):
    return person.character.entries.latest("number")


def test_a_level_is_announced_says_what_it_brings_and_is_recorded_so(db):
    table = fighter(4, 2700, Feats=[None])
    pat = table.player
    table.gm.award(pat.character, award("XP", 3800))
    assert Notice.objects.filter(seat__user=pat.user).latest("pk").text == "Level 5 is in reach for Vesna."

    page = pat.page("character").follow("Level up")
    assert tabs(page) == ["Class levels", "Review"]
    assert rows(page)[0] == "Fighter 4 → 5 +1 Proficiency, 10 hit points, Extra Attack"
    assert "A second class of Wizard needs INT 13." in rows(page)[1]

    page = page.tick("Fighter").press(SAVE)
    assert "You reach Fighter 5. You gain Extra Attack, +1 Proficiency and 10 hit points." in page
    assert shown_page(page) == "Review"

    line = "eached Fighter 5, and gained Extra Attack, +1 Proficiency and 10 hit points"
    assert f"You r{line}." in page.press("Apply now")
    assert f"R{line}" in table.other.open(table.campaign)


def test_a_level_leads_through_exactly_the_choices_that_it_opened(db):
    table = fighter(3, 2700)
    pat = table.player

    page = pat.page("level_up").tick("Fighter").press(SAVE)
    assert (tabs(page), shown_page(page)) == (["Class levels", "Feats", "Review"], "Feats")
    assert "Left to choose: Feats" in page
    assert rows(page) == [
        "Ability Score Improvement needs approval 2 Ability increases to choose",
        "Grappler needs approval +1 STR",
        "Tough You have Tough already, from Soldier.",
    ]

    page = page.tick("Ability Score Improvement").press(SAVE)
    assert shown_page(page) == "Ability increases"
    page = page.tick("STR").press(SAVE).tick("STR").press(SAVE)
    assert shown_page(page) == "Review"
    page.press("Send to the GM")

    assert "Vesna would reach Fighter 4, and gain 10 hit points." in table.gm.open("/queue/")
    assert "to spend" not in pat.page("character")
    table.gm.approve(pat.character.proposals.last())
    assert latest(pat).summary["lines"][1:] == [
        "Picked Ability Score Improvement (Feats)",
        "Raised STR to 17 (Ability increases)",
    ]
    assert not find_fault(pat.character)


def test_an_unused_pick_is_announced_unless_a_proposal_uses_it(db):
    table = fighter(4, 2700)
    pat = table.player
    assert "1 pick of Feats to spend." in pat.page("character")
    assert "Vesna has 1 pick of Feats to spend." in pat.open("/")

    pat.propose(pick("Feats", "Grappler"))

    assert "to spend" not in pat.page("character")
    assert tabs(pat.page("level_up")) == ["Review"]


def test_a_pick_that_only_a_waiting_proposal_would_give_is_not_announced(db):
    table = fighter(4, 2700)
    table.player.propose(pick("Feats", "Ability Score Improvement"))

    assert "Ability increases" not in table.player.open("/")


def test_ticks_are_saved_all_or_none_kept_if_refused_and_counted_once(db):
    pat = fighter(1, 0, **{"Fighter skills": []}).player
    pat.table.gm.award(pat.character, set_("Stealth", 0), set_("Perception", 0), set_("Soldier", 0))

    page = pat.page("level_up").tick("Athletics", "Stealth", "Perception").press("Show Review")
    assert "These ticks aren't saved. You have no pick of Fighter skills left." in page
    assert (shown_page(page), in_draft(pat)) == ("Fighter skills", [])

    page.tick(untick=["Stealth"]).press("Show Review")
    page = page.press(SAVE)
    assert in_draft(pat) == ["Pick Athletics (Fighter skills)", "Pick Perception (Fighter skills)"]

    page.press("Show Fighter skills").tick("Stealth", untick=["Athletics"]).press(SAVE)
    assert in_draft(pat) == ["Pick Perception (Fighter skills)", "Pick Stealth (Fighter skills)"]


def test_a_tick_that_comes_with_submit_is_shown_first(db):
    pat = fighter(3, 2700).player
    page = pat.page("level_up").tick("Fighter").press(SAVE).tick("Grappler").press("Apply now")

    assert "Your ticks are among your picks now." in page
    assert pat.character.entry_count == 1


def test_with_room_for_one_a_tick_replaces_the_last_and_what_rested_on_it_is_marked(db):
    pat = fighter(3, 2700).player
    pat.table.gm.award(pat.character, set_("INT", 13))
    page = pat.page("level_up").tick("Fighter").press(SAVE).tick("Grappler").press(SAVE)

    page = page.press("Show Class levels").tick("Wizard").press(SAVE)

    assert in_draft(pat) == ["Pick Grappler (Feats)", "Pick Wizard (Class levels)"]
    assert "Nothing that you have gives a pick of Feats." in page
    page.press("Show Feats").tick(untick=["Grappler"]).press(SAVE)
    assert in_draft(pat) == ["Pick Wizard (Class levels)"]


@pytest.mark.parametrize(
    "value", ["", "x", "0:x:{}", '0:0:{"step":"nothing"}', '0:999:{"step":"tick","name":"STR"}']
)
def test_a_box_that_cannot_be_read_changes_nothing(db, value):
    pat = fighter(3, 2700).player

    page = pat.page("level_up").press(SAVE, {"box:choice-class_levels": value})

    assert (page.status, in_draft(pat)) == (200, [])


def test_the_library_describes_binds_and_adds_to_a_choice_but_keeps_its_secrets(db):
    table = fighter(4, 2700).stock_library(
        "Feats|Grappler||DEX 13|||Hold them fast.",
        "Feats|Lucky|||open||Roll again.",
        "Feats|Noble|||creation||Born to it.",
        "Feats|Chosen One|||secret||A prophecy.",
        "Feats|Ability Score Improvement|||secret||A hidden text.",
    )
    pat = table.player

    page = pat.page("level_up")

    assert "Grappler Needs DEX 13; you have 12. Hold them fast." in rows(page)
    assert "Only a new character can have it." in page
    assert not any(secret in page for secret in ("Chosen One", "prophecy", "hidden text"))
    assert "A prophecy." in table.gm.open(reverse("level_up", args=[pat.character.pk]))
    assert "You picked Lucky (Feats)." in page.tick("Lucky").press(SAVE).press("Apply now")
    assert not latest(pat).is_quiet


def test_a_write_in_is_picked_with_its_line_and_can_be_countered(db):
    table = fighter(4, 2700)
    pat, typed = table.player, {"pick_feats_in_feats.name": "Chef", "pick_feats_in_feats.name.does": "Cooks."}
    pat.page("level_up").press("Pick this feat", typed).press("Send to the GM")
    proposal = pat.character.proposals.last()
    assert "Cooks." in table.gm.open("/queue/")

    counter = table.gm.open(reverse("revise", args=[proposal.pk])).press("Show Feats")
    counter.tick("Grappler").press(SAVE).press("Send the counter-offer")
    pat.open(proposal).press("Accept")

    assert pat.sheet.picks["Feats"] == ("Grappler",)


def test_an_undone_level_takes_its_gains_and_can_be_picked_again(db):
    pat = fighter(1, 300).player
    pat.page("level_up").tick("Fighter").press(SAVE).press("Apply now")
    assert "Action Surge" in text_of(pat.page("character").soup.select_one(".sheet"))

    page = pat.page("character").follow("Take it back").press("Take it back")

    assert "Action Surge" not in text_of(page.soup.select_one(".sheet"))
    assert "You gain Action Surge" in page.press("Work on these picks again")


def test_a_proposal_whose_pick_is_gone_says_so(db):
    table = fighter(4, 2700)
    table.player.propose(pick("Feats", "Grappler"))

    table.gm.award(table.player.character, set_("Fighter", 3))

    assert "Nothing that you have gives a pick of Feats." in table.gm.open("/queue/")


def test_a_gms_step_says_what_came_and_went_with_it(db):
    table = fighter(1, 0)

    lines = [
        table.gm.award(table.player.character, each).summary["lines"]
        for each in (set_("Fighter", 2), set_("Soldier", 0))
    ]

    assert lines == [
        ["Had Fighter set to 2, and gained Action Surge and 10 hit points"],
        ["Lost Soldier (Backgrounds), and with it Athletics, Tough, 2 STR, 1 CON and 4 hit points"],
    ]


def test_raises_that_bring_features_each_say_so_and_lead_to_their_choices(db):
    pat = table_of(
        "playbooks",
        points={"XP": 5},
        stats={"Seer": 1},
        picks={"Playbook": ["Seer"], "Starting moves": [None]},
    ).player
    page = pat.page("level_up")
    assert "5 XP, and gives 1 pick of Improvement" in page

    page = page.press("Raise: Advances")

    assert shown_page(page) == "Improvement"


def test_each_raise_that_brings_a_feature_keeps_its_line(db):
    pat = table_of("clans", points={"XP": 99}, stats={"Wolves": 1}).player

    entry = pat.submit(*(raise_("Speed") for _ in range(3)))

    assert entry.summary["lines"] == [
        "Took Speed 1 (Powers), and gained Cat's Fall",
        "Reached Speed 2",
        "Reached Speed 3, and gained Blur",
    ]


def test_prepared_spells_are_swapped_from_the_sheet_and_stay_out_of_the_feed(wizard):
    pat = wizard.player
    assert tabs(pat.page("level_up")) == ["More", "Review"]

    page = pat.page("character").follow("Change Prepared").tick("Sleep").press(SAVE)
    page = page.press("Apply now")

    assert "You gave back Shield (Prepared) and picked Sleep (Prepared)." in page
    assert "1 minor entry" in pat.page("history")
    assert "Sleep" not in wizard.other.open(wizard.campaign)


def test_a_swap_that_is_used_up_says_so_and_a_new_spell_is_news(wizard):
    pat = wizard.player
    swap = step("drop", choice="Wizard spells", name="Sleep"), pick("Wizard spells", "Alarm")
    assert pat.submit(*swap).is_quiet

    page = pat.page("level_up").press("Change Wizard spells")
    assert "used up" in rows(page)[0]
    page.press(SAVE)
    assert in_draft(pat) == []

    wizard.gm.award(pat.character, set_("Wizard", 2))
    assert not pat.submit(pick("Wizard spells", "Sleep")).is_quiet


def test_giving_back_shows_its_price_and_is_news(db):
    picks = {"Playbook": ["Seer"], "Starting moves": [None], "Improvement": ["Grit"]}
    table = table_of("playbooks", points={"XP": 2}, stats={"Seer": 1, "Advances": 1, "Grit": 1}, picks=picks)
    pat = table.player
    assert "Change Improvement" not in pat.page("character")

    page = pat.page("level_up").press("Change Improvement")
    assert rows(page)[0] == "Grit Stats giving it back needs approval Giving it back costs 2 XP"
    page.tick("Charm").press(SAVE).press("Send to the MC")
    table.gm.approve(pat.character.proposals.last())

    assert (pat.sheet.picks["Improvement"], pat.sheet.points, latest(pat).is_quiet) == (
        ("Charm",),
        {"XP": 0},
        False,
    )


def test_a_choice_over_its_count_takes_back_a_pick_from_before_levelbook(db):
    pat = fighter(1, 0, **{"Fighter skills": [None, None, None]}).player

    page = pat.page("level_up")
    assert "You have 1 pick too many." in page
    page.tick(untick=["Stealth"]).press(SAVE).press("Apply now")

    assert (pat.sheet.picks["Fighter skills"], pat.sheet.stats["Stealth"]) == ((None, None), 0)


def test_a_tick_is_made_in_the_form_is_quiet_and_goes_before_its_roll(db):
    pat = table_of("percentile", stats={"Doctor": 1}, picks={"Profession": ["Doctor"]}).player

    page = pat.page("level_up").press("Show Ticks").tick("Spot", "Listen").press(SAVE)
    page.press("Show Ticked Skills").follow("Roll: Spot").press("Roll the dice")

    ticks = pat.character.entries.get(number=1)
    assert (ticks.summary["lines"], ticks.is_quiet) == (["Ticked Listen", "Ticked Spot"], True)
    assert pat.sheet.ticks == ("Listen",)


@pytest.fixture
def long_lists(db):
    spells = {f"Spell {n}": {"tags": ["Fire" if n % 50 == 7 else "Ice"]} for n in range(1, 301)}
    definition = game(
        points={"XP": {}},
        groups={
            "Spells": {"list": True, "max": 1, "names": spells},
            "Rituals": {"list": True, "max": 1, "names": ["Gate"]},
            "Tricks": {
                "list": True,
                "max": 1,
                "names": [f"Trick {n}" for n in range(200)],
                "raise": {"cost": {"XP": 2}},
            },
        },
        choices={"Known": {"count": 3, "from": {"Spells": 1, "Rituals": "XP > 9"}}},
    )
    table = Table.playing(write_game_file(definition))
    table.accept(table.player, points={"XP": 4})
    return table.stock_library("Spells|Spell 200|||||It summons a heron.")


def test_a_long_list_has_pages_and_a_search_that_keep_the_ticks(long_lists):
    pat, search = long_lists.player, "search:choice-known"
    page = pat.page("level_up")
    assert "1 to 8 of 300" in page

    page = page.tick("Spell 2").press("More Known")
    assert "9 to 16 of 300" in page
    assert "Your other ticks Spell 2" in page
    page = page.tick("Spell 9").press("Find", {search: "heron"})
    assert rows(page) == ["Spell 200 Ice It summons a heron.", "Spell 2 Ice", "Spell 9 Ice"]
    assert "1 to 6 of 6" in page.press("Find", {search: "fire"})
    assert "Known doesn't offer Gate yet." in page.press("Find", {search: "gate"})
    assert "Nothing here has those words." in page.press("Find", {search: "zebra"})


def test_a_long_list_to_buy_from_is_a_picker_with_prices(long_lists):
    page = long_lists.player.page("level_up").press("Show Tricks")
    assert rows(page)[0] == "Trick 0 2 XP"

    page = page.tick("Trick 0", "Trick 3").press(SAVE).press("Apply now")

    assert "You took Trick 0 (Tricks) and took Trick 3 (Tricks)." in page


def test_the_api_offers_what_can_be_given_back(wizard):
    offers = Script.of(wizard.player).get(f"/characters/{wizard.player.character.pk}/offers")["offers"]

    assert [(each["line"], each["refusal"]) for each in offers] == [
        ("Give back Shield (Wizard spells)", None),
        ("Give back Sleep (Wizard spells)", None),
        ("Give back Shield (Prepared)", None),
    ]


def test_the_api_offers_only_so_many_of_a_long_list(db):
    groups = {
        "Spells": {"list": True, "max": 1, "names": [f"Spell {n}" for n in range(400)]},
        "Tricks": {"list": True, "max": 1, "names": [f"Trick {n}" for n in range(400)], "raise": {}},
    }
    table = Table.playing(
        write_game_file(game(groups=groups, choices={"Known": {"count": 3, "from": ["Spells"]}}))
    )
    table.accept(pat := table.player)
    steps = [each["step"] for each in Script.of(pat).get(f"/characters/{pat.character.pk}/offers")["offers"]]

    assert pick("Known", "Spell 1") in steps
    assert len(steps) == 2 * 350


def test_a_long_list_to_buy_from_keeps_its_groups_place_among_the_pages(db):
    groups = {
        "Grit": {"names": ["Nerve", "Sinew"], "raise": {}},
        "Tricks": {"list": True, "max": 1, "names": [f"Trick {n}" for n in range(200)], "raise": {}},
        "Scars": {"list": True, "max": 1, "names": ["Limp", "Squint"], "raise": {}},
    }
    table = Table.playing(write_game_file(game(groups=groups)))
    table.accept(table.player)

    assert tabs(table.player.page("level_up")) == ["Grit", "Tricks", "Scars", "Review"]


def test_a_choice_with_nothing_listed_opens_at_its_write_in(db):
    definition = game(
        groups={"Mottoes": {"list": True, "max": 1, "others": "allow"}},
        choices={"Motto": {"count": 2, "from": ["Mottoes"]}},
    )
    table = Table.playing(write_game_file(definition))
    table.accept(table.player)

    page = table.player.page("level_up").press("Pick this", {"pick_motto_in_mottoes.name": "Never again"})
    assert "Write your own" in [text_of(each) for each in page.soup.select("details[open] > summary")]

    page = table.stock_library("Mottoes|Onward|||||").player.page("level_up")
    assert "Something else" in [text_of(each) for each in page.soup.select("details:not([open]) > summary")]


def test_a_long_list_to_buy_from_begins_with_what_is_favoured(db):
    groups = {
        "Tricks": {"list": True, "max": 1, "names": [f"Trick {n}" for n in range(200)], "raise": {}},
        "Juggler": {"start": 1, "favours": ["Trick 150"]},
    }
    table = Table.playing(write_game_file(game(groups=groups)))
    table.accept(table.player)

    assert rows(table.player.page("level_up"))[:2] == ["Trick 150", "Trick 0"]


def test_a_write_in_is_picked_on_the_way_to_the_review_and_before_submitting(db):
    definition = game(
        groups={"Mottoes": {"list": True, "max": 1, "others": "allow"}},
        choices={"Motto": {"count": 3, "from": ["Mottoes"]}},
    )
    table = Table.playing(write_game_file(definition))
    table.accept(table.player)
    box = "pick_motto_in_mottoes.name"
    page = table.player.page("level_up").press("Pick this", {box: "Never again"})

    page.press("Show Review", {box: "Onward"})
    asked = table.player.page("level_up").press("Apply now", {box: "Hold fast"})

    assert "What you wrote is among your picks now." in asked
    asked.press("Apply now")
    assert list(table.player.sheet.picks["Motto"]) == ["Never again", "Onward", "Hold fast"]
