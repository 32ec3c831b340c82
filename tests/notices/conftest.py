from datetime import timedelta

import pytest
from django.utils import timezone

from tests.notices.outbox import connect
from tests.receivers import Discord, MailServer


@pytest.fixture
def discord(table, settings):
    """Start a stand-in for Discord, and connect the table's campaign to it."""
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
    """Return a function that moves the clock forward. After its first call, the clock is frozen."""
    now = None
    real_now = timezone.now

    def wait(**time):
        nonlocal now
        now = (now or real_now()) + timedelta(**time)

    monkeypatch.setattr(timezone, "now", lambda: now or real_now())
    return wait
