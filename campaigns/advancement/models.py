"""What advancement keeps outside the ledger."""

from django.db import models

from campaigns.characters.models import Character, Entry
from campaigns.columns import OrderedJSONField


class KeptRoll(models.Model):
    """A rolled step's choices and dice. It outlives an undo, so that redoing the step gives the same dice."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="kept_rolls")
    occasion = models.CharField(max_length=80)
    # The latest entry that used these dice.
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="kept_roll")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "occasion"], name="one_roll_an_occasion")]

    def __str__(self) -> str:
        return f"{self.character}'s dice for {self.occasion}"


class SavedGoal(models.Model):
    """A character's one goal. Its route isn't stored, so it always fits the present sheet and house rules."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="goal")
    # Part of a sheet, as `python -m rules plan` reads it.
    json = OrderedJSONField("goal")
    # How many steps its route had when it was set, for showing progress.
    first_length = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.character}'s goal"
