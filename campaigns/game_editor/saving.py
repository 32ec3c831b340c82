"""Putting a game draft into play, as a change of house rules, and previewing what that would do."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db import transaction

from campaigns.approvals.campaign_settings import change_house_rules, effects_on_proposals
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import lock_as_gm, seat_for
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.characters.refitting import sheets_fitted_to, sheets_left_without_rules
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stale_forms import Stale
from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.carrying import (
    carry_over,
    fitted_to,
    plan_uploaded_rows,
    rows_after,
    stored_rows_after,
)
from campaigns.game_editor.game_drafts import game_draft_fingerprint, game_draft_of
from campaigns.game_editor.lost_marks import lost_marks_in_words
from campaigns.game_editor.models import GameDraft
from campaigns.library.files import ImportPlan, RowsRefused, as_table_rows
from campaigns.library.loading import rows_in_play
from campaigns.library.models import ScopedRow
from campaigns.library.operations import import_rows, plan_fingerprint, require_room_for
from campaigns.players.models import User
from rules.engine.facts import Change, changes_between
from rules.engine.refusals import Refusal
from rules.engine.renames import Renames
from rules.games.custom.display import cap_warnings, facts
from rules.games.custom.game import Game
from rules.games.custom.mistakes import GameRefused
from rules.games.custom.sheet import Sheet
from rules.games.custom.traps import find_traps


class SheetEffect(NamedTuple):
    changes: tuple[Change, ...]
    # What would newly be past a cap or break a check, and the marks that would leave.
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class GamePreview:
    game: Game
    lines: Sequence[str]
    # Each effect, with the characters on whom the change has it.
    sheets: Sequence[tuple[SheetEffect, list[Character]]]
    proposals: Sequence[tuple[Proposal, str]]
    # How many library rows are in groups that would go.
    rows_hidden: int
    # The rows that would lose their points or their parent.
    rows_trimmed: Sequence[str]
    # What an uploaded file's rows would do to each library, by its `shared_as` in the next game.
    uploads: Mapping[str, ImportPlan]
    # Why it can't be saved yet.
    obstacles: Sequence[str]
    fingerprint: str

    @property
    def traps(self) -> list[str]:
        return find_traps(self.game)


def preview_game_draft(game_draft: GameDraft) -> GamePreview:
    """Return what saving would do. Raise GameRefused if the game draft has mistakes."""
    campaign, game = game_draft.campaign, game_draft.game
    if game is None:
        raise GameRefused(game_draft.mistakes)
    old = game_in_play(campaign)
    effects, obstacles = defaultdict(list), sheets_left_without_rules(campaign, game)
    renamed = cache(lambda was, now: was.after(now.renames_since(was)))
    for character, sheet in sheets_fitted_to(campaign, game).items():
        assert isinstance(character.sheet, Sheet)
        assert isinstance(sheet, Sheet)
        was, now = character.ruleset.house, character.house_rules_after(game)
        assert isinstance(now, Game)
        obstacles += _names_in_the_way(character, character.sheet, now.renames_since(was))
        assert isinstance(was, Game)
        effect = _effect(character.sheet, renamed(was, now), sheet, now)
        effect = effect._replace(warnings=(*effect.warnings, *lost_marks_in_words(character, was, now)))
        if any(effect):
            effects[effect].append(character)
    proposals = list(effects_on_proposals(campaign, game))
    rows = list(map(rows_after(campaign, game), rows_in_play(campaign)))
    row_counts = Counter(each.key for each in rows)
    obstacles += [
        f"The library would have {name} twice in {kind}. Delete one of the rows, or choose another name."
        for kind, name in {each.key: each.row[:2] for each in rows if row_counts[each.key] > 1}.values()
    ]
    stored, uploads = stored_rows_after(campaign, game), {}
    try:
        uploads = plan_uploaded_rows(game_draft, game, stored)
        if faults := [fault for plan in uploads.values() for fault in plan.faults]:
            raise RowsRefused(faults)
    except Refusal as refusal:
        obstacles.append(f"The file's library rows can't be imported. {refusal}")
    obstacles += _lack_of_room(game, rows, stored, uploads)
    seen = [
        game_draft_fingerprint(game_draft),
        [(shared_as, plan_fingerprint(plan)) for shared_as, plan in uploads.items()],
        [(effect, [each.pk for each in characters]) for effect, characters in effects.items()],
        [(proposal.pk, effect) for proposal, effect in proposals],
    ]
    return GamePreview(
        game,
        game.describe_change_from(old, for_gm=True),
        list(effects.items()),
        proposals,
        sum(not _is_shown(game, each) for each in rows),
        [each.row.name for each in rows if fitted_to(game, each) != each],
        uploads,
        obstacles,
        fingerprint(seen),
    )


def _is_shown(game: Game, each: ScopedRow) -> bool:
    return each.row.kind in game.for_sheet(each.shared_as).groups


def _lack_of_room(
    game: Game, in_play: Sequence[ScopedRow], stored: Sequence[ScopedRow], uploads: Mapping[str, ImportPlan]
) -> Iterator[str]:
    """Yield an obstacle if the rows that are uploaded, or come back into sight, would pass a limit."""
    uploaded = [ScopedRow(shared_as, row) for shared_as, plan in uploads.items() for row in plan.rows_to_save]
    shown = {each.key: each for each in (*stored, *uploaded) if _is_shown(game, each)}
    if uploaded or shown.keys() - {each.key for each in in_play}:
        try:
            require_room_for(shown.values())
        except Refusal as refusal:
            yield f"{refusal} This game would bring it past that, so delete some rows first."


def _effect(before: Sheet, old: Game, after: Sheet, game: Game) -> SheetEffect:
    """Compare a sheet under the two games. `old` has the new names, so that a rename isn't a difference."""
    warned = cap_warnings(before, old)
    return SheetEffect(
        tuple(changes_between(facts(before, old), facts(after, game))),
        tuple(each for each in cap_warnings(after, game) if each not in warned),
    )


