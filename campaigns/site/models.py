"""What the site keeps about itself. None of it goes into a backup."""

from django.db import models


class SecretKey(models.Model):
    """One row, on PostgreSQL, so that all nodes sign with the same key and no one has to copy it."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"


class Probe(models.Model):
    """The health check writes one and deletes it, to learn whether the database has room."""

    filler = models.BinaryField()

    def __str__(self) -> str:
        return f"Probe {self.pk}"
