"""Kept rolls, which are stored outside the ledger."""

from django.db import models

from campaigns.characters.models import Character, Entry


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
