"""A campaign in the verbs of the table, for the demo's scripts."""

from collections.abc import Iterable, Sequence
from uuid import uuid4

from campaigns.advancement import dice
from campaigns.advancement.awards import award
from campaigns.approvals import decisions
from campaigns.approvals.models import Proposal
from campaigns.approvals.newcomers import create_character
from campaigns.approvals.submission import submit
from campaigns.campaign import seats
from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.model import Json


def step(key: str, /, **fields: object) -> Json:
    return {"step": key, **fields}


class Table:
    def __init__(self, name: str, game: str, gm: User, players: Iterable[User]) -> None:
        self.gm = gm
        self.campaign = start_campaign(gm=gm, name=name, game=game)
        self.system = self.campaign.system
        invitation = seats.invite(campaign=self.campaign, gm=gm, lasts=None)
        for player in players:
            seats.join(invitation=invitation, user=player)
        seats.revoke(invitation=invitation, gm=gm)

    def bring(self, player: User | None, name: str, story: str = "", /, **sheet: object) -> Character:
        """A character whose starting sheet the GM has accepted. With no player it is a guest's."""
        character = create_character(
            campaign=self.campaign,
            actor=player or self.gm,
            name=name,
            sheet=self.system.sheet.from_json(sheet),
            story=story,
            key=uuid4(),
            for_guest=player is None,
        )
        for proposal in character.proposals.all():
            self.approve(proposal)
        character.refresh_from_db()
        return character

    def award(self, characters: Sequence[Character], *steps: Json, story: str = "") -> list[Entry]:
        read = self.system.read_steps(list(steps))
        return award(awards=dict.fromkeys(characters, read), gm=self.gm, story=story, key=uuid4())

    def take(self, character: Character, *steps: Json, story: str = "") -> Entry:
        """The character's player takes steps that apply at once."""
        outcome = self._submit(character, steps, story)
        assert isinstance(outcome, Entry), "These steps are gated."
        return outcome

    def propose(self, character: Character, *steps: Json, story: str = "") -> Proposal:
        outcome = self._submit(character, steps, story)
        assert isinstance(outcome, Proposal), "These steps aren't gated."
        return outcome

    def _submit(self, character: Character, steps: Iterable[Json], story: str) -> Entry | Proposal:
        character = Character.objects.get(pk=character.pk)
        return submit(
            character=character,
            author=character.player or self.gm,
            steps=self.system.read_steps(list(steps)),
            story=story,
            seen=character.version,
            key=uuid4(),
        )

    def roll(self, character: Character, step_key: str, choices: Json, faces: Json, story: str = "") -> Entry:
        """The site's dice fall as `faces` says, by each die's key, so that the demo is always the same."""
        character = Character.objects.get(pk=character.pk)
        kind = self.system.rolls[step_key]
        falls = iter([faces[die.key] for die in kind.dice(choices)])
        return dice.roll(
            character=character,
            author=character.player or self.gm,
            kind=kind,
            choices=choices,
            story=story,
            seen=character.version,
            key=uuid4(),
            die=lambda sides: next(falls),
        )

    def approve(self, proposal: Proposal) -> Proposal:
        return decisions.approve(proposal=proposal, gm=self.gm, revision=proposal.revision)

    def reject(self, proposal: Proposal, reason: str) -> Proposal:
        return decisions.reject(proposal=proposal, gm=self.gm, reason=reason)
