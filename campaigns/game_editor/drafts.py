"""A GM's changes to the draft of a campaign's game. None of them reaches a sheet."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.game_editor.commas import refuse_doubtful_commas
from campaigns.game_editor.commented_text import keep_comments
from campaigns.game_editor.merging import Clash, merge_game, merge_part, merge_removal
from campaigns.game_editor.models import GameDraft, GameRename
from campaigns.game_editor.parts import PartEdit, Rename, apply_edit, renames_in, without_reverted_renames
from campaigns.game_editor.sent_files import read_sent_file
from campaigns.game_editor.versions import DraftVersion, renames_since
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.words import join_words
from rules.games.custom.constructs import SECTIONS
from rules.games.custom.files import GameFile
from rules.games.custom.game import MAX_CHARACTERS

# Of TOML that can't be read yet.
MAX_TEXT = 3 * MAX_CHARACTERS


def clashes_in_words(
    clashes: Sequence[Clash], cure: str, label_of: Callable[[tuple[str, ...]], str] = ".".join
) -> str:
    changes = dict.fromkeys(clash.in_words(label_of(clash.path)) for clash in clashes)
    return f"Someone else has {join_words(changes)}. {cure}"


def draft_of(campaign: Campaign) -> GameDraft:
    """Return the campaign's draft, or an unsaved one that has the game in play."""
    draft = GameDraft.objects.filter(campaign=campaign).first() or GameDraft(definition=campaign.house_rules)
    draft.campaign = campaign
    return draft


def draft_fingerprint(draft: GameDraft) -> str:
    return fingerprint([draft.definition, draft.text, draft.rows_json])


def try_part(draft: GameDraft, edit: PartEdit, seen: DraftVersion) -> tuple[GameDraft, str]:
    """Return an unsaved draft with the edit merged in, and the part's name in it."""
    merged, _ = merge_part(seen.definition, edit, draft.definition, _renames(draft, seen))
    if merged is None:
        return draft, ""
    definition = apply_edit(draft.definition, draft.campaign.house_rules, merged)
    return GameDraft(campaign=draft.campaign, definition=definition), merged.name


@transaction.atomic
def keep_part(
    *, campaign: Campaign, gm: User, edit: PartEdit, seen: DraftVersion, reviewed: str = ""
) -> tuple[GameDraft, str]:
    """Add or change one part, even with mistakes. Return the draft, and the part's name if it is there."""
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    merged, clashes = merge_part(seen.definition, edit, draft.definition, _renames(draft, seen))
    _require_reviewed(clashes, reviewed)
    if merged is None:
        return draft, ""
    _record_renames(campaign, renames_in(draft.definition, merged))
    return _store(draft, apply_edit(draft.definition, draft.campaign.house_rules, merged)), merged.name


@transaction.atomic
def remove_part(
    *, campaign: Campaign, gm: User, section: str, name: str, seen: DraftVersion, reviewed: str = ""
) -> None:
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    construct = SECTIONS[section]
    name_now, clashes = merge_removal(
        seen.definition, construct, name, draft.definition, _renames(draft, seen)
    )
    _require_reviewed(clashes, reviewed)
    kept = {other: part for other, part in construct.parts_in(draft.definition).items() if other != name_now}
    _store(draft, construct.with_parts(draft.definition, kept))


@transaction.atomic
def move_part_up(*, campaign: Campaign, gm: User, section: str, name: str, seen: DraftVersion) -> None:
    """Put a part before the nearest that was above it as `seen`, unless someone else has done so already."""
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    construct = SECTIONS[section]
    parts, names_seen = construct.parts_in(draft.definition), list(construct.parts_in(seen.definition))
    for rename in _renames(draft, seen):
        names_seen = [rename.follow(construct.kind, each) for each in names_seen]
    names, names_seen = list(parts), [each for each in names_seen if each in parts]
    if name in names_seen[1:]:
        place = min(names.index(name), names.index(names_seen[names_seen.index(name) - 1]))
        names.insert(place, names.pop(names.index(name)))
        _store(draft, construct.with_parts(draft.definition, {each: parts[each] for each in names}))


