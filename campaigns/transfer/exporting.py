"""A character and its whole history as a character file."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial

from campaigns.characters.item_notes import notes_to_read
from campaigns.characters.models import Character, Entry, LogLine, Portrait
from rules.engine.model import Json, without_blanks

FORMAT_VERSION = 1


def character_file(character: Character, *, with_notes: bool = False) -> Json:
    """Return the character file. `with_notes` adds what only its player and GMs read: notes and goal."""
    campaign, entries = character.campaign, list(_entries_of(character))
    first_rules = entries[0].house_rules.values if entries else campaign.house_rules
    details = {
        "description": character.description,
        "notes": character.notes if with_notes else "",
        "private": character.is_private,
        "marks": character.marks,
        "texts": character.texts,
        "items": [without_blanks(note._asdict()) for note in notes_to_read(character)],
        "gear": [
            {"name": each.name, "count": each.count, "note": each.note} for each in character.gear.all()
        ],
        "earlier_game_sessions": character.earlier_game_session_count,
        "log": [_log_line(each) for each in character.log_lines.all()],
        "goal": character.goal.json if with_notes and hasattr(character, "goal") else None,
        "portrait": _portrait(character),
    }
    return {
        "format_version": FORMAT_VERSION,
        "system": campaign.game,
        "name": character.name,
        **without_blanks(details),
        "house_rules": first_rules,
        "start": character.load(character.start_json).to_json(),
        "entries": list(_entries(entries, first_rules, campaign.house_rules)),
    }


def to_json_text(file: Json) -> str:
    """Return JSON with one line for each key and each entry, so that a long history is small and readable."""
    dump = partial(json.dumps, ensure_ascii=False)
    head = "".join(f"  {dump(key)}: {dump(value)},\n" for key, value in file.items() if key != "entries")
    entries = ",\n".join(f"    {dump(entry)}" for entry in file["entries"])
    return f'{{\n{head}  "entries": [\n{entries}\n  ]\n}}\n'


def _log_line(line: LogLine) -> Json:
    values = {
        "game_session": line.game_session_number,
        "date": line.played_on and line.played_on.isoformat(),
        "points": line.points,
        "text": line.text,
    }
    return {key: value for key, value in values.items() if value not in (None, "")}


def _portrait(character: Character) -> str:
    portrait = character.portrait_version and Portrait.objects.filter(character=character).first()
    return b64encode(portrait.webp).decode() if portrait else ""


def _entries_of(character: Character) -> Iterable[Entry]:
    """Return the character's entries in order, with the related rows that a character file needs."""
    return (
        character.entries.select_related("house_rules", "author", "approver", "game_session")
        .defer("sheet_json", "summary", "game_session__recap", "game_session__gm_notes")
        .order_by("number")
    )


def _entries(entries: Iterable[Entry], last_rules: Json, current_rules: Json) -> Iterator[Json]:
    for entry in entries:
        data: Json = (
            without_blanks({"undo": entry.undo, "instead": entry.steps})
            if entry.undo
            else {"steps": entry.steps}
        )
        if entry.house_rules.values != last_rules:
            data["house_rules"] = last_rules = entry.house_rules.values
        story = {"story": entry.story, "story_edited": entry.story_edited}
        yield data | without_blanks(_metadata(entry) | story)
    # Derived values follow the current house rules, even if no entry has been made under them yet.
    if current_rules != last_rules:
        yield {"steps": [], "house_rules": current_rules}


def _metadata(entry: Entry) -> Json:
    if entry.imported_metadata is not None:
        return {**entry.imported_metadata, "imported": True}
    return {
        "at": entry.created_at.isoformat(),
        "by": entry.author and entry.author.username,
        "as_gm": entry.by_gm,
        "approved_by": entry.approver and entry.approver.username,
        "game_session": entry.game_session and str(entry.game_session),
        "close_out": entry.is_close_out,
        "dice": entry.dice,
    }
