"""Idempotency keys. A request that is repeated with the same key runs once and gets the same answer.

A saved answer has people's ids in place of their usernames, so it keeps no name of a deleted account.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any

from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from ninja import Header
from ninja.responses import NinjaJSONEncoder
from pydantic import BaseModel, Field

from campaigns.api import answers
from campaigns.api.errors import JSON, ApiError, Code
from campaigns.api.models import Mention
from campaigns.common.fingerprints import fingerprint
from campaigns.common.models import Receipt
from campaigns.common.repeated_posts import attach_receipt, run_once
from campaigns.players.models import User
from campaigns.players.requests import Request
from rules.engine.model import Json
from rules.engine.refusals import Refusal

KeyText = Annotated[str, Field(pattern="^[ -~]+$", max_length=255)]
KEY = Header(alias="Idempotency-Key", description="A text of your own for this one change, such as a UUID.")  # type: ignore[type-arg]
Key = Annotated[KeyText, KEY]
OptionalKey = Annotated[KeyText | None, KEY]
# The fields of an answer that hold a username, and those that hold an object with such fields.
PERSON_FIELDS = ("author", "approver", "player", "gm")
PART_FIELDS = ("entry", "proposal", "character")
RECEIPTS_AT_ONCE = 2000


def answer_once(
    request: Request, idempotency_key: str | None, body: BaseModel, change: Callable[[], BaseModel | Refusal]
) -> HttpResponse:
    """Answer with what `change` returns or, if the key was used before, with the answer that was saved.

    A refusal that `change` returns is raised after the transaction, so that what it saved is kept.
    """
    with transaction.atomic():
        receipt = _claim(request, idempotency_key, body) if idempotency_key else None
        answer = run_once(request, change)
        if isinstance(answer, BaseModel):
            # django-ninja's encoder, so that times are written as the other endpoints write them.
            content = json.dumps(answer.model_dump(), cls=NinjaJSONEncoder)
            if receipt:
                _save_answer(receipt, json.loads(content))
                _mention_subject(receipt, answer)
        elif receipt and isinstance(answer, Refusal):
            receipt.delete()
        elif receipt:
            usernames = dict(receipt.mentions.exclude(user=None).values_list("user", "user__username"))
            content = json.dumps(_with_people(receipt.answer, usernames))
    if isinstance(answer, Refusal):
        raise answer
    return HttpResponse(content, content_type=JSON)


def _claim(request: Request, idempotency_key: str, body: BaseModel) -> Receipt:
    """Return the key's receipt. Call it in the change's transaction, so that a repeat waits for the first."""
    # Without defaults, so that a field added by a later release doesn't make a retry look different.
    asked = json.dumps(
        [request.path_info, body.model_dump(mode="json", exclude_defaults=True)], sort_keys=True
    )
    request_digest = hashlib.sha256(asked.encode()).hexdigest()
    receipt, _ = Receipt.objects.get_or_create(
        # Not keyed with the site's secret, which a restored site doesn't have.
        digest=fingerprint([request.user.pk, idempotency_key]),
        defaults={"user": request.user, "request_digest": request_digest},
    )
    if receipt.request_digest != request_digest:
        raise ApiError(Code.KEY_REUSED)
    attach_receipt(request, receipt)
    return receipt


def _save_answer(receipt: Receipt, answer: Json) -> None:
    parts = list(_parts_of(answer))
    usernames = {part.get(field) for part in parts for field in PERSON_FIELDS} - {None}
    user_ids = dict(User.objects.filter(username__in=usernames).values_list("username", "pk"))
    character_ids = {part["character_id"] for part in parts if "character_id" in part}
    character_ids |= {part["character"]["id"] for part in parts if "character" in part}
    Mention.objects.bulk_create(
        [Mention(receipt=receipt, user_id=pk) for pk in user_ids.values()]
        + [Mention(receipt=receipt, character_id=pk) for pk in character_ids]
    )
    receipt.answer = _with_people(answer, user_ids)
    receipt.save(update_fields=["answer"])


def _mention_subject(receipt: Receipt, answer: BaseModel) -> None:
    """Note the character or the campaign that an answer is, or the campaign that it is a part of."""
    if isinstance(answer, answers.Character):
        receipt.mentions.create(character_id=answer.id)
    elif isinstance(answer, answers.Campaign):
        receipt.mentions.create(campaign_id=answer.id)
    elif isinstance(answer, answers.GameSession | answers.Page):
        receipt.mentions.create(campaign_id=answer.campaign_id)


def _parts_of(answer: Json) -> Iterator[Json]:
    """Yield the answer, and each entry, proposal and character in it."""
    yield answer
    for part in filter(None, [*map(answer.get, PART_FIELDS), *answer.get("entries", ())]):
        yield from _parts_of(part)


def _with_people(answer: Json, replacements: Mapping[Any, Any]) -> Json:
    """Replace each username or id in the answer, and return it. One with no replacement becomes null."""
    for part in _parts_of(answer):
        part.update({field: replacements.get(part[field]) for field in PERSON_FIELDS if field in part})
    return answer


def delete_receipts(which: Q) -> None:
    """Delete the receipts of an account, or those that mention something, in short transactions."""
    while digests := list(Receipt.objects.filter(which).values_list("pk", flat=True)[:RECEIPTS_AT_ONCE]):
        with transaction.atomic():
            Mention.objects.filter(receipt__in=digests).delete()
            Receipt.objects.filter(pk__in=digests).delete()