def keep_text(
    *, campaign: Campaign, gm: User, text: str, file: GameFile | None, seen: DraftVersion, reviewed: str = ""
) -> None:
    """Make the game that of a file, or else of typed TOML. If that has a mistake, keep it and refuse."""
    typed = None if file else text
    try:
        file = file or _read_typed(text)
    except Refusal:
        _keep_unreadable_text(campaign, gm, text, seen, reviewed)
        raise
    _keep_file(campaign, gm, file, typed, seen, reviewed)


def _read_typed(text: str) -> GameFile:
    file = read_sent_file(text)
    refuse_doubtful_commas(file.game.to_json())
    return file


@transaction.atomic
def _keep_file(
    campaign: Campaign, gm: User, file: GameFile, typed: str | None, seen: DraftVersion, reviewed: str
) -> None:
    """Merge in what the file changes. The renames stay the campaign's own, since its sheets count them."""
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    definition, clashes = merge_game(
        seen.definition, file.game.to_json(), draft.definition, _renames(draft, seen)
    )
    clashes += _text_clashes(draft, seen)
    if file.library:
        clashes += _unseen(draft.rows_json, seen.rows, "uploaded a file whose library rows aren't saved yet")
    _require_reviewed(clashes, reviewed)
    if typed is not None:
        keep_comments(draft, typed)
    draft.text, draft.text_base = "", {}
    draft.rows_json = list(file.given_cells) or draft.rows_json
    _store(draft, definition)


@transaction.atomic
def _keep_unreadable_text(campaign: Campaign, gm: User, text: str, seen: DraftVersion, reviewed: str) -> None:
    """Keep typed TOML that has a mistake, beside the last definition that could be read."""
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    if len(text) <= MAX_TEXT:
        _require_reviewed(_text_clashes(draft, seen), reviewed)
        draft.text, draft.text_base = text, asdict(seen)
        draft.save()


@transaction.atomic
def discard(*, campaign: Campaign, gm: User, seen: str) -> None:
    """Go back to the game in play. `seen` is the fingerprint of the draft that the GM was shown."""
    draft = draft_of(lock_as_gm(campaign.pk, gm))
    message = "Nothing was discarded, since someone else has changed the draft. This is it now."
    require_unchanged(seen, draft_fingerprint(draft), message)
    pending = campaign.game_renames.filter(is_pending=True)
    _record_renames(campaign, [Rename(each.kind, each.new, each.old) for each in pending.reverse()])
    pending.update(is_pending=False)
    GameDraft.objects.filter(campaign=campaign).delete()


def _renames(draft: GameDraft, seen: DraftVersion) -> list[Rename]:
    return list(renames_since(draft.campaign, seen.last_rename))


def _record_renames(campaign: Campaign, renames: Iterable[Rename]) -> None:
    GameRename.objects.bulk_create(GameRename(campaign=campaign, **each._asdict()) for each in renames)


def _text_clashes(draft: GameDraft, seen: DraftVersion) -> list[Clash]:
    return _unseen(draft.text, seen.text, "left text here that has a mistake to fix")


def _unseen(stored: Any, seen: str, wording: str) -> list[Clash]:
    """Return a clash if something is stored, and it isn't what had this fingerprint."""
    return [Clash((), fingerprint(stored), wording)] if stored and fingerprint(stored) != seen else []


def _require_reviewed(clashes: Sequence[Clash], reviewed: str) -> None:
    """Refuse to replace someone else's changes, unless `reviewed` is the fingerprint of these clashes."""
    if clashes and reviewed != fingerprint(clashes):
        raise Stale(clashes_in_words(clashes, "Keep it again to replace that."), clashes)


def _store(draft: GameDraft, definition: Json) -> GameDraft:
    size = len(json.dumps(definition, separators=(",", ":"), ensure_ascii=False))
    limits.require_at_most(MAX_CHARACTERS, size, "With this, the game", "characters as JSON")
    draft.definition = without_reverted_renames(definition, draft.campaign.house_rules)
    draft.save()
    return draft
