"""A character's history: its entries, its kept rolls, and its log from before Levelbook."""

import json
import zlib
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.models import Campaign, GameSession, HouseRulesVersion
from campaigns.characters.models.characters import Character
from campaigns.common.json_field import OrderedJSONField
from campaigns.library.write_ins import WriteIn
from rules.engine.dice import AnyDiceStep, DiceStep
from rules.engine.facts import Change
from rules.engine.model import Json
from rules.engine.renames import steps_after

JOINED = "Joined the campaign"


class Entry(models.Model):
    """One change to a sheet. Its steps and sheet are never edited.

    Only `ledger` makes one, apart from the history that a character is imported with.
    Entry 0 brings the character into play. It has the steps of creation, or else none, and records who
    accepted the starting sheet. An imported character's acceptance here follows the entries from its file.
    """

    class Dice(models.TextChoices):
        SITE = "site", "Rolled by the site"
        REAL = "real", "Real dice, typed in"
        FILE = "file", "Dice as the file gives them"
        # A purchase made for a roll in play. The steps themselves hold no dice.
        PLAY = "play", "Spent on a roll"

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    # Copied from the character, so that a campaign's feed is read from one index.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    steps = OrderedJSONField()
    # The numbers of the entries that this one undoes. If it has steps too, they replace the earliest one's.
    undo = OrderedJSONField(default=list)
    undone_by = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    # The game session whose awards these are, or else the one that it follows: see last_game_sessions.py.
    game_session = models.ForeignKey(
        GameSession, models.RESTRICT, null=True, blank=True, related_name="entries"
    )
    is_close_out = models.BooleanField(default=False)
    sheet_json = OrderedJSONField("sheet after")
    # The entry in plain words, kept so that a history reads the same whatever later releases do to a rule.
    summary = OrderedJSONField()
    # For filtering: the change in each balance, the number of steps of each type, and a new rank or level.
    balance_changes = models.JSONField(default=dict)
    step_counts = models.JSONField(default=dict)
    milestone = models.TextField(blank=True)
    dice = models.CharField(max_length=4, choices=Dice, blank=True)
    is_quiet = models.BooleanField(default=False)
    is_reveal = models.BooleanField(default=False)
    house_rules = models.ForeignKey(HouseRulesVersion, models.RESTRICT, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField("made as GM")
    approver = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    story = models.TextField(blank=True)
    story_edited = models.BooleanField(default=False)
    # For an imported entry: who, when and where, as the file claims. Such an entry has no `author`.
    imported_metadata = OrderedJSONField(null=True, blank=True)
    idempotency_key = models.UUIDField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["campaign", "created_at", "id"], name="feed")]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["character", "idempotency_key"], name="one_entry_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.character}, entry {self.number}"

    def get_absolute_url(self) -> str:
        return f"{reverse('history', args=[self.character_id])}?from={self.number}#entry-{self.number}"

    @staticmethod
    def for_key(character: Character, idempotency_key: UUID) -> "Entry | None":
        return character.entries.filter(idempotency_key=idempotency_key).first()

    @property
    def is_imported(self) -> bool:
        return self.imported_metadata is not None

    @property
    def made_at(self) -> datetime | None:
        """When the entry was made. For an imported entry, the time in its file (if any), not the import's."""
        if self.imported_metadata is None:
            return self.created_at
        at = self.imported_metadata.get("at")
        return None if at is None else datetime.fromisoformat(at)

    @property
    def changes(self) -> list[Change]:
        return [Change(*change) for change in self.summary["changes"]]

    @property
    def ungrouped_changes(self) -> list[Change]:
        """The changes to balances, and to other numbers that stand alone."""
        return [change for change in self.changes if not change.group]

    @property
    def news(self) -> str:
        """What the party is told. Of creation, that is only who has joined."""
        if self.number == 0 and self.summary["lines"]:
            return ": ".join(filter(None, [JOINED, self.milestone]))
        return "; ".join(self.summary["lines"]) or JOINED

    @property
    def is_replaced(self) -> bool:
        """Whether this is a close-out whose awards a later entry has replaced."""
        return self.is_close_out and self.undone_by is not None and bool(self.undone_by.steps)

    @property
    def has_own_dice(self) -> bool:
        return self.dice not in ("", self.Dice.PLAY)

    @property
    def has_picks(self) -> bool:
        """Whether it has steps that a player picks in the level-up form."""
        picks = self.character.system.rules.picks
        return not self.is_quiet and not self.dice and any(step["step"] in picks for step in self.steps)

    @property
    def can_be_undone(self) -> bool:
        return self.number > 0 and bool(self.steps) and self.undone_by_id is None


