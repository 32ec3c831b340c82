"""The site's internal state. None of it goes into a backup."""

from django.db import models


class SecretKey(models.Model):
    """The secret key, on PostgreSQL: one row, so that all nodes share it without anyone copying it."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"


class Probe(models.Model):
    """A row that the health check writes and deletes, to see whether the database has free space."""

    filler = models.BinaryField()

    def __str__(self) -> str:
        return f"Probe {self.pk}"
