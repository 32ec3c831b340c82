"""Conversion of the site's objects to the API's response schemas."""

from campaigns.api import answers
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import ProposalPreview, ProposedItem, preview_proposal
from campaigns.campaign.models import Seat
from campaigns.characters.ledger import why_unfinished
from campaigns.characters.models import Character, Entry
from campaigns.goals.plans import Plan
from campaigns.play.mark_values import MarkValue
from campaigns.play.models import StashChange
from campaigns.players.models import User
from rules.engine.dice import DiceStep
from rules.engine.draft import AnyDraft
from rules.engine.library_offers import library_offers
from rules.engine.model import Json
from rules.engine.step import AnyStep


def campaign(seat: Seat) -> answers.Campaign:
    return answers.Campaign(
        id=seat.campaign_id,
        name=seat.campaign.name,
        system=seat.campaign.game,
        role=seat.role,
        archived=seat.campaign.is_archived,
    )


def character(character: Character) -> answers.Character:
    return answers.Character.of(
        character,
        shown_name=str(character),
        player=_username(character.player),
        status=character.public_status,
        summary=character.tagline,
        shared_as=character.shared_as or None,
    )


def mark_value(value: MarkValue) -> answers.MarkValue:
    mark = value.mark
    return answers.MarkValue.of(
        mark,
        name=value.copy_name or mark.label,
        value=value.value,
        text=str(value),
        ticked=list(mark.ticked(value.stored)) if mark.has_single_boxes else None,
    )


def mark(value: MarkValue) -> answers.Mark:
    copies = [mark_value(each) for each in value.copies]
    return answers.Mark.of(mark_value(value), harm=value.mark.is_harm, copies=copies)


def stash_change(change: StashChange, text: str) -> answers.StashChange:
    return answers.StashChange.of(change, author=_username(change.author), text=text)


def entry(entry: Entry) -> answers.Entry:
    return answers.Entry.of(
        entry,
        author=_username(entry.author),
        approver=_username(entry.approver),
        imported=entry.is_imported,
        lines=entry.summary["lines"],
        undone_by=entry.undone_by.number if entry.undone_by else None,
        game_session=entry.game_session.number if entry.game_session else None,
    )


def offers(draft: AnyDraft) -> list[answers.Offer]:
    return [
        answers.Offer.of(
            offer,
            step=_without_rolls(offer.step),
            line=offer.step.describe_with_rules(draft.house),
            needs_dice=offer.step.is_rolled,
            refusal=_str_or_none(offer.refusal),
        )
        for offer in [*draft.offers, *library_offers(draft)]
    ]


def preview(character: Character, draft: AnyDraft, questions: list[str]) -> answers.Preview:
    return answers.Preview.of(
        draft,
        version=character.version,
        sheet=draft.sheet.to_full_json(draft.house),
        refusal=_str_or_none(draft.refusal or why_unfinished(character, draft.steps)),
        offers=offers(draft),
        did_you_mean=questions,
    )


def proposal(proposal: Proposal, *, for_gm: bool) -> answers.Proposal:
    preview = preview_proposal(proposal, for_gm=for_gm) if proposal.is_waiting else ProposalPreview(proposal)
    return answers.Proposal.of(
        proposal,
        character=character(proposal.character),
        author=_username(proposal.author),
        claimed_by=_username(proposal.claimant.user if proposal.claimant else None),
        steps=proposal.steps_json,
        changes=preview.changes,
        refusal=_str_or_none(preview.refusal),
        items=[_proposed_item(each) for each in preview.items],
        entry_number=proposal.entry.number if proposal.entry else None,
    )


def _proposed_item(proposed: ProposedItem) -> answers.ProposedItem:
    finding = proposed.finding
    return answers.ProposedItem.of(
        finding.item,
        description=proposed.description,
        in_library=finding.row is not None,
        requirements=finding.shown_requirements,
        objection=_str_or_none(finding.reasons),
    )


def outcome(outcome: Entry | Proposal, questions: list[str]) -> answers.Outcome:
    if isinstance(outcome, Proposal):
        return answers.Outcome(
            result="proposed", entry=None, proposal=proposal(outcome, for_gm=False), did_you_mean=questions
        )
    return answers.Outcome(result="recorded", entry=entry(outcome), proposal=None, did_you_mean=questions)


def plan(plan: Plan) -> answers.Plan:
    route = None
    if plan.route:
        route = answers.Route.of(
            plan.route,
            entries=[[_without_rolls(step) for step in entry.steps] for entry in plan.route.entries],
            notes=[*plan.route.notes, *filter(None, [plan.now.obstacle])],
        )
    return answers.Plan(
        wants=[answers.Change.of(each) for each in plan.unmet_changes],
        impossible=_str_or_none(plan.impossible),
        route=route,
        next_steps=[_without_rolls(step) for step in plan.now.steps],
        free_choice=_str_or_none(plan.now.free_choice),
        odds=[
            answers.Odds(what=odds.what, by=moment, chance=float(chance))
            for odds in plan.odds
            for moment, chance in odds.by
        ],
    )


def _without_rolls(step: AnyStep) -> Json:
    """Return the step as a client should send it, which is without `rolls`."""
    return step.choices_json() if isinstance(step, DiceStep) else step.to_json()


def _username(user: User | None) -> str | None:
    return user.username if user else None


def _str_or_none(value: object) -> str | None:
    return str(value) if value else None
