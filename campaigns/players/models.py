"""A person's account."""

from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """A superuser is an owner of the site. Being a GM is a seat in a campaign, not a kind of account."""

    class Meta:
        verbose_name = "account"
