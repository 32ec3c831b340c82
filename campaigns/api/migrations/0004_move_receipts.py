"""Move the API's receipts to the model that forms use, with people's ids in place of their usernames."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def parts_of(answer: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield answer
    for part in filter(None, [*map(answer.get, ("entry", "proposal", "character")), *answer.get("entries", ())]):
        yield from parts_of(part)


def move_receipts(apps: Apps, schema_editor: object) -> None:
    user_ids = dict(apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("username", "pk"))
    character_ids = set(apps.get_model("characters", "Character").objects.values_list("pk", flat=True))
    for old in apps.get_model("api", "Receipt").objects.iterator():
        answer, users, characters = json.loads(old.answer), set[int | None](), set[int | None]()
        for part in parts_of(answer):
            for field in part.keys() & {"author", "approver", "player"}:
                part[field] = user_ids.get(part[field])
                users.add(part[field])
            characters.add(part["character"]["id"] if "character" in part else part.get("character_id"))
        receipt = apps.get_model("common", "Receipt").objects.create(
            digest=hashlib.sha256(json.dumps([old.user_id, old.idempotency_key]).encode()).hexdigest(),
            is_done=True,
            user_id=old.user_id,
            request_digest=old.request_digest,
            answer=answer,
        )
        for pk in users - {None}:
            receipt.mentions.create(user_id=pk)
        for pk in characters & character_ids:
            receipt.mentions.create(character_id=pk)


class Migration(migrations.Migration):
    dependencies = [("api", "0003_mentions")]

    operations = [migrations.RunPython(move_receipts), migrations.DeleteModel("Receipt")]
