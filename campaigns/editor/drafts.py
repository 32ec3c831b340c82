"""A GM's changes to the draft of a campaign's game. None of them reaches a sheet."""

import json
from collections.abc import Sequence

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.common.fingerprints import fingerprint
from campaigns.editor.models import GameDraft
from campaigns.editor.parts import PartEdit, apply_edit, parts_in, with_parts, without_reverted_renames
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.library.rows import Row
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.games.custom.files import GameFile, read_game_file
from rules.games.custom.game import MAX_CHARACTERS

# Of TOML that can't be read yet.
MAX_TEXT = 3 * MAX_CHARACTERS


class DraftChanged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Someone else has changed this, or you have in another tab, so nothing was kept. "
            "Send it again to replace their change, or leave this page to see it."
        )


def draft_of(campaign: Campaign) -> GameDraft:
    """Return the campaign's draft, or an unsaved one that has the game in play."""
    draft = GameDraft.objects.filter(campaign=campaign).first() or GameDraft(definition=campaign.house_rules)
    draft.campaign = campaign
    return draft


def part_fingerprint(draft: GameDraft, section: str, name: str) -> str:
    """Return what a part's form posts back, to show what it began from."""
    return fingerprint(parts_in(draft.definition, section).get(name))


def draft_fingerprint(draft: GameDraft) -> str:
    return fingerprint([draft.definition, draft.text, draft.rows_json])


@transaction.atomic
def keep_part(*, campaign: Campaign, gm: User, edit: PartEdit, seen: str) -> GameDraft:
    """Add or replace one part, even with mistakes. Another GM's edits to other parts stay."""
    draft = _lock_part(campaign, gm, edit.section, edit.was, seen)
    return _store(draft, apply_edit(draft.definition, draft.campaign.house_rules, edit))


@transaction.atomic
def remove_part(*, campaign: Campaign, gm: User, section: str, name: str, seen: str) -> None:
    draft = _lock_part(campaign, gm, section, name, seen)
    kept = {other: part for other, part in parts_in(draft.definition, section).items() if other != name}
    _store(draft, with_parts(draft.definition, section, kept))


@transaction.atomic
def move_part_up(*, campaign: Campaign, gm: User, section: str, name: str) -> None:
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    parts = parts_in(draft.definition, section)
    names = list(parts)
    if name in names[1:]:
        names.insert(names.index(name) - 1, names.pop(names.index(name)))
        _store(draft, with_parts(draft.definition, section, {each: parts[each] for each in names}))


def keep_text(*, campaign: Campaign, gm: User, text: str, file: GameFile | None, seen: str) -> None:
    """Replace the game with a file, or else with typed TOML. If that has a mistake, keep it and refuse."""
    try:
        file = file or read_game_file(text)
    except Refusal:
        _keep_unreadable_text(campaign, gm, text, seen)
        raise
    _keep_file(campaign, gm, file, seen)


@transaction.atomic
def _keep_file(campaign: Campaign, gm: User, file: GameFile, seen: str) -> None:
    """Replace the whole definition. Its renames stay the campaign's own, since its sheets count them."""
    draft = _lock_whole(campaign, gm, seen)
    definition = {key: each for key, each in file.game.to_json().items() if key != "renamed"}
    renamed = {key: each for key, each in draft.definition.items() if key == "renamed"}
    draft.text = ""
    _store(draft, definition | renamed, file.library or draft.rows)


@transaction.atomic
def _keep_unreadable_text(campaign: Campaign, gm: User, text: str, seen: str) -> None:
    """Keep typed TOML that has a mistake, beside the last definition that could be read."""
    draft = _lock_whole(campaign, gm, seen)
    draft.text = text if len(text) <= MAX_TEXT else ""
    draft.save()


@transaction.atomic
def discard(*, campaign: Campaign, gm: User, seen: str) -> None:
    GameDraft.objects.filter(pk=_lock_whole(campaign, gm, seen).pk).delete()


def _lock_part(campaign: Campaign, gm: User, section: str, name: str, seen: str) -> GameDraft:
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    if seen != part_fingerprint(draft, section, name):
        raise DraftChanged
    return draft


def _lock_whole(campaign: Campaign, gm: User, seen: str) -> GameDraft:
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    if seen != draft_fingerprint(draft):
        raise DraftChanged
    return draft


def _store(draft: GameDraft, definition: Json, rows: Sequence[Row] | None = None) -> GameDraft:
    size = len(json.dumps(definition, separators=(",", ":"), ensure_ascii=False))
    limits.require_at_most(MAX_CHARACTERS, size, "With this, the game", "characters as JSON")
    draft.definition = without_reverted_renames(definition, draft.campaign.house_rules)
    draft.rows_json = draft.rows_json if rows is None else [list(row) for row in rows]
    draft.save()
    return draft
