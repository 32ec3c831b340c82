"""The version of a game draft that a form began from. The form posts it back, for merging."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Self

from django.core import signing
from django.http import HttpRequest

from campaigns.campaign.models import Campaign
from campaigns.common.fingerprints import fingerprint
from campaigns.game_editor.models import GameDraft
from campaigns.game_editor.parts import Rename
from rules.engine.model import Json
from rules.engine.refusals import Refusal


@dataclass(frozen=True)
class GameDraftVersion:
    definition: Json = field(default_factory=dict)
    # The id of the last GameRename that the definition has had.
    last_rename: int = 0
    # The fingerprints of the game draft's unreadable text, and of its uploaded rows.
    text: str = ""
    rows: str = ""

    @classmethod
    def of(cls, game_draft: GameDraft) -> Self:
        last_rename = game_draft.campaign.game_renames.values_list("pk", flat=True).last() or 0
        return cls(
            game_draft.definition,
            last_rename,
            fingerprint(game_draft.text),
            fingerprint(game_draft.rows_json),
        )

    def to_field(self, campaign: Campaign) -> str:
        """Return it for a hidden field. It is signed, so that what comes back has a definition's shape."""
        return _signer(campaign).sign_object(asdict(self), compress=True)


def seen_version(
    request: HttpRequest, campaign: Campaign, present: GameDraftVersion
) -> tuple[GameDraftVersion, Refusal | None]:
    """Return the version that a form posts as `seen`, or else `present`, with a refusal if it lacks one."""
    if request.method != "POST":
        return present, None
    try:
        return GameDraftVersion(**_signer(campaign).unsign_object(request.POST.get("seen", ""))), None
    except signing.BadSignature:
        return present, Refusal("This form is out of date. Reload the page.")


def renames_since(campaign: Campaign, last_rename: int = 0) -> Iterator[Rename]:
    yield from map(
        Rename._make, campaign.game_renames.filter(pk__gt=last_rename).values_list(*Rename._fields)
    )


def _signer(campaign: Campaign) -> signing.Signer:
    return signing.Signer(salt=f"game draft {campaign.pk}")
