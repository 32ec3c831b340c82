"""A character as it is today, with its portrait."""

import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.folded_text import FoldedField, FoldingModel, FoldingQuerySet
from campaigns.campaign.models import Campaign, GameSession, HouseRulesVersion, Role, Seat
from campaigns.common.forms import read_id
from campaigns.common.json_field import OrderedJSONField
from campaigns.common.stored_pictures import StoredPicture
from campaigns.library.loading import library_of, ruleset_with_library
from rules.engine.announcements import Announcement
from rules.engine.holds import Holds
from rules.engine.house_rules import BaseHouseRules
from rules.engine.library.contents import Library
from rules.engine.model import Json
from rules.engine.names import MAX_NAME
from rules.engine.ruleset import AnyRuleset
from rules.engine.step import AnySheet
from rules.engine.system import AnySystem
from rules.engine.words import join_words


def shown_name_fields(prefix: str = "") -> list[str]:
    """Return the fields that `str(character)` reads, for `only`. A `prefix` is such as "character__"."""
    fields = "name", "has_namesake", "namesake_number", "shared_as", "player__username"
    return [prefix + each for each in fields]


def is_played_by(user_id: int) -> models.Q:
    """Return a filter for the sheets that this user plays, in campaigns where they have a seat."""
    chosen_for = Character.shared_players.through.objects.filter(user=user_id).values("character")
    return models.Q(player=user_id) | models.Q(is_shared_by_all=True) | models.Q(pk__in=chosen_for)


class CharacterQuerySet(FoldingQuerySet["Character"]):
    def individuals(self) -> "CharacterQuerySet":
        """Leave out the shared sheets."""
        return self.filter(shared_as="")

    def shared(self) -> "CharacterQuerySet":
        return self.exclude(shared_as="")

    def active(self) -> "CharacterQuerySet":
        return self.filter(status=Character.Status.ACTIVE)

    def being_made(self) -> "CharacterQuerySet":
        return self.filter(status=Character.Status.BEING_MADE)

    def made(self) -> "CharacterQuerySet":
        return self.exclude(status=Character.Status.BEING_MADE)


