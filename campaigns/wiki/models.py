"""A campaign's pages, with their pictures and versions."""

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.campaign.folded_text import FoldedField, FoldingModel, FoldingQuerySet
from campaigns.campaign.links import link_name
from campaigns.campaign.models import Campaign, Seat
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stored_pictures import StoredPicture
from rules.engine.names import MAX_NAME


class PageQuerySet(FoldingQuerySet["Page"]):
    def visible_to(self, seat: Seat) -> "PageQuerySet":
        """Return the campaign's pages that this seat may read. Their `secret_text` is still only for GMs."""
        return self._known_to(seat).filter(is_deleted=False)

    def restorable_by(self, seat: Seat) -> "PageQuerySet":
        """Return the deleted pages that this seat may bring back: all for a GM, and a player's own."""
        deleted = self._known_to(seat).filter(is_deleted=True)
        return deleted if seat.is_gm else deleted.filter(author=seat.user_id)

    def _known_to(self, seat: Seat) -> "PageQuerySet":
        pages = self.filter(campaign=seat.campaign_id)
        return pages if seat.is_gm else pages.filter(is_secret=False)


class Writing(models.Model):
    """What people write on a page, which each of its versions keeps too."""

    title = models.CharField(max_length=MAX_NAME)
    # Markdown, as is the secret part.
    text = models.TextField(blank=True)
    secret_text = models.TextField("secret part", blank=True)
    # A list of names.
    tags = models.JSONField(default=list, blank=True)
    # Says which picture it has. Blank if it has none.
    picture_version = models.CharField(max_length=8, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Page(Writing, FoldingModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="wiki_pages", db_index=False)
    # URLs and the API name a page by this, since a gap between two ids would give a secret page away.
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    # The title's `link_key`, by which pages are sorted and titles compared.
    title_key = models.TextField()
    # The page's earlier titles, which links still follow. They are never shown.
    former_names = models.JSONField(default=list, blank=True)
    is_secret = models.BooleanField(default=False)
    # A deleted page can be brought back, until a GM deletes it for good.
    is_deleted = models.BooleanField(default=False)
    # Who began the page.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    folded_title = FoldedField()
    folded_tags = FoldedField()
    folded_text = FoldedField()
    folded_secret_text = FoldedField()

    objects = PageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "title_key"], name="pages_by_title")]

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.key])

    @property
    def deleted_url(self) -> str:
        """Where the page is read and brought back, once it is deleted."""
        return reverse("deleted_page", args=[self.campaign_id, self.key])

    @property
    def link(self) -> str:
        """What to type to link to the page."""
        return f"[[{link_name(self.title)}]]"

    @property
    def picture_url(self) -> str:
        return reverse("page_picture", args=[self.campaign_id, self.key], query={"v": self.picture_version})

    @property
    def gm_fingerprint(self) -> str:
        """A digest of all that a GM sees of the page, for a form that reveals it. Players never get it."""
        return fingerprint(
            [self.title, self.text, self.secret_text, self.tags, self.picture_version, self.is_secret]
        )

    def versions_for(self, seat: Seat) -> models.QuerySet["PageVersion"]:
        """Return the versions that this seat may read, the latest first."""
        versions = self.versions.select_related("author").order_by("-pk")
        return versions if seat.is_gm else versions.filter(is_secret=False)

    def can_be_deleted_by(self, seat: Seat) -> bool:
        return seat.is_gm or seat.user_id == self.author_id


class PagePicture(StoredPicture):
    version_field = "picture_version"
    page = models.OneToOneField(Page, models.CASCADE, primary_key=True)


class EarlierPicture(models.Model):
    """A picture that was replaced or removed, kept once for all the versions that had it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="earlier_pictures")
    picture_version = models.CharField(max_length=8)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"An earlier picture of {self.page}"


class PageVersion(Writing):
    """A page as it was after one save. Versions have no numbers, since a gap would give a secret one away."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    # Whether only GMs know of it: the page was secret then, or only its secret part changed.
    is_secret = models.BooleanField(default=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("page_version", args=[self.page.campaign_id, self.page.key, self.key])

    def read_picture(self) -> bytes:
        """Return the picture that the page had then, or no bytes if it had none."""
        if self.picture_version == self.page.picture_version:
            return PagePicture.read(self.page)
        earlier = self.page.earlier_pictures.filter(picture_version=self.picture_version).first()
        return bytes(earlier.webp) if earlier else b""
