"""Updates each character's present sheet to fit new house rules. No entry changes."""

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character, Entry
from rules.engine.house_rules import BaseHouseRules
from rules.engine.step import AnySheet


def sheets_fitted_to(campaign: Campaign, house: BaseHouseRules) -> dict[Character, AnySheet]:
    """Return each character's sheet fitted to these house rules.

    Each starts from the latest entry's sheet, as a replay does, not from the one fitted to the present rules.
    """
    latest = Entry.objects.filter(character=OuterRef("pk"), number=OuterRef("entry_count") - 1)
    party: QuerySet[Character] = campaign.characters.order_by("pk")
    characters = party.annotate(latest_sheet=Subquery(latest.values("sheet_json")))
    return {each: each.load(each.latest_sheet or each.start_json).fitted_to(house) for each in characters}


def refit_sheets(campaign: Campaign) -> None:
    """Fit each sheet to the campaign's house rules and save it. Call it under the campaign's lock."""
    house = campaign.ruleset.house
    for character, sheet in sheets_fitted_to(campaign, house).items():
        if character.is_being_typed:
            # It has yet to be sent, so it gets what the house rules give a new character today.
            balanced = campaign.system.rules.with_starting_balances(sheet, house)
            character.start_json = character.sheet_json = balanced.to_full_json(house)
            character.save(update_fields=["start_json", "sheet_json"])
        elif (sheet_json := sheet.to_full_json(house)) != character.sheet_json:
            character.sheet_json = sheet_json
            character.save(update_fields=["sheet_json"])
