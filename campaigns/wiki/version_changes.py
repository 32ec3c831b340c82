"""A few words on what each version of a page changed."""

from itertools import pairwise

from django.core.paginator import Page
from django.utils.text import Truncator

from campaigns.campaign.models import Seat
from campaigns.common.text_merging import changed_passages
from campaigns.wiki.models import PageVersion
from campaigns.wiki.search.excerpts import plain_text

QUOTE_LENGTH = 60


def with_changes(seat: Seat, versions: Page[PageVersion]) -> list[tuple[PageVersion, str]]:
    """Return each version with what it changed, since the one before it that this seat may read."""
    # One more than the page has, to compare its oldest with.
    start, end = (versions.number - 1) * versions.paginator.per_page, versions.end_index() + 1
    loaded = list(versions.paginator.object_list[start:end])
    listed = [(after, _changes(seat, before, after)) for after, before in pairwise(loaded)]
    return listed if versions.has_next() else listed + [(each, "The first version.") for each in loaded[-1:]]


def _changes(seat: Seat, before: PageVersion, after: PageVersion) -> str:
    changes = [
        f"Renamed it “{after.title}”." if before.title != after.title else "",
        _change_of_text("Text", before.text, after.text),
        _change_of_text("Secret part", before.secret_text, after.secret_text) if seat.is_gm else "",
        "Changed the tags." if before.tags != after.tags else "",
        "Changed the picture." if before.picture_version != after.picture_version else "",
    ]
    # Nothing else keeps a version without changing a word.
    return " ".join(filter(None, changes)) or "Revealed the page."


def _change_of_text(label: str, before: str, after: str) -> str:
    if before == after:
        return ""
    if not (passages := changed_passages(before, after)):
        return f"{label}: changed the spacing."
    first, *others = passages
    quote = Truncator(plain_text(first.after or first.before).strip()).chars(QUOTE_LENGTH)
    return f"{label}: {'wrote' if first.after else 'removed'} “{quote}”{', and more.' if others else ''}"
