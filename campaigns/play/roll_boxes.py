"""The boxes that roll: the dice tray on a sheet, and the latest rolls with their formula form.

The browser's session remembers for each whether a GM ticked "Roll in secret", and for a tray whether
"Ask first" is ticked, so that a tick stays through reloads and live updates.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import try_steps
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.access import CharacterAccess
from campaigns.characters.models import Character
from campaigns.play.earnings import EarningsOffer
from campaigns.play.forms.rolls import FormulaForm, RollForm
from campaigns.play.log import is_visible, visible_rolls
from campaigns.play.models import Roll
from campaigns.play.rolls import extra_die_for
from campaigns.play.second_stats import SecondStats
from campaigns.play.table_rolls import ALL_ROLLS, TableRolls, rolls_at_own_table
from rules.engine.asks import Ask
from rules.engine.draft import Offer
from rules.engine.play_dice import ExtraDie, Rollable

LATEST_ROLLS = 5
# How long a sheet that is opened again has its reader's latest roll unfolded, and how long it has it at all.
OPEN_FOR, KEPT_FOR = timedelta(minutes=10), timedelta(hours=12)
NEWEST_ROLLS = Roll.objects.order_by("-number")
# For a game that sells a die for the latest roll. This takes long to build, so it is built once.
WITH_LATER_ROLLS = NEWEST_ROLLS.annotate(  # type: ignore[no-redef]
    is_superseded=Exists(
        Roll.objects.filter(
            character=OuterRef("character"), number__gt=OuterRef("number"), is_secret=OuterRef("is_secret")
        )
    )
)


@dataclass(frozen=True)
class DiceTray:
    """The tray at the foot of a sheet, which shows a roll's options and its result."""

    access: CharacterAccess
    form: RollForm
    roll: Roll | None = None
    is_folded: bool = False
    # A stat that was tapped but not rolled: the form has an error, or an `offer` or its asks await an answer.
    stat: Rollable | None = None
    offer: Offer | None = None
    # The answers to show for the stat's asks, where they aren't the usual ones.
    answers: Mapping[str, str | int] = field(default_factory=dict)
    asks_first: bool = False
    # What a tap that rolled nothing did.
    done: str = ""
    # The character's open proposals, where the page has them already.
    proposals: list[Proposal] | None = None

    @classmethod
    def showing(
        cls,
        request: HttpRequest,
        access: CharacterAccess,
        roll: Roll | None,
        proposals: list[Proposal] | None = None,
    ) -> "DiceTray":
        """Return a tray that shows this roll, or else the reader's latest. Only its ticks are filled in."""
        character, is_folded = access.character, False
        if roll is None and access.can_play and (own := own_latest_roll(access)):
            roll, is_folded = own, timezone.now() - own.created_at > OPEN_FOR
        form = RollForm(character, initial=_initial_secrecy(request, access.seat, character))
        return cls(
            access,
            form,
            roll,
            is_folded,
            asks_first=_asking_key(character) in request.session,
            proposals=proposals,
        )

    @cached_property
    def latest_by_others(self) -> Roll | None:
        """The latest roll by anyone else at the reader's table. The answer to a tap doesn't show it."""
        seat = self.access.seat
        return rolls_at_own_table(seat).among(visible_rolls(seat)).exclude(author=seat.user_id).first()

    @cached_property
    def has_asks(self) -> bool:
        """Whether any of the game's rolls asks for something."""
        character = self.access.character
        return character.system.extras.rolling.has_asks(character.ruleset.house)

    @property
    def asks(self) -> list[tuple[Ask, str]]:
        """The asks that await an answer, each with the answer to show."""
        asks = self.stat.asks if self.stat else ()
        return [(ask, str(self.answers.get(ask.name, ask.usual))) for ask in asks]

    @cached_property
    def second_stats(self) -> SecondStats | None:
        """The stats to roll with: for the one that is being asked about, or for a roll that had none."""
        if self.stat:
            return SecondStats.asking(self.access, self.stat, self.answers)
        return SecondStats.after(self.access, self.roll) if self.roll else None

    @property
    def has_modifier(self) -> bool:
        """Whether to draw the modifier's box. One that has been typed in is always drawn."""
        return bool(self.form["modifier"].value()) or not self.asks

    @property
    def has_refused_input(self) -> bool:
        """Whether to unfold the form, since what was refused may be something in it."""
        changed = set(self.form.changed_data) if self.form.errors else set()
        return bool(changed & {"modifier", *self.form.errors} if self.asks else changed)

    @cached_property
    def earnings(self) -> EarningsOffer | None:
        roll = self.roll
        return EarningsOffer(self.access.character, roll) if roll and roll.has_earnings_left else None

    @cached_property
    def extra_die(self) -> ExtraDie | None:
        return extra_die_for(self.roll, self.access) if self.roll else None

    @cached_property
    def extra_die_offer(self) -> Offer | None:
        if not self.extra_die:
            return None
        offer = try_steps(self.access, (), self.proposals).offer(self.extra_die.price)
        return None if offer.gated else offer

    @property
    def balances_held(self) -> list[int]:
        """How much the character has of each balance that the tray's offer would spend."""
        offer, balances = self.offer or self.extra_die_offer, self.access.character.sheet.balances()
        return [balances[key] for key in offer.price] if offer else []


def own_latest_roll(access: CharacterAccess) -> Roll | None:
    """Return this person's latest roll for the character, if it is recent."""
    character = access.character
    rolls = WITH_LATER_ROLLS if character.system.extras.rolling.extra_die else NEWEST_ROLLS
    roll = rolls.filter(
        campaign=character.campaign_id,
        character=character.pk,
        author=access.seat.user_id,
        created_at__gt=timezone.now() - KEPT_FOR,
    ).first()
    if roll:
        roll.character = character
    return roll if roll and is_visible(roll, access.seat) else None


def _asking_key(character: Character) -> str:
    return f"asks first at {character.get_absolute_url()}"


def remember_asking(request: HttpRequest, character: Character) -> None:
    _remember(request, _asking_key(character), is_ticked="ask_first" in request.POST)


def _remember(request: HttpRequest, key: str, *, is_ticked: bool) -> None:
    if is_ticked:
        request.session.setdefault(key, True)
    else:
        request.session.pop(key, None)


def _session_key(place: Campaign | Character) -> str:
    return f"rolls in secret at {place.get_absolute_url()}"


def remember_secrecy(request: HttpRequest, place: Campaign | Character, form: FormulaForm) -> None:
    _remember(request, _session_key(place), is_ticked=bool(form["is_secret"].value()))


def _initial_secrecy(request: HttpRequest, seat: Seat, place: Campaign | Character) -> dict[str, bool]:
    """Return the initial values for the roll form on this campaign's or character's page."""
    return {"is_secret": seat.is_gm and _session_key(place) in request.session}


def blank_formula_form(request: HttpRequest, seat: Seat) -> FormulaForm:
    return FormulaForm(initial=_initial_secrecy(request, seat, seat.campaign))


def latest_rolls_context(
    seat: Seat, form: FormulaForm, table: str = "", table_rolls: TableRolls = ALL_ROLLS
) -> dict[str, object]:
    """Return the context for play/latest_rolls.html. `table` is what `rolls_named` calls these rolls."""
    rolls = table_rolls.among(visible_rolls(seat))[:LATEST_ROLLS]
    return {"rolls": rolls, "most": LATEST_ROLLS, "formula_form": form, "rolls_table": table}
