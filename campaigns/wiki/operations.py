"""Writing, revealing and deleting pages. For a player, a secret page or part doesn't exist."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from campaigns.campaign.access import GM_ONLY, lock_seat
from campaigns.campaign.former_names import with_former_name
from campaigns.campaign.links import link_key
from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.common.editing import Edit, Edits, apply_edits
from campaigns.common.forms import MAX_NOTES
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.notices.models import Message, Notice
from campaigns.notices.operations import notify, post_to_channel
from campaigns.players.models import User
from campaigns.wiki.models import Page, PagePicture, PageVersion
from campaigns.wiki.tags import merge_tags
from rules.engine.refusals import Refusal

# A campaign may have as many secret pages again. They are counted apart, or a refusal would give them away.
MAX_PAGES = 5000
# Of a page's text, and of its secret part.
MAX_TEXT = MAX_NOTES
# The fields that every reader of a page sees.
OPEN_FIELDS = ("title", "text", "tags")
VERSION_FIELDS = (*OPEN_FIELDS, "secret_text", "picture_version")
CHANGED_SINCE = (
    "Someone has changed the page since you opened it, so nothing was done. This is how it is now."
)


@transaction.atomic
def add_page(
    *,
    campaign: Campaign,
    author: User,
    title: str,
    text: str = "",
    secret_text: str = "",
    tags: Sequence[str] = (),
    is_secret: bool = False,
    picture: bytes | None = None,
) -> Page:
    seat = lock_seat(campaign.pk, author)
    if is_secret or secret_text:
        _require_gm(seat)
    _require_room(seat.campaign, is_secret=is_secret)
    _require_new_title(seat, title)
    page = seat.campaign.wiki_pages.create(
        author=author,
        title=title,
        title_key=link_key(title),
        text=text,
        secret_text=secret_text,
        tags=list(tags),
        is_secret=is_secret,
    )
    if picture:
        PagePicture.store(page, picture)
    _keep_version(page, author, is_secret=is_secret)
    return page


@transaction.atomic
def edit_page(
    *,
    page: Page,
    actor: User,
    edits: Edits,
    picture: bytes | None = None,
    remove_picture: bool = False,
    seen_picture: str = "",
    seen_as_secret: bool = False,
) -> None:
    """Save the edits, merged with any made meanwhile. `seen_picture` is the `picture_version` in the form."""
    seat, page = _lock_page(page, actor)
    if seen_as_secret and not page.is_secret:
        raise Stale(
            "This page has been revealed since you began to edit it. Save again if players may read this."
        )
    if "secret_text" in edits:
        _require_gm(seat)
    if "tags" in edits:
        edits = edits | {"tags": merge_tags(edits["tags"], page.tags)}
    if picture or remove_picture:
        message = "Someone else has changed the picture to the one below. Save again to replace that."
        require_unchanged(page.picture_version and seen_picture, page.picture_version, message)
    _save_edits(seat, page, edits, picture=picture or (b"" if remove_picture else None))


@transaction.atomic
def restore_version(*, version: PageVersion, actor: User, seen: str, with_secret_part: bool = False) -> None:
    """Save an earlier version as the latest. `seen` is the key of the latest that the actor knew of."""
    seat, page = _lock_page(version.page, actor)
    if version.is_secret or with_secret_part:
        _require_gm(seat)
    require_unchanged(seen, str(page.versions_for(seat)[0].key), CHANGED_SINCE)
    fields = (*OPEN_FIELDS, "secret_text") if with_secret_part else OPEN_FIELDS
    edits = {name: Edit(name, getattr(page, name), getattr(version, name)) for name in fields}
    _save_edits(seat, page, edits, picture=page.versions.get(pk=version.pk).read_picture())


@transaction.atomic
def reveal_page(*, page: Page, gm: User, seen: str) -> None:
    """Show a secret page to the party, but for its secret part. `seen` is its `gm_fingerprint`."""
    seat, page = _lock_as_gm_who_saw(page, gm, seen)
    if page.is_secret:
        _require_room(seat.campaign, is_secret=False)
        page.is_secret = False
        page.save(update_fields=["is_secret"])
        _keep_version(page, gm, is_secret=False)
        _tell_party(page, gm, notice=f"{gm} revealed a page: {page}.", post="This page has been revealed.")


@transaction.atomic
def reveal_secret_part(*, page: Page, gm: User, seen: str) -> None:
    """Move the secret part to the end of the text. `seen` is the page's `gm_fingerprint`."""
    seat, page = _lock_as_gm_who_saw(page, gm, seen)
    if page.is_secret:
        raise Refusal("The whole page is secret. Reveal it first.")
    if not page.secret_text:
        raise Refusal("This page has no secret part.")
    text = f"{page.text}\n\n{page.secret_text}".strip()
    if len(text) > MAX_TEXT:
        raise Refusal(f"With its secret part, the text would be over {MAX_TEXT:,} characters. Shorten one.")
    edits = {"text": Edit("Text", page.text, text), "secret_text": Edit("Secret part", page.secret_text, "")}
    _save_edits(seat, page, edits)
    _tell_party(page, gm, notice=f"{gm} revealed more about {page}.", post="More has been revealed.")


def can_be_hidden(page: Page) -> bool:
    """Return whether a GM can make the page secret, which they can't if a player began it."""
    return not page.campaign.seats.filter(user=page.author_id, role=Role.PLAYER).exists()


