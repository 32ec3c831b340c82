"""The site's own settings with the tests' quick password hash, for a server on the tests' database."""

from campaigns.site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
