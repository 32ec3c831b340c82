"""Starting a campaign from a built-in game, a starter, an empty game, a file or another campaign's game."""

from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.utils.datastructures import MultiValueDict

from campaigns.campaign.forms import EarlierCountField, TimeZoneSelect, time_zones
from campaigns.campaign.models import Campaign, Role
from campaigns.campaign.operations import start_campaign
from campaigns.common.forms import NameField
from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.sent_files import read_sent_file
from campaigns.library.files import as_cells
from campaigns.library.loading import library_of
from campaigns.library.operations import import_rows
from campaigns.players.models import User
from rules.engine.limits import MEGABYTE
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order
from rules.games.custom import CUSTOM
from rules.games.custom.files import MAX_FILE_BYTES, GameFile
from rules.games.custom.game import Game
from rules.games.custom.starters import starters
from rules.systems import SYSTEMS

EMPTY, FILE = CUSTOM.slug, "file"


class GameChoice(NamedTuple):
    value: str
    title: str
    help: str = ""
    edition_note: str = ""
    is_starter: bool = False
    # For a choice that is no particular game, and so has no picture.
    icon: str = ""


def game_file_of(campaign: Campaign, *, with_secrets: bool) -> GameFile:
    return GameFile(game_in_play(campaign), library_of(campaign).rows_as_shown(with_secrets=with_secrets))


class GameFileField(forms.FileField):
    def __init__(self, label: str, help_text: str) -> None:
        help_text = f"A .toml file, up to {MAX_FILE_BYTES // MEGABYTE} MB. {help_text}"
        super().__init__(label=label, help_text=help_text, required=False, allow_empty_file=True)

    def clean(self, *args: Any) -> GameFile | None:
        upload = super().clean(*args)
        try:
            return read_sent_file(upload.read(MAX_FILE_BYTES + 1)) if upload is not None else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class StartForm(forms.Form):
    name = NameField(label="Campaign name")
    game = forms.ChoiceField(initial=next(iter(SYSTEMS)))
    file = GameFileField("Its file", "Its library comes with it.")
    played_before = EarlierCountField(
        "If you are in mid-campaign. With 12, your next game session is number 13."
    )
    time_zone = forms.ChoiceField(choices=time_zones, widget=TimeZoneSelect({"data-local-zone": True}))

    def __init__(self, gm: User, *args: Any) -> None:
        super().__init__(*args)
        if self.data.get("game") != FILE:
            # A browser still sends a file that was chosen before another game was ticked.
            self.files = MultiValueDict()
        runs = Campaign.objects.filter(seats__user=gm, seats__role=Role.GM, game=CUSTOM.slug)
        self.sources = {f"copy-{each.pk}": each for each in in_dictionary_order(runs)}
        self.choices = {
            "Built in": [
                GameChoice(slug, each.title, each.pitch, each.edition_note)
                for slug, each in SYSTEMS.items()
                if not each.is_editable
            ],
            "Start from one of these, and change what you like": [
                GameChoice(slug, each.game.title, each.pitch, is_starter=True)
                for slug, each in starters().items()
            ],
            "Any other game": [
                GameChoice(
                    EMPTY, "An empty game", "Describe it in a few forms, with no code.", icon="pencil"
                ),
                *(
                    GameChoice(
                        key,
                        f"A copy of {each.house_rules['title']}",
                        f"As {each} plays it, with its library.",
                        icon="document-duplicate",
                    )
                    for key, each in self.sources.items()
                ),
                GameChoice(
                    FILE,
                    "A game file",
                    "One that you saved, or were sent by another table.",
                    icon="arrow-up-tray",
                ),
            ],
        }
        self.fields["game"].choices = [each[:2] for group in self.choices.values() for each in group]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("game") == FILE and not (
            self.cleaned_data.get("file") or "file" in self.errors
        ):
            self.add_error("file", "Choose the game's file.")
        return self.cleaned_data

    @property
    def is_empty_game(self) -> bool:
        return bool(self.cleaned_data["game"] == EMPTY)

    def chosen(self) -> GameFile | str:
        """Return the game to play, or the slug of a built-in one."""
        choice: str = self.cleaned_data["game"]
        if choice == FILE:
            return GameFile(*self.cleaned_data["file"])
        if choice in self.sources:
            return game_file_of(self.sources[choice], with_secrets=True)
        if choice in starters():
            return GameFile(starters()[choice].game)
        return GameFile(Game.read({"title": self.cleaned_data["name"]})) if choice == EMPTY else choice


@transaction.atomic
def start_campaign_of(
    *, gm: User, name: str, game: GameFile | str, time_zone: str, played_before: int = 0
) -> Campaign:
    start = partial(start_campaign, gm=gm, name=name, time_zone=time_zone, played_before=played_before)
    if isinstance(game, str):
        return start(game=game)
    campaign = start(game=CUSTOM.slug, house=game.game)
    if game.library:
        import_rows(campaign=campaign, gm=gm, table=as_cells(game.library))
    return campaign
