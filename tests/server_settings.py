"""The site's own settings with a quick password hash, for the servers and commands that tests start."""

from campaigns.site.settings import *  # noqa: F403

# The second reads the passwords that earlier releases stored.
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
