"""Campaigns, and their house rules, game sessions, seats and invitations."""

import secrets
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.folded_text import FoldedField, FoldingModel, FoldingQuerySet
from campaigns.common.fingerprints import fingerprint
from campaigns.common.json_field import OrderedJSONField
from campaigns.common.stored_pictures import StoredPicture
from rules.engine.house_rules import SHARED_SHEET, BaseHouseRules
from rules.engine.names import MAX_NAME, find_name
from rules.engine.renames import name_after, taken_back
from rules.engine.ruleset import AnyRuleset, Ruleset
from rules.engine.system import AnySystem
from rules.systems import SYSTEMS


def games() -> list[tuple[str, str]]:
    return [(system.slug, system.title) for system in SYSTEMS.values()]


class Campaign(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    game = models.CharField(max_length=40, choices=games)
    # Markdown, for the party and for anyone who is invited.
    description = models.TextField(blank=True)
    picture_version = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    # A copy of the latest HouseRulesVersion, so that a page needs no second row.
    house_rules = OrderedJSONField()
    house_rules_number = models.PositiveIntegerField(default=1)
    # The gates that differ from the game's default, by step type.
    gates = OrderedJSONField(default=dict, blank=True)
    # What happens when a player types a name that the library lacks. "usual" isn't stored.
    # It is keyed by the kind of shared sheet, or "" for the characters, and then by the library's kind.
    write_in_policies = OrderedJSONField(default=dict, blank=True)
    # The library's cache key. Every change to the library replaces it, and it is blank before the first.
    library_version = models.CharField(max_length=16, blank=True)
    real_dice = models.BooleanField(default=False)
    # Whether a player's new character waits for the GM even if nothing about it needs them.
    new_characters_wait = models.BooleanField(default=False)
    # Whether a GM is only a player to their own character: see campaigns/characters/another_gm.py.
    own_characters_need_another_gm = models.BooleanField(default=False)
    # A finished campaign, which can be read and not changed.
    is_archived = models.BooleanField("archived", default=False)
    # Set, with `is_archived`, while its rows are being deleted: see campaigns/deletion/operations.py.
    is_being_deleted = models.BooleanField(default=False)
    # The number of the latest game session.
    game_session_count = models.PositiveIntegerField(default=0)
    # How many of them were played before Levelbook. Those paid no awards, and needn't be in the journal.
    earlier_game_session_count = models.PositiveIntegerField(default=0)
    # Incremented by every change that an open page should show.
    change_count = models.PositiveBigIntegerField(default=0)
    # Incremented in its place by a change that only GMs may know of, so that players' pages hear nothing.
    secret_change_count = models.PositiveBigIntegerField(default=0)
    # Incremented by every roll. Open pages are sent the roll alone, so it leaves `change_count` as it is.
    roll_count = models.PositiveBigIntegerField(default=0)
    # Incremented when a character's marks, gear or cards change. Only the pages that show it are refreshed.
    play_count = models.PositiveBigIntegerField(default=0)
    # The counters and tracks that the GM has added to every sheet: see campaigns/play/counters.py.
    counters = OrderedJSONField(default=list, blank=True)
    # The stash's first lines in words. They are stored to save the campaign's page a query.
    stash_summary = OrderedJSONField(default=list, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def count_change(self, *, is_secret: bool = False) -> None:
        """Tell the campaign's open pages to refresh. Of a secret change, tell only the GMs' pages."""
        count = "secret_change_count" if is_secret else "change_count"
        Campaign.objects.filter(pk=self.pk).update(**{count: models.F(count) + 1})

    @property
    def closed_out_count(self) -> int:
        return self.game_session_count - self.earlier_game_session_count

    @property
    def closed_out_game_sessions(self) -> "models.QuerySet[GameSession]":
        return self.game_sessions.filter(number__gt=self.earlier_game_session_count)

    @property
    def earlier_game_sessions(self) -> "models.QuerySet[GameSession]":
        return self.game_sessions.filter(number__lte=self.earlier_game_session_count)

    @cached_property
    def gm_ids(self) -> set[int]:
        """The user ids of its GMs."""
        return set(self.seats.filter(role=Role.GM).values_list("user", flat=True))

    @property
    def has_several_gms(self) -> bool:
        return len(self.gm_ids) > 1

    @property
    def cache_key(self) -> tuple[object, ...]:
        """The fields that a cached fragment may depend on."""
        return self.pk, self.name, self.game, self.time_zone, self.game_session_count, self.house_rules_number

    @cached_property
    def system(self) -> AnySystem:
        system = SYSTEMS[self.game]
        # Most pages need no house rules, so they are read only where they define the game.
        return system.for_house_rules(self._house) if system.is_editable else system

    @cached_property
    def _house(self) -> BaseHouseRules:
        house: BaseHouseRules = SYSTEMS[self.game].read_house_rules(self.house_rules, stored=True)
        return house

    @cached_property
    def house_rules_fingerprint(self) -> str:
        """A short digest of the house rules for cache keys, since a game's whole definition may be long."""
        return self._house.digest

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.forget_rules()

    def forget_rules(self) -> None:
        """Clear the cached properties that depend on the house rules. Call it after they change."""
        for cached in ("_house", "system", "ruleset", "house_rules_fingerprint"):
            self.__dict__.pop(cached, None)

    @cached_property
    def ruleset(self) -> AnyRuleset:
        return Ruleset(self.system.rules, self._house, self.gates)

    def system_for(self, shared_as: str) -> AnySystem:
        """Return the game of one kind of shared sheet or, for "", the characters' game."""
        return self.system.for_house_rules(self._house.for_sheet(shared_as)) if shared_as else self.system

    @property
    def credited_systems(self) -> list[AnySystem]:
        """The game, and each kind of shared sheet that has a credit or a licence of its own."""
        game, shared = self.system, map(self.system_for, self._house.shared_kinds)
        return [
            game,
            *(each for each in shared if (each.credit, each.licence) != (game.credit, game.licence)),
        ]

    def ruleset_for(self, shared_as: str) -> AnyRuleset:
        if not shared_as:
            return self.ruleset
        return Ruleset(self.system_for(shared_as).rules, self._house.for_sheet(shared_as), self.gates)

    def house_rules_in(self, version: "HouseRulesVersion", shared_as: str) -> BaseHouseRules:
        """Return the rules that a kind of sheet had in a version. One from a file holds only that sheet's."""
        then: BaseHouseRules = self.system.read_house_rules(version.values, stored=True)
        if not shared_as or version.number is None:
            return then
        return then.for_sheet(
            name_after(taken_back(self._house.renames_since(then)), SHARED_SHEET, shared_as)
        )

    def kind_after(self, shared_as: str, house: BaseHouseRules) -> str:
        """Return what a kind of sheet will be called once these house rules replace the present ones."""
        renamed = name_after(house.renames_since(self._house), SHARED_SHEET, shared_as)
        return find_name(renamed, house.shared_kinds) or renamed


class Picture(StoredPicture):
    version_field = "picture_version"
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)


class HouseRulesVersion(models.Model):
    """One version of the house rules. Defaults are stored too, so a later release can't change them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_rules_versions")
    # None for rules that came with an imported history, and were never this campaign's.
    number = models.PositiveIntegerField(null=True, blank=True)
    values = OrderedJSONField()
    # How it differs from the version before, a line for each rule.
    lines = OrderedJSONField(default=list)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"House rules, version {self.number}" if self.number else "House rules from a character file"


class GameSession(FoldingModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    # None for a game session from before Levelbook whose date nobody remembers.
    played_on = models.DateField(null=True, blank=True)
    # The date that a GM typed for one from before Levelbook. Without it, `played_on` is the log's date.
    typed_date = models.DateField(null=True, blank=True)
    # Who ran it. None if that isn't known, or if they have deleted their account.
    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=MAX_NAME)
    recap = models.TextField(blank=True)
    gm_notes = models.TextField("GM's private notes", blank=True)
    # The GM's answers to the close-out's questions about the party, kept for changing its awards later.
    answers = OrderedJSONField(default=dict)
    # The close-out's answers for each character, by its id. Old game sessions lack some or all.
    own_answers = OrderedJSONField(default=dict, blank=True)
    # The ids of the characters who were given other awards than those answers say, after the close-out.
    left_out = models.JSONField(default=list, blank=True)
    idempotency_key = models.UUIDField()
    closed_at = models.DateTimeField(default=timezone.now)
    folded_title = FoldedField()
    folded_recap = FoldedField()
    folded_gm_notes = FoldedField()

    objects = FoldingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_game_session_a_number"),
            models.UniqueConstraint(fields=["campaign", "idempotency_key"], name="one_game_session_a_key"),
        ]

    def __str__(self) -> str:
        return f"#{self.number} {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("game_session", args=[self.campaign_id, self.number])

    @property
    def run_by(self) -> str:
        """The name of who ran it, or "" if that isn't known, or is the campaign's only GM."""
        return str(self.gm) if self.gm_id and self.campaign.gm_ids != {self.gm_id} else ""

    @property
    def is_earlier(self) -> bool:
        """Whether it was played before Levelbook."""
        return self.number <= self.campaign.earlier_game_session_count


class Recollection(FoldingModel):
    """One person's own telling of a game session. The site calls it their account of it."""

    game_session = models.ForeignKey(GameSession, models.CASCADE, related_name="recollections")
    # None once they have deleted their user account.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="recollections"
    )
    # Markdown, for the party.
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    folded_text = FoldedField()

    objects = FoldingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game_session", "author"], name="one_recollection_a_person")
        ]

    def __str__(self) -> str:
        return f"{self.author or 'a former player'}'s account of {self.game_session}"

    def get_absolute_url(self) -> str:
        return f"{self.game_session.get_absolute_url()}#{self.anchor}"

    @property
    def anchor(self) -> str:
        return f"account-{self.pk}"

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    # Protected, so that deleting an account can't leave a campaign without a GM.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_a_person")]

    def __str__(self) -> str:
        return f"{self.user.name_and_username} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def shows_gm_controls(self) -> bool:
        return self.is_gm and not self.campaign.is_archived

    @property
    def zone(self) -> ZoneInfo:
        """The time zone that this person reads times in: their own, or the campaign's until that is known."""
        return ZoneInfo(self.user.time_zone or self.campaign.time_zone)

    def context(self) -> dict[str, object]:
        """Return the template context that every campaign page needs."""
        return {"seat": self, "campaign": self.campaign, "system": self.campaign.system}


def new_token() -> str:
    return secrets.token_urlsafe(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(revoked=False, campaign__is_archived=False).exclude(expires_at__lte=timezone.now())


class Invitation(models.Model):
    """A link through which any number of people can join as players."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)
    # The users who were removed while this link, or one that it replaced, was open. They can't use it.
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
