"""Where a game of your own comes from: a starter, an empty game, another campaign's game or a file."""

from typing import Any, NamedTuple

from django import forms
from django.db import transaction

from campaigns.campaign.models import Campaign, Role
from campaigns.campaign.operations import start_campaign
from campaigns.common.templatetags.look import game_picture_url
from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.sent_files import read_sent_file
from campaigns.library.files import as_table_rows
from campaigns.library.loading import libraries_of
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
    """One tile on the page that starts a campaign."""

    value: str
    title: str
    help: str = ""
    edition_note: str = ""
    is_starter: bool = False
    # For a choice that is no particular game, and so has no picture.
    icon: str = ""

    @property
    def picture_url(self) -> str:
        if self.is_starter:
            return game_picture_url(CUSTOM.slug, f"starters/{self.value}")
        return game_picture_url(self.value)


def game_file_of(campaign: Campaign, *, with_secrets: bool) -> GameFile:
    libraries = {
        shared_as: rows
        for shared_as, library in libraries_of(campaign).items()
        if (rows := library.rows_as_shown(with_secrets=with_secrets))
    }
    return GameFile(game_in_play(campaign), libraries)


class GameFileField(forms.FileField):
    max_bytes = MAX_FILE_BYTES

    def __init__(self, label: str, help_text: str) -> None:
        help_text = f"A .toml file, up to {MAX_FILE_BYTES // MEGABYTE} MB. {help_text}"
        super().__init__(label=label, help_text=help_text, required=False, allow_empty_file=True)

    def clean(self, *args: Any) -> GameFile | None:
        upload = super().clean(*args)
        try:
            return read_sent_file(upload.read(MAX_FILE_BYTES + 1)) if upload is not None else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class GameSources:
    """The games of your own that one GM can start a campaign with."""

    def __init__(self, gm: User) -> None:
        runs = Campaign.objects.filter(seats__user=gm, seats__role=Role.GM, game=CUSTOM.slug)
        self.campaigns = {f"copy-{each.pk}": each for each in in_dictionary_order(runs)}

    def starter_choices(self) -> list[GameChoice]:
        return [
            GameChoice(slug, each.title, each.pitch, is_starter=True) for slug, each in starters().items()
        ]

    def other_choices(self) -> list[GameChoice]:
        copies = [
            GameChoice(
                key,
                f"A copy of {each.house_rules['title']}",
                f"As {each} plays it, with its library.",
                icon="document-duplicate",
            )
            for key, each in self.campaigns.items()
        ]
        file_help = "One that you saved, or were sent by another table."
        return [
            GameChoice(EMPTY, "An empty game", "Describe it in a few forms, with no code.", icon="pencil"),
            *copies,
            GameChoice(FILE, "A game file", file_help, icon="arrow-up-tray"),
        ]

    def chosen(self, choice: str, *, title: str, upload: GameFile | None) -> GameFile | None:
        """Return the game and library of a choice, or None for a built-in game. An empty one gets `title`."""
        if choice in self.campaigns:
            return game_file_of(self.campaigns[choice], with_secrets=True)
        if choice in starters():
            return starters()[choice].file
        if choice == EMPTY:
            return GameFile(Game.read({"title": title}))
        return upload if choice == FILE else None


def current_slug(slug: str) -> str:
    """Return the slug of the starter that has replaced this one, or else the same slug."""
    return next((each.slug for each in starters().values() if slug in each.former_slugs), slug)


def game_slugs() -> list[str]:
    """Return the choices that anyone has: the built-in games, an empty game and the starters."""
    return [*SYSTEMS, *starters()]


def start_chosen_game(
    *,
    gm: User,
    name: str,
    choice: str,
    upload: GameFile | None = None,
    time_zone: str = "UTC",
    played_before: int = 0,
) -> Campaign:
    """Start a campaign of a built-in game, or of one of the GM's `GameSources`."""
    if game := GameSources(gm).chosen(choice, title=name, upload=upload):
        return start_campaign_with_own_game(
            gm=gm, name=name, game=game, time_zone=time_zone, played_before=played_before
        )
    return start_campaign(gm=gm, name=name, game=choice, time_zone=time_zone, played_before=played_before)


@transaction.atomic
def start_campaign_with_own_game(
    *, gm: User, name: str, game: GameFile, time_zone: str, played_before: int = 0
) -> Campaign:
    campaign = start_campaign(
        gm=gm, name=name, game=CUSTOM.slug, house=game.game, time_zone=time_zone, played_before=played_before
    )
    for shared_as, rows in game.libraries.items():
        import_rows(campaign=campaign, gm=gm, rows=as_table_rows(rows), shared_as=shared_as)
    return campaign
