"""The dice tray at the foot of a sheet, which shows a roll's options and its result."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest

from campaigns.approvals.queue import try_steps
from campaigns.characters.access import CharacterAccess
from campaigns.play.forms import RollForm
from campaigns.play.log import visible_rolls
from campaigns.play.models import Roll
from campaigns.play.rolls import can_add_die
from campaigns.play.secrecy import initial_secrecy
from rules.engine.draft import Offer
from rules.engine.play_dice import Rollable


@dataclass(frozen=True)
class DiceTray:
    access: CharacterAccess
    form: RollForm
    roll: Roll | None = None
    # A stat that was tapped but not rolled, because the form has an error or an `offer` awaits an answer.
    stat: Rollable | None = None
    offer: Offer | None = None

    @classmethod
    def showing(cls, request: HttpRequest, access: CharacterAccess, roll: Roll | None) -> "DiceTray":
        """Return a tray that shows this roll. Its options are blank, except that "Roll in secret" stays."""
        initial = initial_secrecy(request, access.seat, access.character)
        return cls(access, RollForm(access.seat, initial=initial), roll)

    @property
    def can_roll(self) -> bool:
        return self.access.can_play

    @cached_property
    def extra_die_offer(self) -> Offer | None:
        extra_die = self.access.character.campaign.system.extras.rolling.extra_die
        if not (extra_die and self.roll and can_add_die(self.roll, self.access)):
            return None
        offer = try_steps(self.access, ()).offer(extra_die.price)
        return None if offer.gated else offer

    @property
    def balances_held(self) -> list[int]:
        """How much the character has of each balance that the tray's offer would spend."""
        offer, balances = self.offer or self.extra_die_offer, self.access.character.sheet.balances()
        return [balances[key] for key in offer.price] if offer else []

    @property
    def latest_by_others(self) -> list[Roll]:
        return list(visible_rolls(self.access.seat).exclude(author=self.access.seat.user_id)[:1])
