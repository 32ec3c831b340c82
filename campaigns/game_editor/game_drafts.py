"""A GM's changes to a campaign's game draft. None of them reaches a sheet."""

import json
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.common.editing import Edit
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.game_editor.commas import refuse_doubtful_commas
from campaigns.game_editor.commented_text import keep_comments
from campaigns.game_editor.descriptions import description_clashes, keep_description, row_of
from campaigns.game_editor.free_raises import without_free_raises
from campaigns.game_editor.merging import Clash, merge_game, merge_part, merge_removal, merge_thing
from campaigns.game_editor.models import GameDraft, GameRename
from campaigns.game_editor.parts import PartEdit, apply_edit, renames_in, without_reverted_renames
from campaigns.game_editor.sent_files import read_sent_file
from campaigns.game_editor.things import ThingEdit
from campaigns.game_editor.versions import GameDraftVersion, renames_since
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.model import Json
from rules.engine.names import without
from rules.engine.refusals import Refusal
from rules.engine.renames import Renames, name_after, taken_back
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.files import GameFile
from rules.games.custom.game import MAX_CHARACTERS

# Of TOML that can't be read yet.
MAX_TEXT = 3 * MAX_CHARACTERS


def game_draft_of(campaign: Campaign) -> GameDraft:
    """Return the campaign's game draft, or an unsaved one that has the game in play."""
    stored = GameDraft.objects.filter(campaign=campaign).first()
    game_draft = stored or GameDraft(definition=campaign.house_rules)
    game_draft.campaign = campaign
    return game_draft


def game_draft_fingerprint(game_draft: GameDraft) -> str:
    return fingerprint([game_draft.definition, game_draft.text, game_draft.rows_json])


def try_part(
    game_draft: GameDraft, edit: PartEdit | ThingEdit, seen: GameDraftVersion
) -> tuple[GameDraft, str]:
    """Return an unsaved game draft with the edit merged in, and the part's name in it."""
    definition, merged, _ = _merge(game_draft, edit, seen)
    if merged is None:
        return game_draft, ""
    definition = _edited(game_draft, definition, merged)
    return GameDraft(campaign=game_draft.campaign, definition=definition), merged.name


def _edited(game_draft: GameDraft, definition: Json, edit: PartEdit) -> Json:
    edited = apply_edit(definition, game_draft.campaign.house_rules, edit)
    return without_free_raises(game_draft.definition, edited)


@transaction.atomic
def keep_part(
    *, campaign: Campaign, gm: User, edit: PartEdit | ThingEdit, seen: GameDraftVersion
) -> tuple[GameDraft, str]:
    """Add or change a part or a thing, even with mistakes.

    Return the game draft, and any name that the part, or the thing's group, has in it.
    """
    game_draft = game_draft_of(campaign := lock_as_gm(campaign.pk, gm))
    definition, merged, clashes = _merge(game_draft, edit, seen)
    renames = renames_in(definition, campaign.house_rules, merged) if merged else []
    descriptions: dict[str, Edit | None] = {each.old: None for each in renames if each.kind == STAT}
    if isinstance(edit, ThingEdit):
        descriptions[name_after(_renames(game_draft, seen), STAT, edit.was)] = edit.description
    rows = {name: row_of(campaign, game_draft.definition, name) for name in descriptions}
    clashes += [clash for name, row in rows.items() for clash in description_clashes(row, descriptions[name])]
    _require_reviewed(clashes, seen)
    _record_renames(campaign, renames)
    if merged or isinstance(edit, ThingEdit):
        _store(game_draft, _edited(game_draft, definition, merged) if merged else definition)
    for name, row in rows.items():
        keep_description(
            campaign, game_draft.definition, name_after(renames, STAT, name), row, descriptions[name]
        )
    return game_draft, merged.name if merged else ""


def _merge(
    game_draft: GameDraft, edit: PartEdit | ThingEdit, seen: GameDraftVersion
) -> tuple[Json, PartEdit | None, list[Clash]]:
    """Return the definition to apply an edit to, that edit if there is anything to apply, and the clashes."""
    current, renames = game_draft.definition, _renames(game_draft, seen)
    if isinstance(edit, ThingEdit):
        return merge_thing(seen.definition, edit, current, renames)
    return current, *merge_part(seen.definition, edit, current, renames)


@transaction.atomic
def remove_part(
    *, campaign: Campaign, gm: User, construct: type[Construct], name: str, seen: GameDraftVersion
) -> None:
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    current = game_draft.definition
    name_now, clashes = merge_removal(seen.definition, construct, name, current, _renames(game_draft, seen))
    _require_reviewed(clashes, seen)
    _store(game_draft, construct.with_parts(current, without(construct.parts_in(current), name_now)))


