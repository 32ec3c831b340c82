"""A sample campaign for measurements, built through the functions that the pages call."""

from dataclasses import dataclass
from itertools import cycle

from campaigns.campaign.models import Campaign
from campaigns.campaign.seats import MAX_SEATS
from campaigns.characters.models import Character
from campaigns.demo.table import Table
from campaigns.goals.plans import plan_for
from campaigns.players.models import User
from harness.copies import repeat_game_session
from harness.fifth_edition import FIFTH_EDITION, fifth_edition_script
from harness.scripts import SCRIPTS, Script
from rules.engine.draft import Draft
from rules.engine.step import Correct

STORY = "Three weeks of practice in the cargo hold, after what happened in #1."
MEASURED_GAMES = (*SCRIPTS, FIFTH_EDITION)


@dataclass(frozen=True)
class SampleCampaign:
    campaign: Campaign
    gm: User
    party: list[Character]
    table: Table
    script: Script


def build_sample_campaign(
    game: str, *, characters: int = 6, entries: int = 200, name: str = "", is_mendable: bool = False
) -> SampleCampaign:
    """Build a campaign. Each character has a player, a goal, `entries` + 1 entries and three proposals.

    The usual history has corrections, which block a mend of the awards before them. One that `is_mendable`,
    in Ron D6, has none.
    """
    script = fifth_edition_script() if game == FIFTH_EDITION else SCRIPTS[game]
    seats = min(characters + 1, MAX_SEATS)
    gm, *players = (User.objects.create(username=f"{name or game}-{n}") for n in range(seats))
    table = Table("The Long Road", game, gm, players)
    table.change_house_rules(**script.house_rules)
    party = [
        table.add_character(each, f"Hero {players[0].pk + number}", "Has seen a lot.", **script.sheet)
        for number, each in zip(range(characters), cycle(players))
    ]
    if entries:
        (_earn_and_spend_points if is_mendable else _play_game_session)(table, party, script)
        repeat_game_session(table.campaign, entries)
    for character in party:
        character.reload()
        if script.goal:
            table.set_goal(character, **script.goal)
            draft = Draft(character.ruleset_with_library, character.sheet)
            assert plan_for(character, script.goal, draft).route, "The goal must take planning."
        for steps in script.proposals:
            table.propose(character, *steps, story=STORY)
    if entries:
        _fill_with_play(table, party)
    return SampleCampaign(table.campaign, gm, party, table, script)


def _fill_with_play(table: Table, party: list[Character]) -> None:
    """Give each character five lines of gear and two rolls."""
    rollables, house = table.campaign.system.extras.rolling.rollables, table.campaign.ruleset.house
    for character in party:
        for name in ("Rope", "Lantern", "Rations", "Chalk", "Bedroll"):
            table.pack(character, name, note="From the quartermaster.")
        for stat in list(rollables(character.sheet, house))[:2]:
            table.roll_in_play(character, stat.key)


def _play_game_session(table: Table, party: list[Character], script: Script) -> None:
    """Record four entries per character. The last restores the sheet, so that they can be repeated."""
    table.close_out("Low Harbour", "A quiet night ashore.", party, **script.close_out)
    for character in party:
        start = character.sheet
        table.take(character, *script.purchase, story=STORY)
        table.approve(table.propose(character, *script.proposals[0], story=STORY))
        character.reload()
        table.award([character], Correct.between(character.sheet, start).to_json(), story="It was a dream.")


def _earn_and_spend_points(table: Table, party: list[Character], script: Script) -> None:
    """Record four entries per character, which leave its sheet as it was."""
    table.close_out("Low Harbour", "A quiet night ashore.", party, points=3)
    for character in party * 3:
        table.take(character, script.one_tap, story=STORY)