@transaction.atomic
def hide_page(*, page: Page, gm: User) -> None:
    """Make a page secret, and take back what still tells the party of it."""
    seat, page = _lock_page(page, gm)
    _require_gm(seat)
    if not can_be_hidden(page):
        raise Refusal("A player began this page, so it can't be secret. It can have a secret part.")
    if not page.is_secret:
        _require_room(seat.campaign, is_secret=True)
        page.is_secret = True
        page.save(update_fields=["is_secret"])
        _delete_news(page)
        seat.campaign.count_change()


@transaction.atomic
def delete_page(*, page: Page, actor: User) -> None:
    """Move the page to the deleted pages. It may hold others' work or a secret part, so nothing is erased."""
    seat, page = _lock_page(page, actor)
    if not page.can_be_deleted_by(seat):
        raise PermissionDenied("Only a GM, or the person who began a page, can delete it.")
    page.is_deleted = True
    page.save(update_fields=["is_deleted"])
    _delete_news(page)
    seat.campaign.count_change(is_secret=page.is_secret)


@transaction.atomic
def undelete_page(*, page: Page, actor: User) -> None:
    seat = lock_seat(page.campaign_id, actor)
    page = _find_again(page, Page.objects.restorable_by(seat))
    if taken := Page.objects.visible_to(seat).filter(title_key=page.title_key).first():
        raise Refusal(f"There is another page called {taken} now. Rename that, and then bring this one back.")
    page.is_deleted = False
    page.save(update_fields=["is_deleted"])
    seat.campaign.count_change(is_secret=page.is_secret)


def _lock_page(page: Page, actor: User) -> tuple[Seat, Page]:
    """Lock the campaign, and return the actor's seat and the page as it is now."""
    seat = lock_seat(page.campaign_id, actor)
    return seat, _find_again(page, Page.objects.visible_to(seat))


def _lock_as_gm_who_saw(page: Page, gm: User, seen: str) -> tuple[Seat, Page]:
    seat, page = _lock_page(page, gm)
    _require_gm(seat)
    require_unchanged(seen, page.gm_fingerprint, CHANGED_SINCE)
    return seat, page


def _find_again(page: Page, among: QuerySet[Page]) -> Page:
    """Return the page as it is now. The refusal is the same whether it was deleted or made secret."""
    if found := among.filter(pk=page.pk).first():
        return found
    raise Refusal("That page isn't there any more.")


def _require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied(GM_ONLY)


def _require_room(campaign: Campaign, *, is_secret: bool) -> None:
    if campaign.wiki_pages.filter(is_secret=is_secret).count() >= MAX_PAGES:
        raise Refusal(
            f"This campaign has {MAX_PAGES:,} {'secret pages' if is_secret else 'pages'}, which is the most."
            " A GM can make room by deleting some for good."
        )


def _require_new_title(seat: Seat, title: str) -> None:
    """Refuse the title of a page that this seat can see. A player may unknowingly take a secret page's."""
    if not link_key(title):
        raise Refusal("A title needs more than brackets and bars, or nothing could link to it.")
    if taken := Page.objects.visible_to(seat).filter(title_key=link_key(title)).first():
        raise Refusal(f"There is a page called {taken} already. Add to that, or choose another title.")


def _save_edits(seat: Seat, page: Page, edits: Edits, *, picture: bytes | None = None) -> None:
    """Apply the edits to a locked page, and keep a version if they changed anything.

    A `picture` replaces the page's, and an empty one removes it.
    """
    was = {name: getattr(page, name) for name in VERSION_FIELDS}
    if "title" in edits and link_key(title := str(edits["title"].after)) != page.title_key:
        _require_new_title(seat, title)
    apply_edits(page, edits)
    if picture is not None and picture != (present := PagePicture.read(page)):
        if present:
            page.earlier_pictures.get_or_create(
                picture_version=page.picture_version, defaults={"webp": present}
            )
        PagePicture.store(page, picture)
    changed = {name for name, value in was.items() if getattr(page, name) != value}
    if "title" in changed:
        page.title_key = link_key(page.title)
        page.former_names = with_former_name(page.former_names, was["title"], page.title)
        page.save(update_fields=["title_key", "former_names"])
    if changed:
        _keep_version(page, seat.user, is_secret=page.is_secret or changed == {"secret_text"})


def _keep_version(page: Page, author: User, *, is_secret: bool) -> None:
    """Keep the page as it now is, and refresh the open pages of those who may know of the change."""
    written = {name: getattr(page, name) for name in VERSION_FIELDS}
    page.versions.create(author=author, is_secret=is_secret, **written)
    page.campaign.count_change(is_secret=is_secret)


def _tell_party(page: Page, gm: User, *, notice: str, post: str) -> None:
    url = page.get_absolute_url()
    notify(page.campaign.seats.all(), actor=gm, text=notice, url=url)
    post_to_channel(campaign_id=page.campaign_id, subject=page.title, text=post, url=url)


def _delete_news(page: Page) -> None:
    """Delete the notices, and the posts that haven't been sent, which lead to the page."""
    Notice.objects.filter(seat__campaign=page.campaign_id, url=page.get_absolute_url()).delete()
    Message.objects.filter(webhook__campaign=page.campaign_id, url=page.get_absolute_url()).delete()
