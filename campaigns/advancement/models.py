"""Kept rolls, which are stored outside the ledger."""

from functools import cached_property

from django.db import models

from campaigns.characters.models import Character, Entry
from campaigns.common.json_field import OrderedJSONField
from campaigns.library.write_ins import WriteIn
from rules.engine.dice import AnyDiceStep, DiceStep
from rules.engine.renames import steps_after


class KeptRoll(models.Model):
    """A rolled step's choices and dice. It outlives an undo or a refusal, so there is never a second try."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="kept_rolls")
    occasion = models.CharField(max_length=80)
    # The latest entry that used these dice. None if their result was refused.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="kept_roll")
    # For a refused roll, which has no entry: the step, how its dice were rolled, and its write-ins.
    refused_step = OrderedJSONField(default=dict, blank=True)
    refused_dice = models.CharField(max_length=4, choices=Entry.Dice, blank=True)
    refused_write_ins = OrderedJSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "occasion"], name="one_roll_an_occasion")]

    def __str__(self) -> str:
        return f"{self.character}'s dice for {self.occasion}"

    @cached_property
    def step(self) -> AnyDiceStep:
        """The step with its dice, and with the names that the game has now."""
        campaign = self.character.campaign
        step = campaign.system.read_step(self.entry.steps[0] if self.entry else self.refused_step)
        assert isinstance(step, DiceStep)
        return steps_after(campaign.ruleset.house.renames_since(None), [step])[0]

    @property
    def dice(self) -> str:
        return self.entry.dice if self.entry else self.refused_dice

    @property
    def write_ins(self) -> list[WriteIn]:
        return [WriteIn(**each) for each in self.refused_write_ins]

    @property
    def lines(self) -> list[str]:
        """What was chosen and rolled, in words."""
        house = self.character.campaign.ruleset.house
        return self.entry.summary["lines"] if self.entry else [self.step.describe_with_rules(house)]