class Character(FoldingModel):
    """One player's character or, with `shared_as`, a sheet that several share, such as a crew's."""

    class Status(models.TextChoices):
        # On the creation pages. One that is made by steps stays here while those wait for the GM.
        BEING_MADE = "being_made", "Being made"
        NEW = "new", "Not yet accepted"
        ACTIVE = "active"
        RETIRED = "retired"

    # The statuses of a character that has never been in play.
    NOT_JOINED = (Status.BEING_MADE, Status.NEW)
    PUBLIC = models.Q(is_private=False) & ~models.Q(status__in=NOT_JOINED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    # None for a guest's character, which the GMs manage, and for a shared sheet.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    # Whether the player has left the campaign. It is stored to save pages a query for their seat.
    player_has_left = models.BooleanField(default=False)
    # For a shared sheet: what the game calls its kind, such as "Crew".
    shared_as = models.CharField(max_length=MAX_NAME, blank=True)
    # A shared sheet belongs to everyone in the campaign, or else to `shared_players`.
    is_shared_by_all = models.BooleanField(default=False)
    shared_players = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="shared_sheets", blank=True
    )
    name = models.CharField(max_length=MAX_NAME)
    # The character's earlier names, which links still follow. They are never shown.
    former_names = models.JSONField(default=list, blank=True)
    # Whether another character has this name, so that it is shown with its player: see namesakes.py.
    has_namesake = models.BooleanField(default=False)
    # Its place among the namesakes that have the same player. It is shown from 2 up.
    namesake_number = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    # For one that is or was made in stages: the key of the stage that its player was last on.
    creation_stage = models.CharField(max_length=200, blank=True)
    start_json = OrderedJSONField("starting sheet")
    # The latest entry's sheet, fitted to the present house rules. Showing a sheet reads only this.
    sheet_json = OrderedJSONField("sheet")
    entry_count = models.PositiveIntegerField(default=0)
    # The `entry_count` when the character last rolled dice. Its player can't undo entries from before then.
    entry_count_at_last_roll = models.PositiveIntegerField(default=0)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    gm_notes = models.TextField("GM's private notes", blank=True)
    # Whether the character may have FormerNotes. It is stored to save the sheet's page a query.
    has_former_notes = models.BooleanField(default=False)
    is_private = models.BooleanField(default=False)
    # Values tracked during play, such as stress, by key. They are too short-lived to be ledger entries.
    marks = OrderedJSONField(default=dict)
    # In a game of cards: those that are held or discarded. See rules/engine/drawn_cards.py.
    drawn_cards = OrderedJSONField(default=dict, blank=True)
    # The campaign's `play_count` when its marks, gear or held cards last changed.
    play_number = models.PositiveBigIntegerField(default=0)
    # The free texts that the game asks for, by title.
    texts = OrderedJSONField(default=dict, blank=True)
    # The character's own descriptions and lines for the things on its sheet: see item_notes.py.
    item_notes = OrderedJSONField(default=list, blank=True)
    portrait_version = models.CharField(max_length=8, blank=True)
    # The game sessions that the character attended.
    game_sessions = models.ManyToManyField(GameSession, related_name="characters", blank=True)
    # The number of game sessions that it attended before it came to Levelbook.
    earlier_game_session_count = models.PositiveIntegerField(default=0)
    is_imported = models.BooleanField(default=False)
    # For a character from a file: the `RuleValues` of each house rule that its history was played under.
    imported_rules = OrderedJSONField(default=list, blank=True)
    idempotency_key = models.UUIDField(default=uuid.uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    folded_name = FoldedField()
    folded_description = FoldedField()
    folded_texts = FoldedField()
    folded_notes = FoldedField()
    folded_gm_notes = FoldedField()

    objects = CharacterQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "idempotency_key"], name="one_character_a_key")
        ]

    def __str__(self) -> str:
        """Return the name to show within the campaign: "Vesna", "Vesna (pat)" or "Vesna (pat, 2)"."""
        if not self.has_namesake:
            return self.name
        number = f", {self.namesake_number}" if self.namesake_number > 1 else ""
        return f"{self.name} ({self.whose}{number})"

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    @property
    def whose(self) -> str:
        """What first tells it from a namesake: its player's username, "a guest", or a shared sheet's kind."""
        return self.shared_as or (self.player.username if self.player else "a guest")

    @property
    def portrait_url(self) -> str:
        return reverse("portrait", args=[self.pk], query={"v": self.portrait_version})

    @property
    def url_in_party(self) -> str:
        """The character's place on the campaign page, for a reader who may not be able to open the sheet."""
        query, fragment = {"character": self.pk}, f"character-{self.pk}"
        return reverse("campaign", args=[self.campaign_id], query=query, fragment=fragment)

    def reload(self) -> None:
        self.refresh_from_db()
        for cached in ("sheet", "announcement"):
            self.__dict__.pop(cached, None)

    def count_play_change(self) -> None:
        """Make open pages refresh this character's marks, gear and cards. Lock the campaign first."""
        self.campaign.play_count = self.play_number = self.campaign.play_count + 1
        self.campaign.save(update_fields=["play_count"])
        self.save(update_fields=["play_number"])

    @property
    def is_shared(self) -> bool:
        return bool(self.shared_as)

    def is_played_by(self, user_id: int | None) -> bool:
        """Return whether this member of the campaign is its player, or one of a shared sheet's."""
        if not self.is_shared or user_id is None:
            return user_id is not None and user_id == self.player_id
        return self.is_shared_by_all or any(each.pk == user_id for each in self.shared_players.all())

    @property
    def player_seats(self) -> models.QuerySet[Seat]:
        """The seat of its player, or those of a shared sheet's players."""
        seats = self.campaign.seats
        if self.is_shared_by_all:
            return seats.filter(role=Role.PLAYER)
        return seats.filter(user__in=self.shared_players.all() if self.is_shared else [self.player_id])

    @property
    def players_in_words(self) -> str:
        """Such as "ana", "a guest", "the whole party" or "ana and ben"."""
        if not self.is_shared:
            return str(self.player or "a guest")
        if self.is_shared_by_all:
            return "the whole party"
        return join_words(sorted(map(str, self.shared_players.all()))) or "nobody"

    @property
    def name_shows_player(self) -> bool:
        """Whether its shown name says all that `players_in_words` would, so that a list needn't repeat it."""
        return self.has_namesake and not self.is_shared and self.whose == self.players_in_words

    @property
    def system(self) -> AnySystem:
        """The campaign's game or, for a shared sheet, its own."""
        return self.campaign.system_for(self.shared_as)

    @property
    def ruleset(self) -> AnyRuleset:
        return self.campaign.ruleset_for(self.shared_as)

    def house_rules_in(self, version: HouseRulesVersion) -> BaseHouseRules:
        return self.campaign.house_rules_in(version, self.shared_as)

    def house_rules_after(self, house: BaseHouseRules) -> BaseHouseRules:
        """Return the rules that this sheet would have, if these became the campaign's house rules."""
        return house.for_sheet(self.shared_as and self.campaign.kind_after(self.shared_as, house))

    @property
    def library(self) -> Library:
        return library_of(self.campaign, self.shared_as)

    @property
    def ruleset_with_library(self) -> AnyRuleset:
        return ruleset_with_library(self.campaign, self.shared_as)

    def load(self, stored: Json) -> AnySheet:
        sheet_type: type[AnySheet] = self.system.rules.sheet
        return sheet_type.from_json(stored, stored=True)

    @cached_property
    def sheet(self) -> AnySheet:
        return self.load(self.sheet_json)

    @property
    def version(self) -> str:
        """A value that changes with each entry or house rule change, to detect a stale preview."""
        return f"{self.entry_count}.{self.campaign.house_rules_number}"

    def authors_since(self, version: str) -> set[int | None]:
        """Return the user ids of the authors of entries since `version`. It is empty if the rules changed."""
        entry_count, _, house_rules_number = version.partition(".")
        if version == self.version or house_rules_number != str(self.campaign.house_rules_number):
            return set()
        later = self.entries.filter(number__gte=read_id(entry_count) or self.entry_count)
        return set(later.values_list("author", flat=True))

    @property
    def cache_key(self) -> tuple[object, ...]:
        """The fields that a cached value may depend on, including the sheet and house rules."""
        fields = self.pk, str(self), self.status, self.is_private, self.portrait_version, self.entry_count
        return (
            *fields,
            self.shared_as,
            self.campaign.game,
            self.campaign.house_rules_fingerprint,
            self.sheet_json,
        )

    @property
    def card_cache_key(self) -> tuple[object, ...]:
        """`cache_key`, plus the other things that the character's card on the campaign page shows."""
        return (
            *self.cache_key,
            self.texts,
            self.players_in_words,
            self.player_has_left,
            self.marks,
            self.campaign.counters,
        )

    @property
    def is_new(self) -> bool:
        """Whether it has yet to join the party. What follows from that is in the properties below."""
        return self.status in self.NOT_JOINED

    @property
    def is_being_made(self) -> bool:
        return self.status == self.Status.BEING_MADE

    @property
    def is_being_made_by_steps(self) -> bool:
        """Whether it is being made by picks in a draft, which become its first entry."""
        return self.is_being_made and self.sheet.is_creating

    @property
    def is_being_typed(self) -> bool:
        """Whether it is being made by typing its starting sheet, a stage at a time."""
        return self.is_being_made and not self.sheet.is_creating

    @property
    def was_made_in_stages(self) -> bool:
        return bool(self.creation_stage)

    @property
    def needs_accepting(self) -> bool:
        """Whether a player needs the GM to bring it into play, whichever steps they pick."""
        return self.is_new and (
            self.is_imported or self.campaign.new_characters_wait or self.ruleset.needs_accepting(self.sheet)
        )

    @property
    def is_public(self) -> bool:
        """Whether the whole party can see it. `PUBLIC` says the same in a query."""
        return not (self.is_private or self.is_new)

    @property
    def shows_secret_rows(self) -> bool:
        """Whether its sheet describes its secret library rows. Until it is accepted, they may be guesses."""
        return not self.is_new

    @property
    def public_status(self) -> str:
        """Its status in the API, where one that is being made is "new" too."""
        return self.Status.NEW if self.is_new else self.status

    @property
    def status_tag(self) -> str:
        """Such as "Being made", or "" for a character that is in play."""
        return "" if self.is_active else self.get_status_display()

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_retired(self) -> bool:
        return self.status == self.Status.RETIRED

    @property
    def tagline(self) -> str:
        return self.system.presentation.tagline(self.sheet)

    @property
    def balance_names(self) -> list[tuple[str, str]]:
        """The (key, name) of each balance to show."""
        names = self.system.rules.balance_names
        return [(key, name) for key, name in names.items() if self.sheet.shows_balance(key)]

    @cached_property
    def announcement(self) -> Announcement:
        """What the character can take or spend, whatever proposals wait."""
        return Holds(self.ruleset, self.sheet, {}).announcement if self.is_active else Announcement()


class Portrait(StoredPicture):
    version_field = "portrait_version"
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
