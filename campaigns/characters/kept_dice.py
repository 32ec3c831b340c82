"""Holding steps to the dice that were rolled first for them, such as a new character's abilities."""

from collections.abc import Sequence

from campaigns.characters.models import Character, Entry, KeptRoll
from rules.engine.dice import DiceFirstStep
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


def kept_roll(character: Character, occasion_key: str) -> KeptRoll | None:
    """Return the roll that the character has already made for this occasion, or None."""
    return character.kept_rolls.select_related("entry").filter(occasion=occasion_key).first()


def dice_rolled_first(character: Character) -> list[KeptRoll]:
    """Return the character's kept rolls whose dice came before their steps, oldest first."""
    without_entries = character.kept_rolls.filter(entry=None).order_by("pk")
    return [kept for kept in without_entries if isinstance(kept.step, DiceFirstStep)]


def _kept_for(character: Character, step: AnyStep) -> KeptRoll | None:
    occasion = step.occasion(character.ruleset.house) if isinstance(step, DiceFirstStep) else None
    return kept_roll(character, occasion.key) if occasion else None


def why_not_kept_dice(character: Character, step: AnyStep) -> str:
    """Return why a step has dice that weren't rolled for it, or lacks those that were. Otherwise ""."""
    if not isinstance(step, DiceFirstStep):
        return ""
    if (kept := _kept_for(character, step)) is None:
        if not step.is_rolled:
            return ""
        return f"These dice aren't kept for {character}. Roll them on the site first."
    if step.has_dice_of(kept.step):
        return ""
    return f"The dice have been rolled, so no other numbers can take their place. {kept.lines[0]}."


def require_kept_dice(character: Character, steps: Sequence[AnyStep]) -> None:
    for step in steps:
        if reason := why_not_kept_dice(character, step):
            raise Refusal(reason)


def how_rolled(character: Character, steps: Sequence[AnyStep]) -> str:
    """Return the `Entry.Dice` of the steps' kept dice, or "" if they have none. Any real dice count."""
    sources = {kept.dice for step in steps if step.is_rolled and (kept := _kept_for(character, step))}
    return Entry.Dice.REAL if Entry.Dice.REAL in sources else next(iter(sources), "")
