"""A campaign with a GM and two players, and methods for what they do at the table."""

from itertools import chain, repeat
from pathlib import Path
from uuid import uuid4

from django.urls import reverse

from campaigns.advancement.awards import award
from campaigns.approvals import decisions
from campaigns.approvals.campaign_settings import change_house_rules
from campaigns.approvals.new_characters import create_character
from campaigns.approvals.submission import submit
from campaigns.campaign import operations
from campaigns.campaign.models import Campaign, Role
from campaigns.characters.models import Character
from campaigns.game_editor.game_sources import start_chosen_game
from campaigns.play.recording import RollOptions
from campaigns.play.rolls import roll_stat
from campaigns.players.models import User
from campaigns.transfer.library_import import import_library_file
from rules.games.custom.files import read_game_file
from rules.games.custom.starters import starters
from tests.rules.walks.custom import examples
from tests.site.pages import Visitor

PASSWORD = "correct horse battery"
LIBRARY_CSV = Path(__file__).parent.parent / "inputs" / "library.csv"


class Person(Visitor):
    def __init__(self, name, table=None, **account):
        super().__init__()
        self.user = User.objects.create_user(name, password=PASSWORD, **account)
        self.client.force_login(self.user)
        self.table = table

    @property
    def character(self):
        """Load their first character from the database."""
        return Character.objects.filter(player=self.user).earliest("pk")

    @property
    def sheet(self):
        return self.character.sheet

    def page(self, name, *args):
        """Open the page of their character that has this URL name."""
        return self.open(reverse(name, args=[self.character.pk, *args]))

    def begin(self, name="Oru", **typed):
        """Begin a new character, and return the page of its first stage."""
        return self.open(self.table.url("new_character")).press("Begin", name=name, **typed)

    def bring(self, name="Vesna", story="", for_guest=False, **sheet):
        campaign = self.table.campaign
        start = campaign.system.rules.sheet.read_start(sheet, campaign.ruleset.house)
        return create_character(
            campaign=campaign,
            actor=self.user,
            name=name,
            sheet=start,
            story=story,
            for_guest=for_guest,
            idempotency_key=uuid4(),
        )

    def submit(self, *steps, story="", character=None, **options):
        character = Character.objects.get(pk=(character or self.character).pk)
        options = {"seen": character.version, "idempotency_key": uuid4()} | options
        read = character.system.read_steps(list(steps))
        return submit(character=character, author=self.user, steps=read, story=story, **options)

    def roll(self, stat, *faces, character=None, **options):
        """Roll a stat with these faces, and then with 3s. A card's face is its place in the pile, from 1."""
        die = chain(faces, repeat(3)).__next__
        return roll_stat(
            character=character or self.character,
            actor=self.user,
            stat=stat,
            options=RollOptions(**options),
            die=lambda sides: die(),
        )

    def propose(self, *steps, story="She owes me.", **options):
        proposal = self.submit(*steps, story=story, **options)
        assert proposal.is_waiting
        return proposal

    def award(self, character, *steps, story=""):
        read = character.system.read_steps(list(steps))
        return award(awards={character: read}, gm=self.user, story=story, idempotency_key=uuid4())[0]

    def approve(self, proposal):
        return decisions.approve(proposal=proposal, gm=self.user, revision=proposal.revision)

    def reject(self, proposal, reason="Not yet."):
        return decisions.reject(proposal=proposal, gm=self.user, reason=reason, revision=proposal.revision)

    def change_house_rules(self, **values):
        campaign = self.table.campaign
        self.replace_house_rules(campaign.system.read_house_rules(campaign.house_rules | values))

    def replace_house_rules(self, house):
        campaign = self.table.campaign
        change_house_rules(
            campaign=campaign, gm=self.user, house_rules=house, seen=campaign.house_rules_number
        )


class Table:
    def __init__(self, game, name="The Cinder Run", house=None):
        """`game` is a built-in game's slug or a starter's, which brings its library."""
        self.gm = Person("gail", self)
        if game in starters():
            self.id = start_chosen_game(gm=self.gm.user, name=name, choice=game).pk
        else:
            self.id = operations.start_campaign(gm=self.gm.user, name=name, game=game, house=house).pk
        self.player = self.seat("pat")
        self.other = self.seat("olly")

    @classmethod
    def ron_d6(cls):
        table = cls("ron-d6")
        skills = {"Ranged Weapons": {"attribute": "Agility", "ranks": 3}}
        table.accept(table.player, advancements=1, attributes={"Agility": "3D"}, skills=skills)
        return table

    @classmethod
    def playing(cls, game="spend-xp"):
        """Return a table of one of the games in tests/rules/games, or of the game in some TOML."""
        return cls("custom", house=examples().get(game) or read_game_file(game).game)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def url(self, name, *args):
        return reverse(name, args=[self.id, *args])

    def seat(self, name, role=Role.PLAYER):
        person = Person(name, self)
        self.campaign.seats.create(user=person.user, role=role)
        return person

    def stock_library(self, *lines, header="kind|name|points|requires|availability|under|description"):
        """Import these rows, or with none the nine of library.csv."""
        contents = "\n".join([header, *lines]) if lines else LIBRARY_CSV.read_bytes()
        import_library_file(campaign=self.campaign, gm=self.gm.user, contents=contents)
        return self

    def close_out(self, title="The Blockade", **typed):
        """Close out a game session through the GM's form. In a field's name, __ stands for a dot."""
        typed = {name.replace("__", "."): value for name, value in typed.items()}
        return self.gm.open(self.url("close_out")).press("Preview", typed, title=title).press("Record it")

    def accept(self, person, name="Vesna", **sheet):
        """Create a character for the person, have the GM accept it, and return it."""
        character = person.bring(name, **sheet)
        for proposal in character.proposals.all():
            self.gm.approve(proposal)
        return Character.objects.get(pk=character.pk)
