"""Reading a character."""

from typing import Annotated

from ninja import Query, Router

from campaigns.api import answers, presenting
from campaigns.api.access import ANY_TOKEN
from campaigns.characters.access import character_for
from campaigns.characters.item_notes import notes_to_read
from campaigns.play.marks import marks_of
from campaigns.players.requests import Request
from campaigns.transfer.exporting import character_file
from rules.engine.model import Json

router = Router(tags=["Characters"], auth=ANY_TOKEN)

Before = Annotated[int | None, Query(ge=0, lt=2**31, description="Only entries with a lower number.")]
Limit = Annotated[int, Query(ge=1, le=100, description="The size of a page: 20, or up to 100.")]


@router.get("/characters/{id:character_id}", response=answers.CharacterDetail, summary="Read a sheet")
def get_character(request: Request, character_id: int) -> answers.CharacterDetail:
    """Return the character, with its current sheet and its `version`."""
    access = character_for(request.user, character_id)
    character = access.character
    return answers.CharacterDetail.of(
        character,
        **dict(presenting.character(character)),
        system=character.campaign.game,
        sheet=character.sheet_json,
        items=notes_to_read(character),
        marks=[
            answers.Mark(name=each.mark.label, value=each.value, maximum=each.mark.maximum, text=str(each))
            for each in marks_of(character)
        ],
        gear=list(character.gear.all()),
        notes=character.notes if access.can_change else None,
    )


@router.get("/characters/{id:character_id}/history", response=answers.History, summary="Read a history")
def get_history(
    request: Request, character_id: int, before: Before = None, limit: Limit = 20
) -> answers.History:
    """Return a page of entries, newest first. New entries never shift the later pages."""
    character = character_for(request.user, character_id).character
    entries = character.entries.select_related("author", "approver", "game_session", "undone_by")
    if before is not None:
        entries = entries.filter(number__lt=before)
    found = list(entries.defer("sheet_json").order_by("-number")[: limit + 1])
    return answers.History(
        entries=[presenting.entry(each) for each in found[:limit]],
        next_before=found[limit - 1].number if len(found) > limit else None,
    )


@router.get("/characters/{id:character_id}/export", response=Json, summary="Export a character")
def export(request: Request, character_id: int) -> Json:
    """Return the character file, with its history. Only its player and the GMs get its notes and goal."""
    access = character_for(request.user, character_id)
    return character_file(access.character, with_notes=access.can_change)
