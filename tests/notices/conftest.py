from datetime import timedelta

import pytest
from django.utils import timezone

from tests.notices.outbox import connect
from tests.receivers import Discord, MailServer


@pytest.fixture
def discord(table, settings):
    """The table's channel."""
    with Discord() as discord:
        settings.WEBHOOK_HOSTS = [discord.host]
        connect(table, discord)
        yield discord


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        settings.HAS_MAIL_SERVER = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on. It stands still in between."""
    now = None
    real_now = timezone.now

    def wait(**time):
        nonlocal now
        now = (now or real_now()) + timedelta(**time)

    monkeypatch.setattr(timezone, "now", lambda: now or real_now())
    return wait
