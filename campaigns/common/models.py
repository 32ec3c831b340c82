from django.db import models
from django.utils import timezone

from campaigns.common.json_field import OrderedJSONField


class RateLimitCount(models.Model):
    """How much of one rate limit an account or an address has used. See `rate_limits.py`."""

    key = models.CharField(max_length=100, primary_key=True)
    count = models.PositiveIntegerField(default=1)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class FormReceipt(models.Model):
    """A POST that is being served, or that took effect. See `repeated_posts.py`."""

    digest = models.CharField(max_length=64, primary_key=True)
    browser_digest = models.CharField(max_length=64)
    has_key = models.BooleanField()
    # It also tells a request's own claim from that of a repeat which took over.
    claimed_at = models.DateTimeField(default=timezone.now)
    # Whether a change was committed that the view would make again.
    has_changes = models.BooleanField(default=False)
    is_done = models.BooleanField(default=False)
    # If the answer was a redirect: where to, and the cookies that it set.
    location = models.TextField(blank=True)
    cookies = OrderedJSONField(default=list)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
