from django.conf import settings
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


class Receipt(models.Model):
    """Records a POST that is running or took effect, and its answer. See `repeated_posts.py`."""

    digest = models.CharField(max_length=64, primary_key=True)
    # It also tells a request's own claim from that of a repeat which took over.
    claimed_at = models.DateTimeField(default=timezone.now)
    # Whether a change was committed that the view would make again.
    has_changes = models.BooleanField(default=False)
    is_done = models.BooleanField(default=False)
    # None for the API's, which last as long as their account.
    expires_at = models.DateTimeField(db_index=True, null=True)
    # For a form: who sent it and, if the answer was a redirect, where to and the cookies that it set.
    browser_digest = models.CharField(max_length=64, blank=True)
    has_key = models.BooleanField(default=False)
    location = models.TextField(blank=True)
    cookies = OrderedJSONField(default=list)
    # For the API: whose key it is, what was asked with it, and the JSON that was sent back.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    request_digest = models.CharField(max_length=64, blank=True)
    answer = OrderedJSONField(default=dict)

    def __str__(self) -> str:
        return self.digest
