"""One-time links: the one that creates the site's owner, and those that reset a password."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core import signing
from django.urls import reverse

from campaigns.players.models import User, owners

OWNER_LINK_MAX_AGE = timedelta(days=1)
OWNER_SALT = "levelbook.owner"


def owner_path() -> str:
    return reverse("create_owner", args=[signing.dumps("owner", salt=OWNER_SALT)])


def is_valid_owner_token(token: str) -> bool:
    try:
        signing.loads(token, salt=OWNER_SALT, max_age=OWNER_LINK_MAX_AGE)
    except signing.BadSignature:
        return False
    return not owners().exists()


def make_owner(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


# allauth's documented way to make this link is to email it during the request.
def reset_path(user: User) -> str:
    """Return the path that sets a new password. It expires when the password or the email changes."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})
