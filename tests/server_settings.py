"""The site's own settings for the servers and commands that tests start, with three aids to testing."""

from campaigns.site.settings import *  # noqa: F403
from campaigns.site.settings import MIDDLEWARE

MIDDLEWARE = ["tests.stack_room.with_stack_room", "tests.running_requests.middleware", *MIDDLEWARE]
# The first is quick. The second reads the passwords that earlier releases stored.
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
