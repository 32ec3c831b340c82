"""Marks that are noted in play for the close-out, such as a hero's highest bonus die."""

from collections.abc import Iterable

from campaigns.characters.models import Character


def noted_for_close_out(character: Character) -> dict[str, str]:
    """Return the character's answers to the close-out's questions, as far as they are noted on the sheet."""
    extras = character.campaign.system.extras
    if not extras.close_out.noted_marks:
        return {}
    marks = extras.marks(character.sheet, character.campaign.ruleset.house)
    names = {mark.key: mark.name_of(character.marks.get(mark.key, 0)) for mark in marks}
    return {key: name for key in extras.close_out.noted_marks if (name := names[key])}


def clear_noted_marks(characters: Iterable[Character]) -> None:
    """Reset the marks that a close-out has read. Load the characters under the campaign's lock."""
    for character in characters:
        if noted := noted_for_close_out(character):
            character.marks = {key: value for key, value in character.marks.items() if key not in noted}
            character.save(update_fields=["marks"])
