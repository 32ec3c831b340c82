from django.db import models

from campaigns.campaign.models import Campaign
from rules.engine.library.rows import MAX_REQUIRES, Availability, RowValues
from rules.engine.names import MAX_NAME


class LibraryRow(models.Model):
    """A talent, power or skill that the table plays with. No sheet, entry or proposal refers to one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library_rows", db_index=False)
    kind = models.CharField(max_length=MAX_NAME)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(blank=True)
    points = models.CharField(max_length=MAX_NAME, blank=True)
    under = models.CharField(max_length=MAX_NAME, blank=True)
    requires = models.CharField(max_length=MAX_REQUIRES, blank=True)
    availability = models.CharField(max_length=10, default=Availability.USUAL.value)
    # The row's earlier names. A sheet that still has one of them meets the requirements that name this row.
    former_names = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "name"], name="one_row_a_name")]

    def __str__(self) -> str:
        return self.name

    def as_row(self) -> RowValues:
        return RowValues(*(getattr(self, column) for column in RowValues._fields))
