"""Rolled steps. The player makes the choices first, and the dice are then rolled only once."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import transaction
from django.urls import reverse

from campaigns.advancement.picks_before_roll import picks_before_roll
from campaigns.approvals.queue import known_names, try_steps
from campaigns.approvals.submission import submit_draft
from campaigns.campaign.access import require_gm
from campaigns.campaign.models import Role
from campaigns.characters import ledger
from campaigns.characters.access import CharacterAccess, lock_character, lock_to_change
from campaigns.characters.another_gm import require_not_own
from campaigns.characters.kept_dice import kept_roll
from campaigns.characters.models import Character, Entry
from campaigns.characters.prepared_entries import SheetChange
from campaigns.characters.undoing import end_self_undo
from campaigns.common.stale_forms import require_unchanged
from campaigns.library.write_ins import WriteIn
from campaigns.notices.operations import notify, set_read
from campaigns.players.models import User
from rules.engine.dice import AnyDiceStep, Die, Occasion
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

SITE_ROLLS = "In this campaign the site rolls the dice."
PICKS_BEFORE_ROLL_CHANGED = "The picks that go with this roll changed. Check them, and roll again."

# Builds the rolled step. Its argument is a function that returns the face of a die.
WithDice = Callable[[Callable[[Die], int]], AnyDiceStep]


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def occasion_for(character: Character, step_type: type[AnyDiceStep], choices: Json) -> Occasion:
    return step_type.occasion_of(choices, character.sheet, character.ruleset.house)


def require_dice_allowed(character: Character, choices: Json, faces: Mapping[str, int] | None) -> None:
    """Refuse faces among the choices, and real dice unless the campaign allows them."""
    if "rolls" in choices or (faces is not None and not character.campaign.real_dice):
        raise Refusal(SITE_ROLLS)


@transaction.atomic
def roll(
    *,
    character: Character,
    author: User,
    step_type: type[AnyDiceStep],
    choices: Json,
    seen: str,
    idempotency_key: UUID,
    story: str = "",
    faces: Mapping[str, int] | None = None,
    write_ins: Sequence[WriteIn] = (),
    picks_seen: str | None = None,
    die: Callable[[int], int] = fair_die,
) -> Entry | Refusal:
    """Roll and record in one transaction. `faces` are from real dice, which a campaign may allow.

    With `picks_seen`, the author's draft is applied first if the roll needs it. That is the fingerprint of
    the picks that their form listed, or "" if it listed none.

    Once the dice are rolled, a refusal is returned instead of raised, so that the transaction still saves
    them.
    """
    access = lock_to_change(character, author)
    character = access.character
    if entry := Entry.for_key(character, idempotency_key):
        return entry
    ledger.require_active(character)
    require_dice_allowed(character, choices, faces)
    require_unchanged(seen, character.version, ledger.STALE_SHEET)

    if picks_seen is not None:
        access = _apply_picks_first(access, step_type, choices, picks_seen)
        character = access.character
    choices = known_names(access).respell_fields(step_type.name_fields, choices, character.sheet)
    occasion, house = occasion_for(character, step_type, choices), character.ruleset.house
    with_dice = partial(step_type.roll, choices, character.sheet, house)
    step: AnyStep
    if kept := kept_roll(character, occasion.key):
        step, dice, write_ins = kept.step, kept.dice, [*kept.write_ins, *write_ins]
    elif faces is not None:
        step, dice = with_dice(lambda each: faces.get(each.key, 1)), Entry.Dice.REAL
        _check_choices_of_real_dice(access, step, with_dice)
    else:
        _check_lowest_and_highest(access, with_dice)
        step, dice = with_dice(lambda each: die(each.sides)), Entry.Dice.SITE
    try:
        _check(access, step)
        [entry] = ledger.append(
            {character: SheetChange(steps=[step])},
            author=author,
            story=story,
            idempotency_key=idempotency_key,
            dice=dice,
            write_ins=write_ins,
        )
    except Refusal as refusal:
        if not kept:
            _keep_refused(access, occasion, step, dice, write_ins, refusal)
        return Refusal(
            f"{step.describe_with_rules(house)}: that isn't allowed now. {refusal} These dice are kept."
        )
    set_read(user=author, url=character.get_absolute_url())
    if kept:
        kept.delete()
    character.kept_rolls.create(occasion=occasion.key, entry=entry)
    return entry


def _apply_picks_first(
    access: CharacterAccess, step_type: type[AnyDiceStep], choices: Json, picks_seen: str
) -> CharacterAccess:
    """Record the picks that the roll needs, if any. Return the access to the character after them."""
    picks, character, author = (
        picks_before_roll(access, step_type, choices),
        access.character,
        access.seat.user,
    )
    require_unchanged(picks_seen, picks.fingerprint if picks else "", PICKS_BEFORE_ROLL_CHANGED)
    if picks is None:
        return access
    if picks.refusal:
        raise Refusal(picks.refusal)
    submit_draft(character=character, author=author, seen=character.version, shown=picks.shown)
    return lock_to_change(character, author)


def _check_lowest_and_highest(access: CharacterAccess, with_dice: WithDice) -> None:
    """Raise Refusal before rolling, if the lowest or the highest possible roll would be refused."""
    _check(access, with_dice(lambda each: 1))
    try:
        _check(access, with_dice(lambda each: each.sides))
    except Refusal as refusal:
        refusal.args = (f"The highest roll wouldn't be allowed, so nothing was rolled. {refusal}",)
        raise


def _check_choices_of_real_dice(access: CharacterAccess, step: AnyStep, with_dice: WithDice) -> None:
    """Raise Refusal if no roll could make these choices legal, so that the typed faces aren't kept."""
    for extreme in (lambda each: 1, lambda each: each.sides):
        with suppress(Refusal):
            _check(access, with_dice(extreme))
            return
    _check(access, step)


def _keep_refused(
    access: CharacterAccess,
    occasion: Occasion,
    step: AnyStep,
    dice: str,
    write_ins: Sequence[WriteIn],
    refusal: Refusal,
) -> None:
    """Keep dice whose result was refused, and tell the GMs, who can grant a fresh roll."""
    character = access.character
    kept = character.kept_rolls.create(
        occasion=occasion.key,
        own_step=step.to_json(),
        own_dice=dice,
        own_write_ins=[each._asdict() for each in write_ins],
        house_rules_number=character.campaign.house_rules_number,
    )
    end_self_undo(character)
    notify(
        character.campaign.seats.filter(role=Role.GM),
        actor=access.seat.user,
        text=f"{character}'s roll wasn't allowed, and its dice are kept: {'; '.join(kept.lines)}. {refusal}",
        url=reverse("roll", args=[character.pk, step.step], query={"for": occasion.key}),
    )


def _check(access: CharacterAccess, step: AnyStep) -> None:
    draft = try_steps(access, [step])
    draft.check()
    if not step.is_rolled:
        raise Refusal("This needs no dice, so it is picked and submitted as any other step is.")
    if draft.gated:
        gm_title = access.character.system.presentation.gm_title
        raise Refusal(
            f"What you would gain needs the {gm_title}'s approval, and a roll can't wait for that. "
            f"Choose something else, or ask the {gm_title} to make this roll for you."
        )


@transaction.atomic
def grant_fresh_roll(*, character: Character, gm: User, occasion: Occasion) -> None:
    """Delete the kept roll, so that the player can choose and roll again."""
    character = lock_character(character)
    require_gm(gm, character.campaign_id)
    require_not_own(character, gm)
    character.kept_rolls.filter(occasion=occasion.key).delete()
