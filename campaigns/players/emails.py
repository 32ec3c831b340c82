"""An account's one email address. It is `User.email`, and allauth's own table only mirrors it."""

from allauth.account.models import EmailAddress
from django.db import transaction

from campaigns.players.models import User

TAKEN = "Another account has this address."


def is_taken(email: str, user: User) -> bool:
    """Return whether the address is new to this user, and another account has it."""
    is_new = email.lower() not in ("", user.email.lower())
    return is_new and User.objects.filter(email__iexact=email).exists()


@transaction.atomic
def set_email(*, user: User, email: str) -> None:
    """Replace the address. Reset links that went to the old one stop working."""
    user.email = email.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    if user.email:
        EmailAddress.objects.create(user=user, email=user.email, primary=True)
