from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. A superuser is a site owner. GM is the role of a seat in a campaign, not of an account."""

    # Off until asked for, because nobody has checked that the address is theirs.
    wants_email = models.BooleanField("wants notices by email", default=False)

    class Meta:
        verbose_name = "account"

    @property
    def gets_email(self) -> bool:
        return self.wants_email and self.is_active and bool(self.email)


def owners() -> models.QuerySet[User]:
    """Return the accounts that can sign in to the admin site and do everything there."""
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
