"""The threads that send the outbox: one polls it, and starts a sender for each receiver with work."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from django import db

from campaigns.notices import discord, mail, outbox
from campaigns.notices.discord_text import format_message, format_together
from campaigns.notices.models import Message, Webhook
from campaigns.notices.outbox import Outcome, Result

POLL_SECONDS = 1.0
# Each sender holds a database connection. The mail sender isn't counted, so webhooks can't starve it.
MAX_WEBHOOK_SENDERS = 8
# How many waiting rolls to load for one post. Fewer than this ever fit.
MAX_ROLLS_IN_A_POST = 150

logger = logging.getLogger(__name__)


class Worker(Thread):
    """The polling thread. If the process exits mid-send, that message is retried when its lease expires.

    After each poll it calls `queue_timed_news`, through which a higher app adds what has become due.
    """

    def __init__(
        self, site_url: str, queue_timed_news: Callable[[], None], poll_seconds: float = POLL_SECONDS
    ) -> None:
        super().__init__(name="outbox", daemon=True)
        self.site_url, self.poll_seconds = site_url, poll_seconds
        self.queue_timed_news = queue_timed_news
        self._senders: dict[int | None, Thread] = {}
        self._stopping = Event()

    def run(self) -> None:
        is_first_poll, is_down = True, False
        while not self._stopping.wait(self.poll_seconds):
            try:
                # The owner may have restarted to fix a setting, so retry failed messages now.
                if is_first_poll:
                    outbox.retry_now(Message.objects.all())
                self._start_senders()
                is_first_poll = False
                # Last, so that a failure here doesn't hold up what is in the outbox already.
                self.queue_timed_news()
            except Exception as error:
                if not is_down:
                    logger.warning("Can't read the outbox, and will keep trying: %r", error)
                is_down = True
                db.connection.close()
            else:
                is_down = False
        db.connection.close()

    def stop(self) -> None:
        """Stop polling, and wait for the attempts in progress."""
        self._stopping.set()
        self.join()
        for sender in self._senders.values():
            sender.join()

    def _start_senders(self) -> None:
        self._senders = {receiver: each for receiver, each in self._senders.items() if each.is_alive()}
        for receiver in outbox.ready_receivers():
            has_room = receiver is None or len(self._senders.keys() - {None}) < MAX_WEBHOOK_SENDERS
            if has_room and receiver not in self._senders:
                self._senders[receiver] = Thread(target=self._send_all, args=[receiver], daemon=True)
                self._senders[receiver].start()

    def _send_all(self, receiver: int | None) -> None:
        try:
            while not self._stopping.is_set() and send_next(receiver, self.site_url):
                pass
        except db.Error as error:
            logger.warning("Can't write to the outbox, and will try again: %r", error)
        finally:
            db.connection.close()


def send_next(receiver: int | None, site_url: str) -> bool:
    """Make one attempt at the receiver's next message. Return whether it had one."""
    message = outbox.claim(receiver)
    if message is None:
        return False
    sent_with: list[Message] = []
    try:
        if message.webhook:
            content, sent_with = _next_post(message, message.webhook, site_url)
            outcome = discord.post(message.webhook.url, content, site_url)
        elif message.notice:
            outcome = mail.send_notice(message.notice, site_url)
        else:
            outcome = mail.send_password_reset(message.password_reset_for, message.url)
    except Exception:
        # Recorded like any failure, so that a message that can never be sent is eventually dropped.
        logger.exception("Outbox, %s", message)
        outcome = Outcome(Result.RETRY, "Something went wrong in Levelbook. The server's log has the cause.")
    outbox.record_outcome(message, outcome, sent_with)
    return True


def _next_post(message: Message, webhook: Webhook, site_url: str) -> tuple[str, list[Message]]:
    """Return the text to post, and the other waiting rolls that the text includes."""
    if waiting := list(outbox.rolls_behind(message)[:MAX_ROLLS_IN_A_POST]):
        return format_together(message, waiting, site_url + webhook.campaign.get_absolute_url())
    return format_message(message, site_url), []
