"""A character's gear as its sheet shows it: each line with the form that edits it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms

from campaigns.play.forms import GearForm, NewGearForm
from campaigns.play.models import GearItem


@dataclass(frozen=True)
class GearList:
    items: Sequence[GearItem]
    # A form that was refused, and its item. If it has none, or that is gone, it becomes the form to add one.
    refused: forms.Form | None = None
    refused_item: GearItem | None = None

    @property
    def lines(self) -> list[tuple[GearItem, forms.Form]]:
        return [
            (item, self.refused if self.refused and item == self.refused_item else GearForm(item))
            for item in self.items
        ]

    @property
    def new_form(self) -> forms.Form:
        return self.refused if self.refused and self.refused_item not in self.items else NewGearForm()
