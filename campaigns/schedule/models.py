"""Planned game sessions, with the dates on offer and the party's answers."""

import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.folded_text import FoldedField, FoldingModel, FoldingQuerySet
from campaigns.campaign.models import Campaign, GameSession, Seat, new_token
from campaigns.characters.models import Character
from rules.engine.names import MAX_NAME

MAX_PLACE = 300
USUAL_HOURS = 4
# A game session is still shown as the next one for this long after it starts, since evenings run late.
STILL_ON = timedelta(hours=12)
# A table counts as playing from this long before it starts.
GATHERING = timedelta(hours=1)


class Series(models.Model):
    """A game session that repeats. It keeps the time on the wall clock, so that 19:00 stays 19:00."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    weeks_apart = models.PositiveSmallIntegerField()
    # When its next game session that has no row yet will start.
    next_day = models.DateField()
    time = models.TimeField()
    time_zone = models.CharField(max_length=64)
    # Whether a GM has cancelled it from some evening on. The earlier ones still belong to it.
    is_ended = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Every week" if self.weeks_apart == 1 else "Every two weeks"


class State(models.TextChoices):
    PLANNED = "planned"
    # Its time has passed, and nobody has closed it out.
    OVER = "over"
    PLAYED = "played"
    CANCELLED = "cancelled"


class PlannedQuerySet(FoldingQuerySet["PlannedGameSession"]):
    def open(self) -> "PlannedQuerySet":
        """Leave out those that are cancelled or closed out."""
        return self.filter(is_cancelled=False, game_session=None)

    def upcoming(self) -> "PlannedQuerySet":
        """Keep the open ones that have no date yet, are still to come, or may be going on now."""
        return self.open().exclude(starts_at__lte=timezone.now() - STILL_ON)

    def soonest_first(self) -> "PlannedQuerySet":
        return self.order_by(models.F("starts_at").asc(nulls_first=True), "pk")


class PlannedGameSession(FoldingModel):
    """A game session before it is closed out. In a world with many GMs, this is one table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="planned_game_sessions")
    # Who runs it. None if they are no longer a GM of the campaign.
    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=MAX_NAME, blank=True)
    # None while several dates are on offer.
    starts_at = models.DateTimeField(null=True, blank=True)
    hours = models.PositiveSmallIntegerField(default=USUAL_HOURS)
    # An address, a link, or both.
    place = models.CharField(max_length=MAX_PLACE, blank=True)
    # Markdown, for the party.
    pitch = models.TextField(blank=True)
    gm_notes = models.TextField("GM's private notes", blank=True)
    # How many can come. None if there is room for everyone.
    places = models.PositiveSmallIntegerField(null=True, blank=True)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, blank=True, related_name="planned")
    is_cancelled = models.BooleanField(default=False)
    cancel_reason = models.TextField(blank=True)
    # When the party was reminded, or told of a time that was too near to need a reminder.
    reminded_at = models.DateTimeField(null=True, blank=True)
    # Incremented by each change that a calendar should show.
    revision = models.PositiveIntegerField(default=0)
    # The journal's page, once it is closed out.
    game_session = models.OneToOneField(
        GameSession, models.CASCADE, null=True, blank=True, related_name="planned"
    )
    idempotency_key = models.UUIDField(default=uuid.uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    folded_title = FoldedField()
    folded_pitch = FoldedField()
    folded_gm_notes = FoldedField()

    objects = PlannedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "idempotency_key"], name="one_plan_a_key")]
        indexes = [
            models.Index(fields=["starts_at"], condition=models.Q(reminded_at=None), name="awaiting_reminder")
        ]

    def __str__(self) -> str:
        return self.title or "Game session"

    def get_absolute_url(self) -> str:
        return reverse("planned_game_session", args=[self.campaign_id, self.pk])

    @property
    def ends_at(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(hours=self.hours)

    @property
    def is_open(self) -> bool:
        """Whether it is neither cancelled nor closed out."""
        return not self.is_cancelled and self.game_session_id is None

    @property
    def time_key(self) -> str:
        """The time as an answer's form sends it back, to show that it is the one that was seen."""
        return str(int(self.starts_at.timestamp())) if self.starts_at else ""

    @property
    def is_near(self) -> bool:
        """Whether it has started, or is about to."""
        return self.starts_at is not None and self.starts_at <= timezone.now() + GATHERING

    @property
    def is_over(self) -> bool:
        return self.starts_at is not None and self.starts_at <= timezone.now() - STILL_ON

    @property
    def state(self) -> State:
        if self.game_session_id is not None:
            return State.PLAYED
        if self.is_cancelled:
            return State.CANCELLED
        return State.OVER if self.is_over else State.PLANNED


class OfferedDate(models.Model):
    """One of the dates that the party can tick. All are deleted when the GM chooses one."""

    planned = models.ForeignKey(PlannedGameSession, models.CASCADE, related_name="offered_dates")
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["starts_at"]
        constraints = [models.UniqueConstraint(fields=["planned", "starts_at"], name="one_offer_a_date")]

    def __str__(self) -> str:
        return f"{self.planned} at {self.starts_at}"


class DateTick(models.Model):
    """Says that someone can make one of the dates on offer."""

    offered_date = models.ForeignKey(OfferedDate, models.CASCADE, related_name="ticks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="date_ticks")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["offered_date", "seat"], name="one_tick_a_seat")]

    def __str__(self) -> str:
        return f"{self.seat.user} can make {self.offered_date}"


class Reply(models.TextChoices):
    YES = "yes", "Coming"
    # A yes for which there is no place yet.
    WAITING = "waiting", "Waiting list"
    MAYBE = "maybe", "Maybe"
    NO = "no", "Not coming"


class Answer(models.Model):
    """Whether someone is coming, and with which character. While dates are offered, a no is to them all."""

    planned = models.ForeignKey(PlannedGameSession, models.CASCADE, related_name="answers")
    # None for a character that a GM added by itself: a guest's, or a player's second.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="answers")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="answers")
    reply = models.CharField(max_length=10, choices=Reply)
    # When the reply was given, which is the order of the waiting list.
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["answered_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["planned", "seat"], name="one_answer_a_seat")]

    def __str__(self) -> str:
        return f"{self.seat.user if self.seat else self.character}: {self.get_reply_display()}"


class CalendarFeed(models.Model):
    """The secret address of a person's calendar. Switching it off deletes it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="calendar_feed")
    # Kept as it is, like a share link's, so that its owner can come back for it with another device.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Calendar of {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("calendar_feed", args=[self.token])
