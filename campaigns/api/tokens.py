"""Creating a personal token, and looking one up by its secret."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from campaigns.api.models import Token
from campaigns.common.optional_writes import optional_write
from campaigns.players.models import User
from rules.engine.refusals import Refusal

# So that a person or a scanner can tell what a leaked secret is for.
PREFIX = "levelbook_"
# `last_used_at` is updated at most this often, so that most reads don't write to the database.
LAST_USED_INTERVAL = timedelta(hours=1)
MAX_TOKENS = 50


def _digest(secret: str) -> str:
    """Hash a secret. It has 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(*, user: User, name: str, can_write: bool) -> str:
    """Create a token and return its secret, which isn't stored."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Refusal(f"You have {MAX_TOKENS} tokens, which is the most. Revoke one first.")
    secret = PREFIX + secrets.token_hex(32)
    _, created = user.tokens.get_or_create(
        name=name, defaults={"digest": _digest(secret), "can_write": can_write}
    )
    if not created:
        raise Refusal(f"You already have a token called {name}. Revoke it, or choose another name.")
    return secret


def find_token(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()


def update_last_used(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USED_INTERVAL:
        with optional_write():
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
