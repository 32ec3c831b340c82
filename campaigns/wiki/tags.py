"""A page's tags. Two that differ only in case or accents are one tag."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from django.db.models import QuerySet

from campaigns.campaign.links import link_key
from campaigns.common.editing import Edit
from campaigns.wiki.models import Page
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order

MAX_TAGS = 10
MAX_TAG_LENGTH = 30
# The filter offers the commonest tags. Any other is a link on the pages that have it.
MAX_TAGS_OFFERED = 100


def distinct_tags(tags: Iterable[str]) -> list[str]:
    """Return each tag once, in the place where it first came."""
    return list({link_key(tag): tag for tag in tags}.values())


def merge_tags(edit: Edit, stored: list[str]) -> Edit:
    """Return an edit of the stored tags that adds and removes the same ones as this edit did."""
    before, after = cast(list[str], edit.before), cast(list[str], edit.after)
    kept = [tag for tag in after if tag in stored or tag not in before]
    tags = distinct_tags([*kept, *(tag for tag in stored if tag not in before)])
    if len(tags) > MAX_TAGS:
        raise Refusal(f"Someone else has added tags too, and a page has at most {MAX_TAGS}. Remove some.")
    return Edit(edit.label, stored, tags)


class TagIndex:
    """The tags of some pages. SQLite can't search a JSON list, so they are all read, in one query."""

    def __init__(self, pages: QuerySet[Page]) -> None:
        self._tags: dict[int, list[str]] = dict(pages.order_by("pk").values_list("pk", "tags"))
        self._counts = Counter(tag for tags in self._tags.values() for tag in tags)
        self._spellings: dict[str, str] = {}
        for tag, _ in self._counts.most_common():
            self._spellings.setdefault(link_key(tag), tag)

    @property
    def has_pages(self) -> bool:
        return bool(self._tags)

    def spelt_alike(self, tags: Iterable[str]) -> list[str]:
        """Return each tag as most of the pages spell it."""
        return [self._spellings.get(link_key(tag), tag) for tag in tags]

    def commonest(self, chosen: str) -> list[str]:
        """Return the tags to offer in a filter, which include the chosen one."""
        offered = [tag for tag, _ in self._counts.most_common(MAX_TAGS_OFFERED)]
        return in_dictionary_order(set(self.spelt_alike([*offered, chosen] if chosen else offered)))

    def page_ids_with(self, tag: str) -> list[int]:
        return [pk for pk, tags in self._tags.items() if link_key(tag) in map(link_key, tags)]
