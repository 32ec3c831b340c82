from django.db import models

from campaigns.characters.models import Character
from campaigns.common.json_field import OrderedJSONField


class SavedGoal(models.Model):
    """A character's one goal. Its route isn't stored, so it always fits the present sheet and house rules."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="goal")
    # The part of a sheet that the character aims for, as the planner's `to_lasting_goal` returns it.
    json = OrderedJSONField("goal")
    # How many steps its route had when it was set, for showing progress.
    first_length = models.PositiveIntegerField()
    # The number of the character's latest entry when it was set.
    first_entry = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.character}'s goal"
