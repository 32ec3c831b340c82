"""A request that is sent again with its Idempotency-Key is done once, and answered alike."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from typing import Annotated

from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from ninja import Header
from ninja.responses import NinjaJSONEncoder
from pydantic import BaseModel, Field

from campaigns.api.errors import JSON, ApiError, Code
from campaigns.api.models import Receipt
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.players.models import User
from campaigns.players.requests import Request

KeyText = Annotated[str, Field(pattern="^[ -~]+$", max_length=255)]
KEY = Header(alias="Idempotency-Key", description="A text of your own for this one change, such as a UUID.")  # type: ignore[type-arg]
Key = Annotated[KeyText, KEY]
OptionalKey = Annotated[KeyText | None, KEY]


@transaction.atomic
def once(
    request: Request,
    idempotency_key: str | None,
    body: BaseModel,
    campaign_id: int,
    change: Callable[[], BaseModel],
) -> HttpResponse:
    """The receipt is in the change's transaction: a racing copy waits for it, and a refusal leaves none."""
    if idempotency_key is None:
        return HttpResponse(_render(change()), content_type=JSON)
    # Without defaults, so that a field added by a later release doesn't make a retry look different.
    asked = json.dumps([request.path_info, body.model_dump(exclude_defaults=True)], sort_keys=True)
    digest = hashlib.sha256(asked.encode()).hexdigest()
    receipt, is_first = Receipt.objects.get_or_create(
        user=request.user,
        idempotency_key=idempotency_key,
        defaults={"campaign_id": campaign_id, "request_digest": digest},
    )
    if receipt.request_digest != digest:
        raise ApiError(Code.KEY_REUSED)
    if is_first:
        receipt.answer = _render(change())
        receipt.save(update_fields=["answer"])
    return HttpResponse(receipt.answer, content_type=JSON)


def _render(answer: BaseModel) -> str:
    """As django-ninja does for the other endpoints, so that a time is written one way."""
    return json.dumps(answer.model_dump(), cls=NinjaJSONEncoder)


def remove_username_from_receipts(user: User, campaigns: Sequence[Campaign]) -> None:
    """Other people's receipts have to stay, or a request that they send again would be done twice."""
    name = json.dumps(user.username)
    naming = re.compile(f'("(?:author|approver|player)": ){re.escape(name)}')
    for receipt in Receipt.objects.filter(campaign__in=campaigns, answer__contains=name):
        receipt.answer = naming.sub(r"\1null", receipt.answer)
        receipt.save(update_fields=["answer"])


def delete_receipts_about(character: Character) -> None:
    """Delete the answers that describe a character. Once it is gone, no such request can be done twice."""
    in_an_entry = Q(answer__contains=f'"character_id": {character.pk},')
    in_a_proposal = Q(answer__contains=f'"character": {{"id": {character.pk},')
    Receipt.objects.filter(in_an_entry | in_a_proposal, campaign=character.campaign_id).delete()
