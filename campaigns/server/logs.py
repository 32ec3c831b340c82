"""Keeps secrets out of the log. Django logs a failed request's path, and some paths hold a token."""

import logging
import re

SECRET_PREFIXES = (
    "/join/",
    "/shared/",
    "/calendars/",
    "/welcome/",
    "/reset/key/",
    "/confirm-email/",
    r"/webhooks/\d+/",
)
SECRET = re.compile(rf"({'|'.join(SECRET_PREFIXES)})[^/\s'\"]+|(levelbook_)[0-9a-f]{{64}}")


class Formatter(logging.Formatter):
    """Hides secrets. It is a formatter and not a filter, so that it covers tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1\2[hidden]", super().format(record))
