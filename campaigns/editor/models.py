from functools import cached_property

from django.db import models

from campaigns.campaign.models import Campaign
from campaigns.common.json_field import OrderedJSONField
from rules.engine.library.rows import Row
from rules.games.custom.game import Game
from rules.games.custom.mistakes import GameRefused, Mistake


class GameDraft(models.Model):
    """Changes to a campaign's game that aren't in play yet. Its GMs share it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="game_draft")
    # The whole game. Its tables have the right shape, but its names and formulas may have mistakes.
    definition = OrderedJSONField()
    # TOML that was typed and can't be read as a game yet.
    text = models.TextField(blank=True)
    # The library rows of an uploaded file, which are imported when the draft is saved.
    rows_json = OrderedJSONField("library rows", default=list, blank=True)

    def __str__(self) -> str:
        return f"Draft of the game of {self.campaign}"

    @property
    def rows(self) -> list[Row]:
        return [Row(*cells) for cells in self.rows_json]

    @cached_property
    def _checked(self) -> Game | GameRefused:
        try:
            return Game.read(self.definition)
        except GameRefused as refused:
            return refused

    @property
    def game(self) -> Game | None:
        """The game, unless it has mistakes."""
        return self._checked if isinstance(self._checked, Game) else None

    @property
    def mistakes(self) -> list[Mistake]:
        return [] if isinstance(self._checked, Game) else self._checked.mistakes

    @property
    def has_changes(self) -> bool:
        return bool(self.rows_json) or self.game != self.campaign.ruleset.house
