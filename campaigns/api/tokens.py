"""Creating personal tokens, finding one by its secret, and revoking them when the password changes."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.db import transaction
from django.utils import timezone

from campaigns.api.models import Token
from campaigns.common.optional_writes import optional_write
from campaigns.players.models import User, lock_account
from campaigns.schedule.calendar_feeds import switch_off_feed
from rules.engine.refusals import Refusal

# So that a person or a scanner can tell what a leaked secret is for.
PREFIX = "levelbook_"
# `last_used_at` is updated at most this often, so that most reads don't write to the database.
LAST_USED_INTERVAL = timedelta(hours=1)
MAX_TOKENS = 50


class TokenRevokingValidator(CommonPasswordValidator):
    """Django's check for a common password, which also revokes an account's tokens when its password changes.

    Its calendar address goes too, since whoever knew the old password could have read that.

    Django tells its validators of every change, by any page or command, but not of a password that is only
    hashed anew. A validator with no check of its own would add an empty line to each password box's help.
    """

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()
        switch_off_feed(user=user)


def _digest(secret: str) -> str:
    """Hash a secret. It has 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(*, user: User, name: str, can_write: bool) -> str:
    """Create a token and return its secret, which isn't stored."""
    lock_account(user, in_order_to="make a token")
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
    """Return the token, unless the site's owner has switched off its account or that account's password."""
    token = Token.objects.select_related("user").filter(digest=_digest(secret)).first()
    return token if token and token.user.can_sign_in else None


def update_last_used(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USED_INTERVAL:
        with optional_write():
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
