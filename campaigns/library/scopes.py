"""A campaign has one library for its characters, and one for each kind of shared sheet."""

from django.http import Http404, HttpRequest
from django.urls import reverse

from campaigns.campaign.models import Campaign
from rules.engine.house_rules import SHARED_SHEET
from rules.engine.names import find_name
from rules.engine.renames import name_after

# The key of a URL's query that names the shared sheet.
SHEET = "sheet"


def sheets_of(campaign: Campaign) -> list[str]:
    """Return the `shared_as` of each of the campaign's libraries. The characters' is "", and comes first."""
    return ["", *(campaign.ruleset.house.shared_kinds if campaign.system.is_editable else ())]


def find_sheet_or_404(campaign: Campaign, name: str) -> str:
    """Return the kind of shared sheet that has or had this name. No name means the characters."""
    if not name:
        return ""
    house = campaign.ruleset.house
    if found := find_name(name_after(house.renames_since(None), SHARED_SHEET, name), house.shared_kinds):
        return found
    raise Http404


def requested_sheet(request: HttpRequest, campaign: Campaign) -> str:
    return find_sheet_or_404(campaign, request.GET.get(SHEET, ""))


def library_url(
    campaign: Campaign, shared_as: str, view: str = "library", fragment: str | None = None, **query: int | str
) -> str:
    """Return the address of one library's tab, or of another of its pages."""
    sheet = {SHEET: shared_as} if shared_as else {}
    return reverse(view, args=[campaign.pk], query={**sheet, **query}, fragment=fragment)