@transaction.atomic
def move_part_up(
    *, campaign: Campaign, gm: User, construct: type[Construct], name: str, seen: GameDraftVersion
) -> None:
    """Put a part before the nearest that was above it as `seen`, unless someone else has done so already."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    parts, renames = construct.parts_in(game_draft.definition), _renames(game_draft, seen)
    names_seen = [name_after(renames, construct.kind, each) for each in construct.parts_in(seen.definition)]
    names, names_seen = list(parts), [each for each in names_seen if each in parts]
    if name in names_seen[1:]:
        place = min(names.index(name), names.index(names_seen[names_seen.index(name) - 1]))
        names.insert(place, names.pop(names.index(name)))
        _store(game_draft, construct.with_parts(game_draft.definition, {each: parts[each] for each in names}))


def keep_text(
    *, campaign: Campaign, gm: User, text: str, file: GameFile | None, seen: GameDraftVersion
) -> None:
    """Merge a file, or else typed TOML, into the game draft. Text with a mistake is kept, and refused."""
    typed = None if file else text
    try:
        if file is None:
            file = read_sent_file(text)
            refuse_doubtful_commas(file.game.to_json())
    except Refusal:
        _keep_unreadable_text(campaign, gm, text, seen)
        raise
    _keep_file(campaign, gm, file, typed, seen)


@transaction.atomic
def _keep_file(
    campaign: Campaign, gm: User, file: GameFile, typed: str | None, seen: GameDraftVersion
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
    _require_reviewed(clashes, seen)
    if typed is not None:
        keep_comments(game_draft, typed)
    game_draft.text, game_draft.text_base = "", {}
    game_draft.rows_json = list(file.given_cells) or game_draft.rows_json
    _store(game_draft, definition)


@transaction.atomic
def _keep_unreadable_text(campaign: Campaign, gm: User, text: str, seen: GameDraftVersion) -> None:
    """Keep typed TOML that has a mistake, beside the last definition that could be read."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    if len(text) <= MAX_TEXT:
        _require_reviewed(_text_clashes(game_draft, seen), seen)
        game_draft.text, game_draft.text_base = text, seen.to_json()
        game_draft.save()


@transaction.atomic
def discard(*, campaign: Campaign, gm: User, seen: str) -> None:
    """Go back to the game in play. `seen` is the fingerprint of the game draft that the GM was shown."""
    game_draft = game_draft_of(lock_as_gm(campaign.pk, gm))
    message = "Nothing was discarded, since someone else has changed the draft. This is it now."
    require_unchanged(seen, game_draft_fingerprint(game_draft), message)
    pending = campaign.game_renames.filter(is_pending=True)
    _record_renames(campaign, taken_back([each.as_renaming() for each in pending]))
    pending.update(is_pending=False)
    GameDraft.objects.filter(campaign=campaign).delete()


def _renames(game_draft: GameDraft, seen: GameDraftVersion) -> Renames:
    return list(renames_since(game_draft.campaign, seen.last_rename))


def _record_renames(campaign: Campaign, renames: Renames) -> None:
    GameRename.objects.bulk_create(GameRename(campaign=campaign, **each.to_json()) for each in renames)


def _text_clashes(game_draft: GameDraft, seen: GameDraftVersion) -> list[Clash]:
    return _unseen(game_draft.text, seen.text, "left text here that has a mistake to fix")


def _unseen(stored: Any, seen: str, wording: str) -> list[Clash]:
    """Return a clash if something is stored, and it isn't what had this fingerprint."""
    return [Clash((), fingerprint(stored), wording)] if stored and fingerprint(stored) != seen else []


def _require_reviewed(clashes: Sequence[Clash], seen: GameDraftVersion) -> None:
    """Refuse to replace someone else's changes, unless the GM has been shown these clashes."""
    if clashes and seen.reviewed != fingerprint(clashes):
        raise Stale("Someone else has changed the draft.", clashes)


def _store(game_draft: GameDraft, definition: Json) -> GameDraft:
    size = len(json.dumps(definition, separators=(",", ":"), ensure_ascii=False))
    limits.require_at_most(MAX_CHARACTERS, size, "With this, the game", "characters as JSON")
    game_draft.definition = without_reverted_renames(definition, game_draft.campaign.house_rules)
    game_draft.save()
    return game_draft
