"""Hides a player's notes and goal from the character's next player. Callers must lock the campaign."""

from campaigns.characters.models import Character
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import unmet_changes
from rules.engine.refusals import Refusal


def set_notes_aside(character: Character) -> None:
    """Move the character's notes and goal into FormerNotes, for the player who is about to lose it."""
    goal = SavedGoal.objects.filter(character=character).first()
    in_words = _goal_in_words(character, goal) if goal else ""
    if character.notes or in_words:
        character.former_notes.create(
            player_id=character.player_id,
            character_name=character.name,
            notes=character.notes,
            goal_in_words=in_words,
        )
        character.has_former_notes = True
    if goal:
        goal.delete()
    character.notes = ""
    character.save(update_fields=["notes", "has_former_notes"])


def give_notes_back(character: Character) -> None:
    """Restore a returning player's notes, unless the character has other notes by now."""
    former = character.former_notes.filter(player=character.player_id).last()
    if character.notes or not (character.player_id and former):
        return
    character.notes, former.notes = former.notes, ""
    character.save(update_fields=["notes"])
    if former.goal_in_words:
        former.save(update_fields=["notes"])
    else:
        former.delete()


def _goal_in_words(character: Character, goal: SavedGoal) -> str:
    """Describe what is left of the goal, or return "" if it no longer fits the sheet."""
    try:
        changes = unmet_changes(character, goal.json)
    except Refusal:
        return ""
    return ", ".join(f"{each.name} {each.after}".strip() for each in changes if each.after is not None)
