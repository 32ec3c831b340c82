from django.db import models


class RateLimitCount(models.Model):
    """How much of one rate limit an account or an address has used. See `rate_limits.py`."""

    key = models.CharField(max_length=100, primary_key=True)
    count = models.PositiveIntegerField(default=1)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "players_tally"

    def __str__(self) -> str:
        return self.key
