from typing import NamedTuple

from django.db import models

from campaigns.campaign.models import Campaign
from rules.engine.catalog import ItemKey
from rules.engine.library.rows import MAX_REQUIRES, Availability, RowValues
from rules.engine.names import MAX_NAME


class ScopedRow(NamedTuple):
    """A row's values, and whose library it is in."""

    shared_as: str
    row: RowValues

    @property
    def key(self) -> tuple[str, ItemKey]:
        return self.shared_as, self.row.key


class LibraryRow(models.Model):
    """A talent, power or skill that the table plays with. No sheet, entry or proposal refers to one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library_rows", db_index=False)
    # The kind of shared sheet whose library has it, such as "Crew", or "" for the characters'.
    shared_as = models.CharField(max_length=MAX_NAME, blank=True)
    kind = models.CharField(max_length=MAX_NAME)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(blank=True)
    points = models.CharField(max_length=MAX_NAME, blank=True)
    under = models.CharField(max_length=MAX_NAME, blank=True)
    requires = models.CharField(max_length=MAX_REQUIRES, blank=True)
    availability = models.CharField(max_length=10, default=Availability.USUAL.value)
    # The row's earlier names. Links follow them, and a sheet that has one meets requirements on this row.
    former_names = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "shared_as", "kind", "name"], name="one_row_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def as_row(self) -> RowValues:
        return RowValues(*(getattr(self, column) for column in RowValues._fields))

    def as_scoped_row(self) -> ScopedRow:
        return ScopedRow(self.shared_as, self.as_row())