def _names_in_the_way(character: Character, sheet: Sheet, renames: Renames) -> Iterator[str]:
    for rename in renames:
        if sheet.blocks(rename):
            yield (
                f"{rename.old} can't become {rename.new}, since {character} has something of that name. "
                "Rename that on the sheet or correct it away, or choose another name."
            )
        sheet = sheet.after(rename)


def save_game_draft(*, campaign: Campaign, gm: User, reviewed: str) -> None:
    """Put the game draft into play, if it would still do what the preview with this fingerprint showed."""
    # The preview looks at every sheet, so it is made before the lock, and again only if something has moved.
    earlier = game_draft_of(seat_for(gm, campaign.pk, gm=True).campaign)
    preview = preview_game_draft(earlier)
    with transaction.atomic():
        campaign = lock_as_gm(campaign.pk, gm)
        game_draft = game_draft_of(campaign)
        is_same_draft = game_draft_fingerprint(game_draft) == game_draft_fingerprint(earlier)
        if not is_same_draft or campaign.change_count != earlier.campaign.change_count:
            preview = preview_game_draft(game_draft)
        if reviewed != preview.fingerprint:
            message = "Nothing was saved, since the draft or a sheet changed. This is what it would do now."
            raise Stale(message, preview)
        if preview.obstacles:
            raise Stale("Nothing was saved, since something below is in the way.", preview)
        carry_over(campaign, preview.game)
        change_house_rules(
            campaign=campaign, gm=gm, house_rules=preview.game, seen=campaign.house_rules_number
        )
        for shared_as, plan in preview.uploads.items():
            if plan.rows_to_save:
                import_rows(
                    campaign=campaign, gm=gm, rows=as_table_rows(plan.rows_to_save), shared_as=shared_as
                )
        campaign.game_renames.filter(is_pending=True).update(is_pending=False)
        # Text that can't be read yet isn't part of what was saved.
        GameDraft.objects.filter(campaign=campaign, text="").delete()
        GameDraft.objects.filter(campaign=campaign).update(rows_json=[])
