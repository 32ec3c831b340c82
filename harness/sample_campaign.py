"""A sample campaign for measurements, built through the functions that the pages call."""

from dataclasses import dataclass

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.goals.plans import plan_for
from campaigns.players.models import User
from campaigns.site.demo.table import Table
from harness.copies import repeat_game_session
from harness.scripts import SCRIPTS
from rules.engine.step import Correct

STORY = "Three weeks of practice in the cargo hold, after what happened in #1."


@dataclass(frozen=True)
class SampleCampaign:
    campaign: Campaign
    gm: User
    party: list[Character]
    table: Table


def build_sample_campaign(
    game: str, *, characters: int = 6, entries: int = 200, name: str = ""
) -> SampleCampaign:
    """Build a campaign. Each character has a player, a goal, `entries` + 1 entries and three proposals."""
    script = SCRIPTS[game]
    gm, *players = (User.objects.create(username=f"{name or game}-{n}") for n in range(characters + 1))
    table = Table("The Long Road", game, gm, players)
    table.change_house_rules(**script.house_rules)
    party = [
        table.add_character(each, f"Hero {each.pk}", "Has seen a lot.", **script.sheet) for each in players
    ]
    if entries:
        _play_game_session(table, party)
        repeat_game_session(table.campaign, entries)
    for character in party:
        character.reload()
        if script.goal:
            table.set_goal(character, **script.goal)
            assert plan_for(character, script.goal, character.sheet).route, "The goal must take planning."
        for steps in script.proposals:
            table.propose(character, *steps, story=STORY)
    if entries:
        _fill_with_play(table, party)
    return SampleCampaign(table.campaign, gm, party, table)


def _fill_with_play(table: Table, party: list[Character]) -> None:
    """Give each character five lines of gear and two rolls."""
    rollables, house = table.campaign.system.extras.rolling.rollables, table.campaign.ruleset.house
    for character in party:
        for name in ("Rope", "Lantern", "Rations", "Chalk", "Bedroll"):
            table.pack(character, name, note="From the quartermaster.")
        for stat in list(rollables(character.sheet, house))[:2]:
            table.roll_in_play(character, stat.key)


def _play_game_session(table: Table, party: list[Character]) -> None:
    """Record four entries per character. The last restores the sheet, so that they can be repeated."""
    script = SCRIPTS[table.campaign.game]
    table.close_out("Low Harbour", "A quiet night ashore.", party, **script.close_out)
    for character in party:
        start = character.sheet
        table.take(character, *script.purchase, story=STORY)
        table.approve(table.propose(character, *script.proposals[0], story=STORY))
        character.reload()
        table.award([character], Correct.between(character.sheet, start).to_json(), story="It was a dream.")
