"""A request that is sent again with its Idempotency-Key is done once, and answered alike."""

import hashlib
import json
from collections.abc import Callable
from typing import Annotated

from django.db import transaction
from django.http import HttpResponse
from ninja import Header
from ninja.responses import NinjaJSONEncoder
from pydantic import BaseModel, Field

from campaigns.api.errors import JSON, ApiError, Code
from campaigns.api.models import Receipt
from campaigns.players.requests import Request

KeyText = Annotated[str, Field(pattern="^[ -~]+$", max_length=255)]
KEY = Header(alias="Idempotency-Key", description="A text of your own for this one change, such as a UUID.")  # type: ignore[type-arg]
Key = Annotated[KeyText, KEY]
OptionalKey = Annotated[KeyText | None, KEY]


@transaction.atomic
def once(
    request: Request, key: str | None, body: BaseModel, campaign_id: int, change: Callable[[], BaseModel]
) -> HttpResponse:
    """The receipt is in the change's transaction: a racing copy waits for it, and a refusal leaves none."""
    if key is None:
        return HttpResponse(_render(change()), content_type=JSON)
    # Without defaults, so that a field added by a later release doesn't make a retry look different.
    asked = json.dumps([request.path_info, body.model_dump(exclude_defaults=True)], sort_keys=True)
    digest = hashlib.sha256(asked.encode()).hexdigest()
    receipt, is_first = Receipt.objects.get_or_create(
        user=request.user, key=key, defaults={"campaign_id": campaign_id, "request_digest": digest}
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
