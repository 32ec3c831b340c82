"""A person's game sessions as an iCalendar file."""

from datetime import timedelta
from uuid import uuid5

from django.utils import timezone
from icalendar import Calendar, Event, vDuration, vText

from campaigns.campaign.links import without_links
from campaigns.players.models import User
from campaigns.schedule.calendar_feeds import calendar_of
from campaigns.schedule.models import PlannedGameSession, Reply

NAME = "Levelbook"
# Only a wish. Some apps ask about once a day whatever a feed says.
REFRESH_EVERY = timedelta(hours=1)
# Many apps don't show an event's status, so its title says it too.
TENTATIVE_LABELS: dict[str | None, str] = {Reply.MAYBE: "Maybe", Reply.WAITING: "Waiting list"}


class TypedText(vText):
    r"""Text that a person typed. icalendar's own class writes the \N of C:\Notes as a line break."""

    def to_ical(self) -> bytes:
        return rb"\\N".join(vText(part).to_ical() for part in self.split(r"\N"))


def calendar_file(user: User, site_url: str) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//{NAME}//Game sessions//EN")
    calendar.add("method", "PUBLISH")
    # Each of these pairs has the standard's property, and then the older one that more apps read.
    calendar.add("name", NAME)
    calendar.add("x-wr-calname", NAME)
    calendar.add("refresh-interval", vDuration(REFRESH_EVERY), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH_EVERY))
    for planned, reply in calendar_of(user):
        calendar.add_component(_event(planned, reply, site_url))
    return bytes(calendar.to_ical())


def _event(planned: PlannedGameSession, reply: str | None, site_url: str) -> Event:
    status, label = _status_and_label(planned, reply)
    title, link = f"{planned.campaign}: {planned}", site_url + planned.get_absolute_url()
    event = Event()
    # It is the same at any address of this site, and no other site's.
    event.add("uid", str(uuid5(planned.idempotency_key, str(planned.pk))))
    event.add("sequence", planned.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", planned.starts_at)
    event.add("dtend", planned.ends_at)
    event.add("status", status)
    event.add("summary", TypedText(f"[{label}] {title}" if label else title))
    event.add("description", TypedText(f"{without_links(planned.pitch)}\n\n{link}".lstrip()))
    event.add("url", link)
    if planned.place:
        event.add("location", TypedText(planned.place))
    return event


def _status_and_label(planned: PlannedGameSession, reply: str | None) -> tuple[str, str]:
    if planned.is_cancelled:
        return "CANCELLED", "Cancelled"
    if reply in TENTATIVE_LABELS:
        return "TENTATIVE", TENTATIVE_LABELS[reply]
    return "CONFIRMED", ""
