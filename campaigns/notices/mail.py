"""Emailing one notice, or one link to reset a password."""

from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaigns.notices.models import Notice
from campaigns.notices.outcomes import Outcome, Result
from campaigns.players.links import reset_path
from campaigns.players.models import User

MAX_SUBJECT = 120


def send_notice(notice: Notice, site_url: str) -> Outcome:
    user = notice.seat.user
    if not user.gets_email:
        return Outcome(Result.REFUSED)
    body = render_to_string("notices/email.txt", {"notice": notice, "site_url": site_url})
    return _send(user, _subject(notice), body)


def send_password_reset(user: User, site_url: str) -> Outcome:
    if not (user.is_active and user.email):
        return Outcome(Result.REFUSED)
    body = render_to_string("notices/password_reset.txt", {"user": user, "link": site_url + reset_path(user)})
    return _send(user, "[Levelbook] Choose a new password", body)


def _send(user: User, subject: str, body: str) -> Outcome:
    # The header suppresses out-of-office replies.
    email = EmailMessage(subject, body, to=[user.email], headers={"Auto-Submitted": "auto-generated"})
    try:
        email.send()
    except SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        return _refused(f"{user.username}'s address", code)
    except SMTPDataError as error:
        return _refused(f"an email for {user.username}", error.smtp_code)
    except (OSError, ValueError) as error:
        return Outcome(Result.RETRY, f"Couldn't send through the mail server: {error}.")
    return Outcome(Result.SENT)


def _subject(notice: Notice) -> str:
    """Return a one-line subject. "=?" is broken up, since a mail reader could decode a line break from it."""
    printable = "".join(each if each.isprintable() else " " for each in f"[{notice.seat.campaign}] {notice}")
    return Truncator(" ".join(printable.split()).replace("=?", "= ?")).chars(MAX_SUBJECT)


def _refused(what: str, code: int) -> Outcome:
    if code >= 500:
        return Outcome(Result.REFUSED, f"The mail server refused {what} ({code}), so the email was dropped.")
    return Outcome(Result.RETRY, f"The mail server put off {what} ({code}).")
