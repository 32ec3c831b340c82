"""Reading a character file into unsaved rows. Every sheet, price and summary comes from replaying it."""

import json
import re
from dataclasses import dataclass, field
from uuid import uuid4

from campaigns.campaign.models import Campaign, HouseRulesVersion
from campaigns.characters.item_notes import ItemNote, set_notes
from campaigns.characters.models import Character, Entry, LogLine
from campaigns.characters.prepared_entries import step_fields
from campaigns.characters.undoing import undo_lines
from campaigns.common import pictures
from campaigns.common.json_checks import check_json
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import goal_sheet, steps_left
from campaigns.play.models import GearItem
from campaigns.transfer.exporting import LATEST_FORMAT
from campaigns.transfer.imported_metadata import CharacterMetadata, EntryMetadata
from rules.character_file import CharacterFile, ReplayedEntry
from rules.documents import read_documents
from rules.engine import limits
from rules.engine.dice import DiceFirstStep, DiceStep
from rules.engine.house_rules import SHARED_SHEET, BaseHouseRules, values_over_time
from rules.engine.marks import COUNTER_PREFIX
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, find_name
from rules.engine.refusals import Refusal
from rules.engine.renames import MARKS, key_after, name_after
from rules.engine.ruleset import EntrySummary, Ruleset
from rules.engine.system import AnySystem
from rules.engine.wishes import goal_of, read_wishes

COUNTER_KEY = re.compile(rf"{COUNTER_PREFIX}\w{{1,{MAX_NAME}}}")


class FromAnotherGame(Refusal):
    """A file whose game is plainly not the campaign's. It can be imported all the same."""


@dataclass
class ImportedCharacter:
    character: Character
    entries: list[Entry] = field(default_factory=list)
    house_rules: list[HouseRulesVersion] = field(default_factory=list)
    # The same versions, parsed.
    houses: list[BaseHouseRules] = field(default_factory=list)
    # The latest entry that rolled for each occasion.
    rolls: dict[str, Entry] = field(default_factory=dict)
    gear: list[GearItem] = field(default_factory=list)
    log_lines: list[LogLine] = field(default_factory=list)
    goal: SavedGoal | None = None
    portrait: bytes | None = None


def read_character(campaign: Campaign, data: bytes, name: str = "") -> ImportedCharacter:
    """Replay a character file into unsaved rows. This is the slow part of an import, and takes no lock."""
    file = CharacterFile(_only_document(data))
    details = CharacterMetadata.from_file(file.given, "The file can't be used")
    if details.format_version > LATEST_FORMAT:
        raise Refusal("This file is from a later release of Levelbook. Ask the site's owner to upgrade.")
    shared_as = _kind_in(campaign, details.shared)
    if file.system.slug != campaign.game:
        title = file.system.for_house_rules(file.house).title
        raise Refusal(f"This is a {title} character, and the campaign plays {campaign.system.title}.")
    history = _replay_history(file)
    if not (name or details.name):
        raise Refusal("This file doesn't name its character. Type a name.")

    system, house = campaign.system_for(shared_as), campaign.ruleset_for(shared_as).house
    sheet = history[-1][0].after.fitted_to(house)
    if sheet.is_creating:
        raise Refusal("This file's character is still being made. Finish it where it began, or make it anew.")
    renames = house.renames_since(None)
    marks = {mark.key for mark in system.extras.marks(sheet, house)}
    imported = ImportedCharacter(
        Character(
            campaign=campaign,
            name=name or details.name,
            description=details.description,
            notes=details.notes,
            shared_as=shared_as,
            is_shared_by_all=bool(shared_as),
            is_private=details.private and not shared_as,
            is_imported=True,
            earlier_game_session_count=details.earlier_game_sessions,
            marks={
                key_after(renames, MARKS, key): value
                for key, value in details.marks.items()
                # The table's own counters show once this campaign has ones of the same names.
                if key_after(renames, MARKS, key) in marks or COUNTER_KEY.fullmatch(key)
            },
            texts={name_after(renames, "text", title): text for title, text in details.texts.items()},
            start_json=file.start.to_full_json(history[0][0].house),
            sheet_json=sheet.to_full_json(house),
            entry_count=len(history),
        )
    )
    on_sheet = system.rules.catalog.library_keys_on(sheet)
    notes = (ItemNote(**item.to_json()) for item in details.items)
    set_notes(imported.character, [note for note in notes if note.key in on_sheet])
    for replayed, metadata in history:
        _add_entry(imported, replayed, metadata)
    imported.character.imported_rules = values_over_time(imported.houses)
    imported.gear = [item.as_item(imported.character) for item in details.gear]
    imported.log_lines = [LogLine(character=imported.character, **dict(line)) for line in details.log]
    imported.goal = _read_goal(imported.character, details.goal) if details.goal else None
    imported.portrait = _read_portrait(details.portrait) if details.portrait else None
    return imported


def _kind_in(campaign: Campaign, shared: str) -> str:
    """Return what the campaign calls the file's kind of shared sheet, or "" for a character."""
    house = campaign.ruleset.house
    kind = find_name(name_after(house.renames_since(None), SHARED_SHEET, shared), house.shared_kinds)
    if shared and not kind:
        raise Refusal(
            f"This sheet is shared as “{shared}”, and {campaign.system.title} has no such shared sheet."
        )
    return kind or ""


