"""A campaign in full swing, played through the functions that the pages call."""

from dataclasses import dataclass

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.goals.plans import plan_for
from campaigns.players.models import User
from campaigns.site.demo.table import Table
from harness.copies import repeat_evening
from harness.scripts import SCRIPTS
from rules.engine.step import Correct

STORY = "Three weeks of practice in the cargo hold, after what happened in #1."


@dataclass(frozen=True)
class Scene:
    campaign: Campaign
    gm: User
    party: list[Character]


def set_scene(game: str, *, characters: int = 6, entries: int = 200, name: str = "") -> Scene:
    """Each character has a player, a goal, that many entries after its first, and three waiting proposals."""
    script = SCRIPTS[game]
    gm, *players = (User.objects.create(username=f"{name or game}-{n}") for n in range(characters + 1))
    table = Table("The Long Road", game, gm, players)
    table.change_house_rules(**script.house_rules)
    party = [table.bring(each, f"Hero {each.pk}", "Has seen a lot.", **script.sheet) for each in players]
    if entries:
        _play_evening(table, party)
        repeat_evening(table.campaign, entries)
    for character in party:
        character.reload()
        table.aim(character, **script.goal)
        assert plan_for(character, script.goal, character.sheet).route, "The goal must take planning."
        for steps in script.proposals:
            table.propose(character, *steps, story=STORY)
    return Scene(table.campaign, gm, party)


def _play_evening(table: Table, party: list[Character]) -> None:
    """Four entries each. The last puts the sheet back, so that the evening can be had again."""
    script = SCRIPTS[table.campaign.game]
    table.close_out("Low Harbour", "A quiet night ashore.", party, **script.close_out)
    for character in party:
        start = character.sheet
        table.take(character, *script.purchase, story=STORY)
        table.approve(table.propose(character, *script.proposals[0], story=STORY))
        character.reload()
        table.award([character], Correct.between(character.sheet, start).to_json(), story="It was a dream.")
