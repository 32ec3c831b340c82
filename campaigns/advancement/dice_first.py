"""Dice that are rolled before their step is picked, such as a new character's abilities. They too fall once.

Another character is the only way to other dice, so the GMs are told when a player takes it.
"""

from collections.abc import Callable, Mapping, Sequence

from django.db import transaction

from campaigns.advancement.dice import fair_die, grant_fresh_roll, require_dice_allowed
from campaigns.approvals import transitions
from campaigns.approvals.drafts import in_order, require_player_steps
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import try_steps
from campaigns.campaign.access import require_gm
from campaigns.campaign.models import Role
from campaigns.characters import ledger
from campaigns.characters.access import CharacterAccess, lock_character, lock_to_change
from campaigns.characters.kept_dice import dice_rolled_first, kept_roll
from campaigns.characters.models import Character, Entry, KeptRoll, is_played_by
from campaigns.common.stale_forms import Stale
from campaigns.notices.operations import notify
from campaigns.players.models import User
from rules.engine.dice import AnyDiceFirstStep, Occasion
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words


@transaction.atomic
def roll_first(
    *,
    character: Character,
    author: User,
    step_type: type[AnyDiceFirstStep],
    choices: Json,
    earlier: Sequence[AnyStep],
    faces: Mapping[str, int] | None = None,
    die: Callable[[int], int] = fair_die,
) -> KeptRoll:
    """Roll a step's dice on the sheet that the `earlier` steps give, and keep them. Or return those kept.

    `faces` are from real dice, which a campaign may allow.
    """
    access = lock_to_change(character, author)
    character, house = access.character, access.character.ruleset.house
    ledger.require_may_pick(character)
    require_dice_allowed(character, choices, faces)
    occasion = step_type.occasion_of(choices, character.sheet, house)
    if kept := kept_roll(character, occasion.key):
        return kept
    if character.proposals.filter(status=Proposal.Status.WAITING).exists():
        raise Refusal(f"{character} has been sent with other numbers. Withdraw that before you roll.")
    require_player_steps(character, earlier)
    draft = try_steps(access, in_order(character, earlier))
    for pick in draft.picks:
        if pick.refusal:
            raise pick.refusal
    step = step_type.roll(
        choices, draft.sheet, house, lambda each: die(each.sides) if faces is None else faces.get(each.key, 1)
    )
    kept = character.kept_rolls.create(
        occasion=occasion.key,
        own_step=step.to_json(),
        own_dice=Entry.Dice.SITE if faces is None else Entry.Dice.REAL,
        house_rules_number=character.campaign.house_rules_number,
    )
    _report_second_character(access, kept)
    character.campaign.count_change()
    return kept


@transaction.atomic
def grant_fresh_first_roll(*, character: Character, gm: User, kept_roll_id: int | None) -> None:
    """Let the player roll again in place of these dice. A proposal that waits goes back to them."""
    character = lock_character(character)
    require_gm(gm, character.campaign_id)
    kept = next((each for each in dice_rolled_first(character) if each.pk == kept_roll_id), None)
    if kept is None or not character.is_being_made:
        raise Stale("Those dice aren't kept any more.")
    line = kept.lines[0]
    grant_fresh_roll(character=character, gm=gm, occasion=Occasion(kept.occasion, line))
    if sent := character.proposals.filter(status__in=Proposal.UNDECIDED).first():
        reason = f"Roll again, in place of {line}."
        transitions.transition(sent, Proposal.Status.RETURNED, gm, "granted a fresh roll for it", reason)
    else:
        seats, text = character.player_seats, f"{gm} granted a fresh roll"
        notify(seats, actor=gm, text=f"{text} for {character}.", url=character.get_absolute_url())
    character.campaign.count_change()


def _report_second_character(access: CharacterAccess, kept: KeptRoll) -> None:
    """Tell the GMs if the player has the same roll for another character that isn't in play."""
    character = access.character
    others = character.campaign.characters.being_made().exclude(pk=character.pk)
    others = others.filter(is_played_by(access.seat.user_id), shared_as=character.shared_as)
    if count := others.filter(kept_rolls__occasion=kept.occasion).count():
        more = "another character" if count == 1 else f"{count} other characters"
        text = f"has dice for {more} that they haven't finished, and rolled again for {character}"
        _tell_gms(access, f"{text}. {kept.lines[0]}.", character.get_absolute_url())


def report_discarded_dice(access: CharacterAccess) -> None:
    """Tell the GMs of the dice of a character that is being deleted before it has played."""
    character = access.character
    if character.is_new and (lines := [kept.lines[0] for kept in dice_rolled_first(character)]):
        text = f"threw away a new character after rolling for it. {join_words(lines)}."
        _tell_gms(access, text, character.campaign.get_absolute_url())


def _tell_gms(access: CharacterAccess, text: str, url: str) -> None:
    if not access.acts_as_gm:
        gms, actor = access.character.campaign.seats.filter(role=Role.GM), access.seat.user
        notify(gms, actor=actor, text=f"{actor} {text}", url=url)
