from django.contrib.auth.models import AbstractUser
from django.db import models

from campaigns.common.time_zones import zone_label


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
    def gets_email(self) -> bool:
        return self.wants_email and self.is_active and bool(self.email)


def owners() -> models.QuerySet[User]:
    """Return the accounts that can sign in to the admin site and do everything there."""
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
