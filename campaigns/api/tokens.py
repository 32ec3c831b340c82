"""Making a personal token, and finding it again from its secret."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from campaigns.api.models import Token
from campaigns.players.models import User
from rules.engine.refusals import Refusal

# So that a person or a scanner can tell what a leaked secret is for.
PREFIX = "levelbook_"
# A use is noted no more often than this, so that reading seldom writes.
USE_NOTED_EVERY = timedelta(hours=1)
MAX_TOKENS = 50


def _digest(secret: str) -> str:
    """A secret has 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(*, user: User, name: str, can_write: bool) -> str:
    """Return its secret, which can't be had again."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Refusal(f"You have {MAX_TOKENS} tokens, which is the most. Revoke one first.")
    secret = PREFIX + secrets.token_hex(32)
    _, is_new = user.tokens.get_or_create(
        name=name, defaults={"digest": _digest(secret), "can_write": can_write}
    )
    if not is_new:
        raise Refusal(f"You already have a token called {name}. Revoke it, or choose another name.")
    return secret


def find_token(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
