from django.contrib.auth.models import AbstractUser
from django.db import models

from campaigns.common.time_zones import zone_label
from rules.engine.refusals import Refusal


class User(AbstractUser):
    """An account. A superuser is a site owner. GM is the role of a seat in a campaign, not of an account."""

    # Off until asked for, because nobody has checked that the address is theirs.
    wants_email = models.BooleanField("wants notices by email", default=False)
    # Blank until it is known. It follows their device unless they have chosen it: see time_zones.py.
    time_zone = models.CharField(max_length=64, blank=True)
    has_chosen_time_zone = models.BooleanField(default=False)

    class Meta:
        verbose_name = "account"

    def __str__(self) -> str:
        """Return the name that other players see. It isn't unique, so it identifies nobody."""
        return self.first_name or self.username

    @property
    def name_and_username(self) -> str:
        """Such as "Mina (player1)", for wherever one person must be told from another."""
        return self.username if str(self) == self.username else f"{self} ({self.username})"

    @property
    def time_zone_label(self) -> str:
        return zone_label(self.time_zone)

    @property
    def can_sign_in(self) -> bool:
        """False once the site's owner has switched off the account or its password."""
        return self.is_active and self.has_usable_password()

    @property
    def gets_email(self) -> bool:
        return self.wants_email and self.is_active and bool(self.email)


def lock_account(user: User, *, in_order_to: str) -> None:
    """Lock the account's row, and refuse if a new password has just ended this sign-in."""
    if not User.objects.select_for_update().filter(pk=user.pk, password=user.password).first():
        raise Refusal(f"Your password has just changed. Sign in again to {in_order_to}.")


def owners() -> models.QuerySet[User]:
    """Return the accounts that can sign in to the admin site and do everything there."""
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
