"""A script that adds characters of five sizes to the demo's campaign of each built-in game."""

import os
from io import BytesIO
from uuid import uuid4

import django
from PIL import Image

from harness.large_sheets import LARGE_SHEETS

SIZES = range(1, 6)


def main():
    from campaigns.approvals.new_characters import create_character
    from campaigns.campaign.models import Campaign
    from campaigns.characters.operations import edit_details

    for campaign in Campaign.objects.exclude(game="custom"):
        gm = campaign.seats.get(user__username="gm").user
        for size in SIZES:
            # From tall to wide.
            picture = BytesIO()
            Image.radial_gradient("L").resize((80 * size, 200)).save(picture, "WEBP")
            character = create_character(
                campaign=campaign,
                actor=gm,
                name=f"Veteran {size}",
                sheet=campaign.system.rules.sheet.from_json(LARGE_SHEETS[campaign.game](size)).fitted_to(
                    campaign.ruleset.house
                ),
                story="",
                for_guest=True,
                idempotency_key=uuid4(),
            )
            edit_details(character=character, actor=gm, edits={}, portrait=picture.getvalue())
            character.description = "Has seen it all, and tells it at length. " * 20
            character.gm_notes = character.notes = "A secret."
            character.save(update_fields=["description", "notes", "gm_notes"])
            for number in range(6):
                character.gear.create(name=f"Keepsake {number}", note="From the wars.")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
    django.setup()
    main()
