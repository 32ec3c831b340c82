"""Emailing one notice, or one link to reset a password."""

import re
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaigns.notices.models import Notice
from campaigns.notices.outbox import Outcome, Result
from campaigns.players.links import reset_path
from campaigns.players.models import User

MAX_SUBJECT = 120
MAX_REPLY = 300
# A refusal of the recipient may really be about the sender or relaying, so the reply's text decides.
# This matches RFC 3463's codes for a bad or closed mailbox, and the words of servers that send no codes.
NO_SUCH_MAILBOX = re.compile(
    r"^5\.(1\.(1|2|3|6|10)|2\.1)\b|^(?!5\.).*(unknown|no such|not exist|not found|unrouteable)", re.IGNORECASE
)
ABOUT_SENDER = re.compile(r"\b(sender|from|relay|auth|helo)", re.IGNORECASE)


def send_notice(notice: Notice, site_url: str) -> Outcome:
    user = notice.seat.user
    if not user.gets_email:
        return Outcome(Result.REFUSED)
    body = render_to_string("notices/email.txt", {"notice": notice, "site_url": site_url})
    # "=?" is broken up, since a mail reader could decode a line break from it.
    subject = f"[{notice.seat.campaign}] {notice}".replace("=?", "= ?")
    return _send(user, _one_line(subject, MAX_SUBJECT), body)


def send_password_reset(user: User | None, site_url: str) -> Outcome:
    if not (user and user.is_active and user.email):
        return Outcome(Result.REFUSED)
    body = render_to_string("notices/password_reset.txt", {"user": user, "link": site_url + reset_path(user)})
    return _send(user, "[Levelbook] Choose a new password", body)


def _send(user: User, subject: str, body: str) -> Outcome:
    # The header suppresses out-of-office replies.
    email = EmailMessage(subject, body, to=[user.email], headers={"Auto-Submitted": "auto-generated"})
    try:
        email.send()
    except SMTPRecipientsRefused as error:
        [(code, reply)] = error.recipients.values()
        return _refusal(user, code, reply, is_at_recipient=True)
    except SMTPResponseException as error:
        return _refusal(user, error.smtp_code, error.smtp_error)
    except (OSError, ValueError) as error:
        return Outcome(Result.RETRY, f"Couldn't send through the mail server: {error}.")
    return Outcome(Result.SENT)


def _refusal(user: User, code: int, reply: bytes | str, *, is_at_recipient: bool = False) -> Outcome:
    """Return the outcome, in the server's own words. The email is dropped only if its address is to blame."""
    said = _one_line(reply.decode(errors="replace") if isinstance(reply, bytes) else reply, MAX_REPLY)
    reason = f"({code}). It said: “{said}”"
    if is_at_recipient and code >= 500 and NO_SUCH_MAILBOX.search(said) and not ABOUT_SENDER.search(said):
        failure = f"The mail server refused {user.username}'s address {reason}. The email was dropped."
        return Outcome(Result.REFUSED, failure)
    verb = "refused" if code >= 500 else "put off"
    sender = settings.DEFAULT_FROM_EMAIL
    return Outcome(
        Result.RETRY, f"The mail server {verb} an email from {sender} to {user.username} {reason}."
    )


def _one_line(text: str, length: int) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return Truncator(" ".join(printable.split())).chars(length)
