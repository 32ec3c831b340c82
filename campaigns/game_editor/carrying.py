"""Carrying a change of game, and its renames, to all that is outside the ledger."""

from collections.abc import Sequence
from functools import partial

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign
from campaigns.game_editor.access import game_in_play
from campaigns.library.loading import library_of
from campaigns.library.operations import rewrite_library
from rules.engine.catalog import Catalog
from rules.engine.forms import field_key
from rules.engine.library.contents import Library
from rules.engine.library.renaming import with_new_names
from rules.engine.library.rows import RowValues
from rules.engine.model import Json
from rules.engine.spelling import find_match
from rules.engine.step import AnyStep
from rules.games.custom import CUSTOM
from rules.games.custom.definition import Renaming
from rules.games.custom.game import Game
from rules.games.custom.gm_steps import Award
from rules.games.custom.renaming import IN_FORMULAS, name_after, with_keys
from rules.games.custom.steps import RuleStep


def carry_over(campaign: Campaign, game: Game) -> None:
    """Prepare the campaign for its next game. Call it under the campaign's lock."""
    if renames := game.renames_since(game_in_play(campaign)):
        _carry_to_proposals(campaign, renames)
        _carry_to_characters(campaign, renames)
        _carry_to_close_outs(campaign, renames)
    policies = with_keys(campaign.write_in_policies, partial(name_after, renames, "group"))
    library, catalog = library_of(campaign), CUSTOM.for_house_rules(game).rules.catalog
    rewrite_library(campaign, lambda row: fitted_row(row_after(renames, library, row), catalog), policies)


def fitted_row(row: RowValues, catalog: Catalog) -> RowValues:
    """Return the row without points or a parent that its group can't have, so that it can still be used."""
    if (kind := catalog.by_key.get(row.kind)) is None:
        return row
    can_be_under = kind.under and (kind.has_other_parents or find_match(row.under, kind.parents))
    return row._replace(points=row.points if kind.points else "", under=row.under if can_be_under else "")


def step_after(renames: Sequence[Renaming], step: AnyStep) -> AnyStep:
    return step.after(renames) if isinstance(step, RuleStep | Award) else step


def row_after(renames: Sequence[Renaming], library: Library, row: RowValues) -> RowValues:
    """Return a library row with the new names, in its requirements too."""

    def new_name(kind: str, name: str) -> str:
        for each in (each for each in renames if each.kind in IN_FORMULAS):
            name = name_after([each], each.kind, name)
        return name

    return with_new_names(row, library, new_name)._replace(
        **_item_after(renames, {"kind": row.kind, "name": row.name}),
        under=name_after(renames, "stat", row.under),
    )


def _item_after(renames: Sequence[Renaming], item: Json) -> Json:
    """Return anything that has a library's `kind` and a `name`."""
    return item | {
        "kind": name_after(renames, "group", item["kind"]),
        "name": name_after(renames, "stat", item["name"]),
    }


def _carry_to_proposals(campaign: Campaign, renames: Sequence[Renaming]) -> None:
    proposals = Proposal.objects.filter(character__campaign=campaign)
    for proposal in proposals.filter(status__in=Proposal.OPEN).select_related("character__campaign"):
        if (steps := [step_after(renames, step) for step in proposal.steps]) != proposal.steps:
            proposal.set_steps(steps)
        if proposal.counter:
            proposal.counter_json = [step_after(renames, step).to_json() for step in proposal.counter]
        proposal.price = with_keys(proposal.price, partial(name_after, renames, "balance"))
        proposal.write_ins_json = [_item_after(renames, each) for each in proposal.write_ins_json]
        proposal.save()


def _carry_to_characters(campaign: Campaign, renames: Sequence[Renaming]) -> None:
    for character in campaign.characters.all():
        character.marks = _with_field_keys(character.marks, renames, ["track"])
        character.texts = with_keys(character.texts, partial(name_after, renames, "text"))
        character.item_notes = [_item_after(renames, each) for each in character.item_notes]
        character.save(update_fields=["marks", "texts", "item_notes"])


def _carry_to_close_outs(campaign: Campaign, renames: Sequence[Renaming]) -> None:
    """Rename the answers that a catch-up or a mend begins from."""
    renamed = partial(_with_field_keys, renames=renames, kinds=["balance", "award"])
    for game_session in campaign.game_sessions.only("campaign", "answers", "own_answers"):
        answers = renamed(game_session.answers)
        own_answers = {pk: each and renamed(each) for pk, each in game_session.own_answers.items()}
        if (answers, own_answers) != (game_session.answers, game_session.own_answers):
            game_session.answers, game_session.own_answers = answers, own_answers
            game_session.save(update_fields=["answers", "own_answers"])


def _with_field_keys(values: Json, renames: Sequence[Renaming], kinds: Sequence[str]) -> Json:
    """Return a map by `field_key`, with the new names' keys."""
    values = dict(values)
    for rename in renames:
        if rename.kind in kinds and field_key(rename.old) in values:
            values[field_key(rename.new)] = values.pop(field_key(rename.old))
    return values
