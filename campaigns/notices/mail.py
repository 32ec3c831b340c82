"""Emailing one notice."""

from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaigns.notices.models import Notice
from campaigns.notices.outcomes import Outcome, Result

MAX_SUBJECT = 120


def send(notice: Notice, site_url: str) -> Outcome:
    user = notice.seat.user
    if not user.gets_email:
        return Outcome(Result.REFUSED)
    body = render_to_string("notices/email.txt", {"notice": notice, "site_url": site_url})
    # The header suppresses out-of-office replies.
    email = EmailMessage(
        _subject(notice), body, to=[user.email], headers={"Auto-Submitted": "auto-generated"}
    )
    try:
        email.send()
    except SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        return _refused(f"{user}'s address", code)
    except SMTPDataError as error:
        return _refused(f"a notice for {user}", error.smtp_code)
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
