"""The messages that follow a submission or an award."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest

from campaigns.approvals.models import Proposal
from campaigns.characters.ledger import recorded_with
from campaigns.characters.models import Character, Entry
from campaigns.characters.undoing import is_self_undoable
from campaigns.common.forms import MAX_STORY
from campaigns.players.models import User
from campaigns.players.requests import Request
from rules.engine.step_lines import as_sentence
from rules.engine.words import join_words


def show_outcome(request: Request, outcome: Entry | Proposal) -> None:
    """Say what a submission did, unless it can be taken back. The sheet then says so, beside that button."""
    character = outcome.character
    if isinstance(outcome, Proposal):
        title = character.system.presentation.gm_title
        messages.success(request, f"Sent to the {title}. The sheet changes once it is approved.")
    elif not is_self_undoable(outcome, character, request.user):
        messages.success(request, entry_in_words(outcome, request.user))


def entry_in_words(entry: Entry, reader: User) -> str:
    subject = "You" if entry.character.player_id == reader.pk else str(entry.character)
    return as_sentence(subject, entry.summary["lines"])


def show_awarded(request: HttpRequest, characters: Sequence[Character], idempotency_key: UUID) -> None:
    """Show what an award did. Characters who got the same share a sentence."""
    entries, names = recorded_with(characters, idempotency_key), defaultdict(list)
    for character in characters:
        if entry := entries.get(character.pk):
            names[tuple(entry.summary["lines"])].append(str(character))
    messages.success(request, " ".join(as_sentence(join_words(who), lines) for lines, who in names.items()))


def show_unsent_story(request: HttpRequest) -> None:
    """Repeat the story that was typed into a form that can't take it any more, so that it isn't lost."""
    if story := request.POST.get("story", "").strip():
        messages.info(request, f"This was not sent: “{story[:MAX_STORY]}”")
