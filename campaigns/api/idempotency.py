"""Idempotency keys. A request that is repeated with the same key runs once and gets the same response."""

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
from rules.engine.refusals import Refusal

KeyText = Annotated[str, Field(pattern="^[ -~]+$", max_length=255)]
KEY = Header(alias="Idempotency-Key", description="A text of your own for this one change, such as a UUID.")  # type: ignore[type-arg]
Key = Annotated[KeyText, KEY]
OptionalKey = Annotated[KeyText | None, KEY]


def run_once(
    request: Request,
    idempotency_key: str | None,
    body: BaseModel,
    campaign_id: int,
    change: Callable[[], BaseModel | Refusal],
) -> HttpResponse:
    """Run `change` once for each key, and return its saved response.

    A refusal that `change` returns is raised after the transaction, so that what it saved is kept.
    """
    answer = _answer_once(request, idempotency_key, body, campaign_id, lambda: _to_json(change()))
    if isinstance(answer, Refusal):
        raise answer
    return HttpResponse(answer, content_type=JSON)


@transaction.atomic
def _answer_once(
    request: Request,
    idempotency_key: str | None,
    body: BaseModel,
    campaign_id: int,
    change: Callable[[], str | Refusal],
) -> str | Refusal:
    if idempotency_key is None:
        return change()
    # Without defaults, so that a field added by a later release doesn't make a retry look different.
    payload = json.dumps([request.path_info, body.model_dump(exclude_defaults=True)], sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    # In the change's transaction, so that a concurrent repeat waits and a refusal saves no receipt.
    receipt, created = Receipt.objects.get_or_create(
        user=request.user,
        idempotency_key=idempotency_key,
        defaults={"campaign_id": campaign_id, "request_digest": digest},
    )
    if receipt.request_digest != digest:
        raise ApiError(Code.KEY_REUSED)
    if not created:
        return receipt.answer
    answer = change()
    if isinstance(answer, Refusal):
        receipt.delete()
    else:
        receipt.answer = answer
        receipt.save(update_fields=["answer"])
    return answer


def _to_json(answer: BaseModel | Refusal) -> str | Refusal:
    """Serialize as django-ninja does for the other endpoints, so that times have one format."""
    return answer if isinstance(answer, Refusal) else json.dumps(answer.model_dump(), cls=NinjaJSONEncoder)


def remove_username_from_receipts(user: User, campaigns: Sequence[Campaign]) -> None:
    """Replace the username with null in receipts. Deleting them would let a repeated request run twice."""
    name = json.dumps(user.username)
    pattern = re.compile(f'("(?:author|approver|player)": ){re.escape(name)}')
    for receipt in Receipt.objects.filter(campaign__in=campaigns, answer__contains=name):
        receipt.answer = pattern.sub(r"\1null", receipt.answer)
        receipt.save(update_fields=["answer"])


def delete_receipts_about(character: Character) -> None:
    """Delete the receipts that describe a character. Once it is deleted, their requests can't run again."""
    in_an_entry = Q(answer__contains=f'"character_id": {character.pk},')
    in_a_proposal = Q(answer__contains=f'"character": {{"id": {character.pk},')
    Receipt.objects.filter(in_an_entry | in_a_proposal, campaign=character.campaign_id).delete()
