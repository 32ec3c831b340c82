import uuid
from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.models import GameSession, Role, Seat
from campaigns.characters.models import Character, Entry
from campaigns.common.json_field import OrderedJSONField
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.creation import ends_creation, without_finish
from rules.engine.library.findings import Finding
from rules.engine.step import AnyStep
from rules.engine.step_lines import describe_steps
from rules.engine.words import pluralize

# A draft also keeps the write-ins of picks that were taken back, to fill their forms again.
MAX_WRITE_INS = 400


class Proposal(models.Model):
    """Steps that need a GM's approval, or a draft of them. A starting sheet's proposal has no steps."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        WAITING = "waiting"
        RETURNED = "returned"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    # The statuses of a proposal that was sent and has no final answer yet.
    UNDECIDED = (Status.WAITING, Status.RETURNED)
    OPEN = (Status.DRAFT, *UNDECIDED)

    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    # None for the draft of a shared sheet, which all its players work on.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="proposals")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    steps_json = OrderedJSONField("steps", default=list)
    story = models.TextField(blank=True)
    # The player's descriptions of things that the steps add and the library lacks.
    write_ins_json = OrderedJSONField("write-ins", default=list, blank=True)
    # For a draft: what is typed or tapped but makes no step yet, such as a half-dealt spread.
    workings = OrderedJSONField(default=dict, blank=True)
    # The most that the player agreed to pay from each balance.
    price = OrderedJSONField(default=dict)
    # Incremented by every edit, so that nobody submits or approves what they haven't seen.
    revision = models.PositiveIntegerField(default=0)
    idempotency_key = models.UUIDField(default=uuid.uuid4)
    # For a draft: the rejected or withdrawn proposal whose picks it began with, or one rejected since.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # For a draft: the open proposal that it changes or counters.
    about = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="drafts")
    # The steps that the decider offers instead, while the proposal is returned with a counter-offer.
    counter_json = OrderedJSONField("counter-offer", null=True, blank=True)
    # The steps that the player had asked for, once they accept a counter-offer in their place.
    asked_json = OrderedJSONField("first asked for", null=True, blank=True)
    # For steps that the site's own dice or cards earned: the page of that roll. A change of steps clears it.
    roll_url = models.CharField(max_length=200, blank=True)
    # For the awards that a GM's close-out has for their own character: the game session that they are for.
    awards_of = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="award_proposals"
    )
    sent_at = models.DateTimeField(default=timezone.now)
    decider = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The seat of the GM who has said that they will decide it: see claims.py.
    claimant = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="claims")
    reason = models.TextField(blank=True)
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="proposal")

    class Meta:
        ordering = ["sent_at", "pk"]
        indexes = [models.Index(fields=["character", "status"], name="proposals_by_status")]
        constraints = [
            models.UniqueConstraint(fields=["character", "idempotency_key"], name="one_proposal_a_key"),
            models.UniqueConstraint(
                fields=["character", "author"],
                condition=models.Q(status="draft", about=None),
                name="one_draft_a_person",
            ),
            models.UniqueConstraint(fields=["about", "author"], name="one_draft_about_a_proposal"),
        ]

    def __str__(self) -> str:
        return f"Proposal for {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("proposal", args=[self.pk])

    def belongs_to(self, user: User) -> bool:
        """Return whether this person answers for it: its author, or any player of a shared sheet."""
        if user.pk == self.author_id or not self.character.is_shared:
            return user.pk == self.author_id
        return self.own_seats.filter(user=user).exists()

    def is_claimed_by_other_than(self, gm: User) -> bool:
        return self.claimant is not None and self.claimant.user_id != gm.pk

    @property
    def own_seats(self) -> models.QuerySet[Seat]:
        """The seats of those to whom it belongs."""
        character = self.character
        players = character.player_seats.filter(role=Role.PLAYER) if character.is_shared else []
        return character.campaign.seats.filter(models.Q(user=self.author_id) | models.Q(pk__in=players))

    @cached_property
    def steps(self) -> list[AnyStep]:
        return self.character.system.read_steps(self.steps_json)

    @property
    def counter(self) -> list[AnyStep] | None:
        return self.character.system.read_steps(self.counter_json) if self.counter_json else None

    @property
    def asked_lines(self) -> list[str]:
        return self.describe(self.character.system.read_steps(self.asked_json or []))

    @property
    def write_ins(self) -> list[WriteIn]:
        return [WriteIn(**each) for each in self.write_ins_json]

    def add_write_ins(self, write_ins: Iterable[WriteIn]) -> None:
        merged = {each.key: each for each in (*self.write_ins, *write_ins)}
        self.write_ins_json = [each._asdict() for each in merged.values()][-MAX_WRITE_INS:]

    def set_steps(self, steps: list[AnyStep]) -> None:
        self.steps, self.steps_json = steps, [step.to_json() for step in steps]
        self.roll_url = ""
        self.revision += 1

    @property
    def lines(self) -> list[str]:
        start = "A character from a file" if self.character.is_imported else "The starting sheet"
        return self.describe(self.steps) or [start]

    @property
    def headline(self) -> str:
        """Its first and last lines, which are usually the level and what it led to, and how many others."""
        lines = self.lines
        if len(lines) > 2:
            lines = [lines[0], lines[-1], f"and {pluralize(len(lines) - 2, 'other pick')}"]
        return "; ".join(lines)

    def describe(self, steps: Iterable[AnyStep]) -> list[str]:
        return describe_steps(without_finish(steps), self.character.ruleset.house)

    @property
    def status_in_words(self) -> str:
        state = f"is still {self.status}" if self.is_waiting else f"was {self.status}"
        return f"{self.character}'s proposal {state}."

    @property
    def is_starting_sheet(self) -> bool:
        return not self.steps_json

    @property
    def has_typed_sheet(self) -> bool:
        """Whether it is a starting sheet that can be edited. One from a file is what its history gives."""
        return self.is_starting_sheet and not self.character.is_imported

    def findings(self, *, for_gm: bool) -> list[Finding]:
        """Return what the library says of each thing that it would bring into play."""
        ruleset, sheet = self.character.ruleset_with_library, self.character.sheet
        if self.is_starting_sheet:
            return ruleset.examine_starting_sheet(sheet, for_gm=for_gm)
        return ruleset.examine(self.steps, sheet, for_gm=for_gm)

    @property
    def is_creation(self) -> bool:
        """Whether its steps make a new character."""
        return ends_creation(self.steps)

    @property
    def subject(self) -> str:
        """What a notice calls it, such as "Vesna's starting sheet"."""
        if self.awards_of_id:
            return f"{self.character}'s awards"
        if self.is_creation:
            return f"the new character {self.character}"
        return f"{self.character}'s {'starting sheet' if self.is_starting_sheet else 'proposal'}"

    @property
    def can_be_picked_again(self) -> bool:
        """Whether its picks are still of use. Awards aren't, nor creation once the character is made."""
        if self.awards_of_id:
            return False
        return self.is_starting_sheet or self.is_creation == self.character.is_being_made

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_returned(self) -> bool:
        return self.status == self.Status.RETURNED

    @property
    def is_undecided(self) -> bool:
        return self.status in self.UNDECIDED

    @property
    def follows_rejected(self) -> "Proposal | None":
        """For a draft: the rejected proposal that it `follows`, or None."""
        return self.follows if self.follows and self.follows.status == self.Status.REJECTED else None

    @property
    def awaits_answer(self) -> bool:
        """Whether it was returned with a question or a new price, and not with a counter-offer."""
        return self.is_returned and not self.counter_json


class PickChange(models.Model):
    """One player's change to a shared sheet's draft. It outlasts the draft, as an open form may."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="pick_changes")
    # The open proposal that the draft was about, if any.
    about = models.ForeignKey(Proposal, models.CASCADE, null=True, blank=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    added_json = OrderedJSONField("added steps", default=list, blank=True)
    removed_json = OrderedJSONField("removed steps", default=list, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author} changed {self.character}'s picks"

    @property
    def added(self) -> list[AnyStep]:
        return self.character.system.read_steps(self.added_json)

    @property
    def removed(self) -> list[AnyStep]:
        return self.character.system.read_steps(self.removed_json)


class Comment(models.Model):
    """An item in a proposal's thread: a comment, a change of status, or both."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Such as "rejected it". Blank for a plain comment.
    action = models.CharField(max_length=60, blank=True)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author} {self.action or 'commented'}"