def require_same_game(imported: ImportedCharacter) -> None:
    """Raise FromAnotherGame if the character was last played in a game quite unlike its campaign's."""
    campaign, theirs = imported.character.campaign, imported.houses[-1]
    if imported.character.ruleset.house.is_another_game(theirs):
        raise FromAnotherGame(
            f"This character is from another game, {campaign.system.for_house_rules(theirs).title}, and the "
            f"campaign plays {campaign.system.title}. Most of its sheet would be of no use here, "
            "so nothing was sent."
        )


def _read_goal(character: Character, goal_json: Json) -> SavedGoal:
    """Return the goal. One that doesn't fit the sheet is kept, and its page says why."""
    system = character.system
    if system.extras.wishing:
        wishes = read_wishes(goal_json, character.ruleset.house.renames_since(None))
        return SavedGoal(character=character, json=goal_of(wishes), first_length=0)
    planner = system.require_planner()
    limits.require_at_most(
        limits.MAX_SHEET_BYTES, len(json.dumps(goal_json)), "The file's goal", "characters"
    )
    try:
        wanted = goal_sheet(system, character.sheet, planner.to_exact_goal(character.sheet, goal_json))
    except Refusal:
        wanted = character.sheet
    limits.check_sheet(wanted, "The file's goal")
    length, latest = steps_left(character, goal_json), character.entry_count - 1
    return SavedGoal(character=character, json=goal_json, first_length=length, first_entry=latest)


def _read_portrait(picture: bytes) -> bytes:
    try:
        return pictures.to_webp(picture)
    except Refusal as refusal:
        raise Refusal(f"The file's portrait can't be used. {refusal}") from None


def _only_document(data: bytes) -> object:
    limits.check_size(len(data))
    first, count = None, 0
    for count, document in enumerate(read_documents(data), 1):
        if isinstance(document, Refusal):
            raise document
        if count == 1:
            first = document
    if count > 1:
        raise Refusal(f"This file holds {count:,} characters, one a line. Import one at a time.")
    check_json(first, "The file")
    return first


def _replay_history(file: CharacterFile) -> list[tuple[ReplayedEntry, EntryMetadata]]:
    """Replay the file. If it lacks the ledger's stepless entry 0, insert one and renumber the undos."""
    entries: list[ReplayedEntry] = []
    stored = 0
    try:
        for entry in file.replay():
            entries.append(entry)
            stored += len(entry.after.model_dump_json())
            limits.check_stored_sheets(stored)
    except limits.TooLarge:
        raise
    except Refusal as refusal:
        raise Refusal(f"The file's entry {len(entries)}, counting from 0, is refused. {refusal}") from None
    history = [
        (entry, EntryMetadata.from_file(entry.given, f"The file's entry {index} can't be used"))
        for index, entry in enumerate(entries)
    ]
    if entries and not entries[0].steps and not any(0 in entry.undo for entry in entries):
        return history
    start = ReplayedEntry({}, (), (), entries[0].house if entries else file.house, file.start, file.start)
    shifted = [
        (entry._replace(undo=[index + 1 for index in entry.undo]), metadata) for entry, metadata in history
    ]
    return [(start, EntryMetadata()), *shifted]


def _add_entry(imported: ImportedCharacter, replayed: ReplayedEntry, metadata: EntryMetadata) -> None:
    campaign, versions = imported.character.campaign, imported.house_rules
    _, steps, undo, house, before, after, _ = replayed
    system = campaign.system.for_house_rules(house)
    summary = _summarize(imported, system, replayed)
    if [house] != imported.houses[-1:]:
        imported.houses.append(house)
        versions.append(HouseRulesVersion(campaign=campaign, number=None, values=house.to_json()))
    entry = Entry(
        character=imported.character,
        campaign=campaign,
        number=len(imported.entries),
        undo=sorted(set(undo)),
        sheet_json=after.to_full_json(house),
        house_rules=versions[-1],
        summary=summary,
        by_gm=False,
        idempotency_key=uuid4(),
        **metadata.entry_fields(),
        **step_fields(system, house, before, steps, after, joins=not imported.entries, undoes=bool(undo)),
    )
    imported.entries.append(entry)
    if any(step.is_rolled and isinstance(step, DiceFirstStep) for step in steps):
        entry.dice = Entry.Dice.FILE
    elif len(steps) == 1 and isinstance(steps[0], DiceStep) and steps[0].is_rolled:
        entry.dice = Entry.Dice.FILE
        imported.rolls[steps[0].occasion_of(steps[0].choices_json(), before, house).key] = entry


def _summarize(imported: ImportedCharacter, system: AnySystem, replayed: ReplayedEntry) -> EntrySummary:
    _, steps, undo, house, before, after, replacement_lines = replayed
    ruleset = Ruleset(system.rules, house)
    if undo:
        lines = undo_lines(imported.entries.__getitem__, undo, replacement_lines)
        return EntrySummary(lines=lines, changes=ruleset.changes(before, after), price="")
    summary = ruleset.summarize(before, steps, after)
    if not steps and imported.houses:
        earlier = imported.houses[-1]
        summary["lines"] = [f"A house rule changed. {line}" for line in house.describe_change_from(earlier)]
    return summary
