"""Keeps secrets out of the log. Django logs a failed request's path, and some paths hold a token."""

import logging
import re

BEFORE_A_SECRET = ("/join/", "/shared/", "/welcome/", "/reset/key/", "/confirm-email/", r"/webhooks/\d+/")
SECRET = re.compile(rf"({'|'.join(BEFORE_A_SECRET)})[^/\s'\"]+|(levelbook_)[0-9a-f]{{64}}")


class Formatter(logging.Formatter):
    """A formatter and not a filter, so that it sees the traceback too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1\2[hidden]", super().format(record))
