"""A GM's changes to a campaign's game draft. None of them reaches a sheet."""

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
from campaigns.game_editor.versions import GameDraftVersion, renames_since
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.model import Json
from rules.engine.names import without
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


def game_draft_of(campaign: Campaign) -> GameDraft:
    """Return the campaign's game draft, or an unsaved one that has the game in play."""
    stored = GameDraft.objects.filter(campaign=campaign).first()
    game_draft = stored or GameDraft(definition=campaign.house_rules)
    game_draft.campaign = campaign
    return game_draft


def game_draft_fingerprint(game_draft: GameDraft) -> str:
    return fingerprint([game_draft.definition, game_draft.text, game_draft.rows_json])


def try_part(game_draft: GameDraft, edit: PartEdit, seen: GameDraftVersion) -> tuple[GameDraft, str]:
    """Return an unsaved game draft with the edit merged in, and the part's name in it."""
    merged, _ = merge_part(seen.definition, edit, game_draft.definition, _renames(game_draft, seen))
    if merged is None:
        return game_draft, ""
    definition = apply_edit(game_draft.definition, game_draft.campaign.house_rules, merged)
    return GameDraft(campaign=game_draft.campaign, definition=definition), merged.name


@transaction.atomic
def keep_part(
    *, campaign: Campaign, gm: User, edit: PartEdit, seen: GameDraftVersion, reviewed: str = ""
) -> tuple[GameDraft, str]:
    """Add or change a part, even with mistakes. Return the game draft, and any name that the part has."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    merged, clashes = merge_part(seen.definition, edit, game_draft.definition, _renames(game_draft, seen))
    _require_reviewed(clashes, reviewed)
    if merged is None:
        return game_draft, ""
    _record_renames(campaign, renames_in(game_draft.definition, merged))
    definition = apply_edit(game_draft.definition, game_draft.campaign.house_rules, merged)
    return _store(game_draft, definition), merged.name


@transaction.atomic
def remove_part(
    *, campaign: Campaign, gm: User, section: str, name: str, seen: GameDraftVersion, reviewed: str = ""
) -> None:
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    construct, current = SECTIONS[section], game_draft.definition
    name_now, clashes = merge_removal(seen.definition, construct, name, current, _renames(game_draft, seen))
    _require_reviewed(clashes, reviewed)
    _store(game_draft, construct.with_parts(current, without(construct.parts_in(current), name_now)))


@transaction.atomic
def move_part_up(*, campaign: Campaign, gm: User, section: str, name: str, seen: GameDraftVersion) -> None:
    """Put a part before the nearest that was above it as `seen`, unless someone else has done so already."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    construct = SECTIONS[section]
    parts, names_seen = construct.parts_in(game_draft.definition), list(construct.parts_in(seen.definition))
    for rename in _renames(game_draft, seen):
        names_seen = [rename.follow(construct.kind, each) for each in names_seen]
    names, names_seen = list(parts), [each for each in names_seen if each in parts]
    if name in names_seen[1:]:
        place = min(names.index(name), names.index(names_seen[names_seen.index(name) - 1]))
        names.insert(place, names.pop(names.index(name)))
        _store(game_draft, construct.with_parts(game_draft.definition, {each: parts[each] for each in names}))


def keep_text(
    *,
    campaign: Campaign,
    gm: User,
    text: str,
    file: GameFile | None,
    seen: GameDraftVersion,
    reviewed: str = "",
) -> None:
    """Merge a file, or else typed TOML, into the game draft. Text with a mistake is kept, and refused."""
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
    campaign: Campaign, gm: User, file: GameFile, typed: str | None, seen: GameDraftVersion, reviewed: str
) -> None:
    """Merge in what the file changes. The renames stay the campaign's own, since its sheets count them."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    definition, clashes = merge_game(
        seen.definition, file.game.to_json(), game_draft.definition, _renames(game_draft, seen)
    )
    clashes += _text_clashes(game_draft, seen)
    if file.library:
        clashes += _unseen(
            game_draft.rows_json, seen.rows, "uploaded a file whose library rows aren't saved yet"
        )
    _require_reviewed(clashes, reviewed)
    if typed is not None:
        keep_comments(game_draft, typed)
    game_draft.text, game_draft.text_base = "", {}
    game_draft.rows_json = list(file.given_cells) or game_draft.rows_json
    _store(game_draft, definition)


@transaction.atomic
def _keep_unreadable_text(
    campaign: Campaign, gm: User, text: str, seen: GameDraftVersion, reviewed: str
) -> None:
    """Keep typed TOML that has a mistake, beside the last definition that could be read."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    if len(text) <= MAX_TEXT:
        _require_reviewed(_text_clashes(game_draft, seen), reviewed)
        game_draft.text, game_draft.text_base = text, asdict(seen)
        game_draft.save()


@transaction.atomic
def discard(*, campaign: Campaign, gm: User, seen: str) -> None:
    """Go back to the game in play. `seen` is the fingerprint of the game draft that the GM was shown."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    message = "Nothing was discarded, since someone else has changed the draft. This is it now."
    require_unchanged(seen, game_draft_fingerprint(game_draft), message)
    pending = campaign.game_renames.filter(is_pending=True)
    _record_renames(campaign, [Rename(each.kind, each.new, each.old) for each in pending.reverse()])
    pending.update(is_pending=False)
    GameDraft.objects.filter(campaign=campaign).delete()


def _renames(game_draft: GameDraft, seen: GameDraftVersion) -> list[Rename]:
    return list(renames_since(game_draft.campaign, seen.last_rename))


def _record_renames(campaign: Campaign, renames: Iterable[Rename]) -> None:
    GameRename.objects.bulk_create(GameRename(campaign=campaign, **each._asdict()) for each in renames)


def _text_clashes(game_draft: GameDraft, seen: GameDraftVersion) -> list[Clash]:
    return _unseen(game_draft.text, seen.text, "left text here that has a mistake to fix")


def _unseen(stored: Any, seen: str, wording: str) -> list[Clash]:
    """Return a clash if something is stored, and it isn't what had this fingerprint."""
    return [Clash((), fingerprint(stored), wording)] if stored and fingerprint(stored) != seen else []


def _require_reviewed(clashes: Sequence[Clash], reviewed: str) -> None:
    """Refuse to replace someone else's changes, unless `reviewed` is the fingerprint of these clashes."""
    if clashes and reviewed != fingerprint(clashes):
        raise Stale(clashes_in_words(clashes, "Keep it again to replace that."), clashes)


def _store(game_draft: GameDraft, definition: Json) -> GameDraft:
    size = len(json.dumps(definition, separators=(",", ":"), ensure_ascii=False))
    limits.require_at_most(MAX_CHARACTERS, size, "With this, the game", "characters as JSON")
    game_draft.definition = without_reverted_renames(definition, game_draft.campaign.house_rules)
    game_draft.save()
    return game_draft
