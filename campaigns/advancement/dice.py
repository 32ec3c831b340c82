"""Rolling a step: the choices come first, then the dice, once."""

import secrets
from collections.abc import Callable, Mapping
from uuid import UUID

from django.db import transaction

from campaigns.approvals.queue import try_steps
from campaigns.campaign.access import require_gm
from campaigns.characters import ledger
from campaigns.characters.access import lock, lock_to_change
from campaigns.characters.models import Character, Entry
from campaigns.notices.operations import dealt_with
from campaigns.players.models import User
from rules.engine.dice import AnyRolledStep
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def earlier_roll(character: Character, kind: type[AnyRolledStep]) -> Entry | None:
    """The entry that rolled for this occasion before it was undone or corrected away."""
    return character.entries.filter(kept_roll__occasion=kind.occasion(character.sheet)).first()


@transaction.atomic
def roll(
    *,
    character: Character,
    author: User,
    kind: type[AnyRolledStep],
    choices: Json,
    seen: str,
    key: UUID,
    story: str = "",
    faces: Mapping[str, int] | None = None,
    die: Callable[[int], int] = fair_die,
) -> Entry:
    """Roll and record in one transaction. `faces` are real dice, which a campaign may allow."""
    access = lock_to_change(character, author)
    character = access.character
    if entry := character.entry_with(key):
        return entry
    if "rolls" in choices or (faces is not None and not character.campaign.real_dice):
        raise Refusal("In this campaign the site rolls the dice.")
    if seen != character.version:
        raise ledger.Stale

    step: AnyStep
    if earlier := earlier_roll(character, kind):
        [step], dice = character.campaign.system.read_steps(earlier.steps), earlier.dice
    elif faces is not None:
        step, dice = kind.with_faces(choices, faces), Entry.Dice.REAL
    else:
        # Tried first with no dice at stake, so that a refusal can never discard a roll.
        try_steps(access, [kind.with_lowest_faces(choices)]).check()
        step = kind.with_faces(choices, {each.key: die(each.sides) for each in kind.dice(choices)})
        dice = Entry.Dice.SITE
    try_steps(access, [step]).check()
    entry = ledger.append(character=character, author=author, steps=[step], story=story, key=key, dice=dice)
    dealt_with(user=author, url=character.get_absolute_url())
    character.kept_rolls.update_or_create(occasion=kind.occasion(character.sheet), defaults={"entry": entry})
    return entry


@transaction.atomic
def grant_fresh_roll(*, character: Character, gm: User, kind: type[AnyRolledStep]) -> None:
    """For kept choices that no longer fit the sheet, and would otherwise bar this occasion for good."""
    character = lock(character.pk)
    require_gm(gm, character.campaign_id)
    character.kept_rolls.filter(occasion=kind.occasion(character.sheet)).delete()
