"""A notice in the site."""

from django.db import models
from django.utils import timezone

from campaigns.campaign.models import Seat


class Notice(models.Model):
    # Not the account, so that someone who leaves a campaign loses its notices too.
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=200)
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["seat"], condition=models.Q(is_read=False), name="unread_notices")]

    def __str__(self) -> str:
        return self.text