class KeptRoll(models.Model):
    """A rolled step's choices and dice. It outlives an undo or a refusal, so there is never a second try."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="kept_rolls")
    occasion = models.CharField(max_length=80)
    # The latest entry that is this one step. None if it was refused, or if the dice were rolled first.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="kept_roll")
    # For a roll with no entry: the step, how its dice were rolled, and its write-ins.
    own_step = OrderedJSONField(default=dict, blank=True)
    own_dice = models.CharField(max_length=4, choices=Entry.Dice, blank=True)
    own_write_ins = OrderedJSONField(default=list, blank=True)
    # The version of the house rules whose names `own_step` has, if that is known.
    house_rules_number = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        db_table = "advancement_keptroll"
        constraints = [models.UniqueConstraint(fields=["character", "occasion"], name="one_roll_an_occasion")]

    def __str__(self) -> str:
        return f"{self.character}'s dice for {self.occasion}"

    @cached_property
    def step(self) -> AnyDiceStep:
        """The step with its dice, and with the names that the game has now."""
        character, campaign, number = self.character, self.character.campaign, self.house_rules_number
        step = character.system.read_step(self.entry.steps[0] if self.entry else self.own_step)
        assert isinstance(step, DiceStep)
        if number == campaign.house_rules_number:
            return step
        version = campaign.house_rules_versions.get(number=number) if number else None
        then = character.house_rules_in(version) if version else None
        return steps_after(character.ruleset.house.renames_since(then), [step])[0]

    @property
    def dice(self) -> str:
        return self.entry.dice if self.entry else self.own_dice

    @property
    def write_ins(self) -> list[WriteIn]:
        return [WriteIn(**each) for each in self.own_write_ins]

    @property
    def lines(self) -> list[str]:
        """What was chosen and rolled, in words."""
        house = self.character.ruleset.house
        return self.entry.summary["lines"] if self.entry else [self.step.describe_with_rules(house)]


class MendedSheets(models.Model):
    """A character's recomputed sheets for a range of game sessions, after earlier awards were changed.

    They share one compressed row, so that mending the first of 500 game sessions writes little. Where ranges
    overlap, the latest entry's row wins.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="mended_sheets")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    first_game_session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    last_game_session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    # A line of JSON for each game session in turn, with the id of its house rules and its sheet.
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.character} from {self.first_game_session} to {self.last_game_session}"

    @staticmethod
    def pack(sheets: Iterable[tuple[int, Json]]) -> bytes:
        return zlib.compress("\n".join(json.dumps(each, separators=(",", ":")) for each in sheets).encode())

    def unpack(self, index: int) -> tuple[int, Json]:
        version_id, sheet_json = json.loads(zlib.decompress(self.packed).splitlines()[index])
        return version_id, sheet_json


class LogLine(models.Model):
    """A line of the log that a group kept before Levelbook. It is only shown, and changes no sheet."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="log_lines")
    game_session_number = models.PositiveIntegerField(null=True, blank=True)
    played_on = models.DateField(null=True, blank=True)
    # Positive for points earned, negative for points spent.
    points = models.IntegerField(null=True, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        # The order of the log's own rows, oldest first.
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character}: {self.text}"

    @property
    def signed_points(self) -> str:
        return "" if self.points is None else f"{self.points:+,}".replace("-", "−")
