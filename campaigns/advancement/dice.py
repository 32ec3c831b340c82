"""Rolled steps. The player makes the choices first, and the dice are then rolled only once."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from uuid import UUID

from django.db import transaction

from campaigns.approvals.queue import known_names, try_steps
from campaigns.campaign.access import require_gm
from campaigns.characters import ledger
from campaigns.characters.access import CharacterAccess, lock_character, lock_to_change
from campaigns.characters.models import Character, Entry
from campaigns.library.write_ins import WriteIn
from campaigns.notices.operations import mark_read
from campaigns.players.models import User
from rules.engine.dice import AnyDiceStep, Occasion
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def occasion_for(character: Character, step_type: type[AnyDiceStep], choices: Json) -> Occasion:
    return step_type.occasion_of(choices, character.sheet, character.campaign.ruleset.house)


def earlier_roll(character: Character, occasion: Occasion) -> Entry | None:
    """Return the entry that already rolled for this occasion and was then undone or corrected, if any."""
    return character.entries.filter(kept_roll__occasion=occasion.key).first()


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
    die: Callable[[int], int] = fair_die,
) -> Entry:
    """Roll and record in one transaction. `faces` are from real dice, which a campaign may allow."""
    access = lock_to_change(character, author)
    character = access.character
    if entry := character.entry_for_key(idempotency_key):
        return entry
    if "rolls" in choices or (faces is not None and not character.campaign.real_dice):
        raise Refusal("In this campaign the site rolls the dice.")
    if seen != character.version:
        raise ledger.StaleSheet

    choices = known_names(access).respell_fields(step_type.name_fields, choices, character.sheet)
    occasion, house = occasion_for(character, step_type, choices), character.campaign.ruleset.house
    with_dice = partial(step_type.roll, choices, character.sheet, house)
    step: AnyStep
    if earlier := earlier_roll(character, occasion):
        [step], dice = character.campaign.system.read_steps(earlier.steps), earlier.dice
        step = step.with_present_names(house)
    elif faces is not None:
        step, dice = with_dice(lambda each: faces.get(each.key, 1)), Entry.Dice.REAL
    else:
        # Check the lowest and the highest roll first, since a refusal after rolling discards the roll.
        _check(access, with_dice(lambda each: 1))
        try:
            _check(access, with_dice(lambda each: each.sides))
        except Refusal as refusal:
            refusal.args = (f"The highest roll wouldn't be allowed, so nothing was rolled. {refusal}",)
            raise
        step, dice = with_dice(lambda each: die(each.sides)), Entry.Dice.SITE
    _check(access, step)
    entry = ledger.append(
        character=character,
        author=author,
        steps=[step],
        story=story,
        idempotency_key=idempotency_key,
        dice=dice,
        write_ins=write_ins,
    )
    mark_read(user=author, url=character.get_absolute_url())
    character.kept_rolls.update_or_create(occasion=occasion.key, defaults={"entry": entry})
    return entry


def _check(access: CharacterAccess, step: AnyStep) -> None:
    draft = try_steps(access, [step])
    draft.check()
    if not step.is_rolled:
        raise Refusal("This needs no dice, so it is picked and submitted as any other step is.")
    if draft.gated:
        gm_title = access.character.campaign.system.presentation.gm_title
        raise Refusal(
            f"What you would gain needs the {gm_title}'s approval, and a roll can't wait for that. "
            f"Choose something else, or ask the {gm_title} to make this roll for you."
        )


@transaction.atomic
def grant_fresh_roll(*, character: Character, gm: User, occasion: Occasion) -> None:
    """Delete the kept roll, whose choices may no longer fit the sheet and so block this occasion forever."""
    character = lock_character(character)
    require_gm(gm, character.campaign_id)
    character.kept_rolls.filter(occasion=occasion.key).delete()
