"""Conversion of the site's objects to the API's response schemas."""

from collections.abc import Iterable

from campaigns.api import answers
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import ProposalPreview, preview_proposal
from campaigns.approvals.proposed_items import ProposedItem
from campaigns.campaign.models import Seat
from campaigns.characters.models import Character, Entry
from campaigns.goals.plans import Plan
from campaigns.players.models import User
from rules.engine.dice import DiceStep
from rules.engine.draft import AnyDraft
from rules.engine.facts import Change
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
    return answers.Character(
        id=character.pk,
        campaign_id=character.campaign_id,
        name=character.name,
        player=_username(character.player),
        status=character.status,
        summary=character.tagline,
    )


def entry(entry: Entry) -> answers.Entry:
    return answers.Entry(
        character_id=entry.character_id,
        number=entry.number,
        created_at=entry.created_at,
        author=_username(entry.author),
        approver=_username(entry.approver),
        imported=entry.is_imported,
        steps=entry.steps,
        lines=entry.summary["lines"],
        changes=_changes(entry.changes),
        story=entry.story,
        undo=entry.undo,
        undone_by=entry.undone_by.number if entry.undone_by else None,
        game_session=entry.game_session.number if entry.game_session else None,
    )


def offers(draft: AnyDraft) -> list[answers.Offer]:
    return [
        answers.Offer(
            step=_without_rolls(offer.step),
            line=offer.step.describe_with_rules(draft.house),
            price=offer.price,
            gated=offer.gated,
            needs_dice=offer.step.is_rolled,
            refusal=_str_or_none(offer.refusal),
        )
        for offer in [*draft.offers, *library_offers(draft)]
    ]


def preview(character: Character, draft: AnyDraft, questions: list[str]) -> answers.Preview:
    return answers.Preview(
        version=character.version,
        sheet=draft.sheet.to_full_json(draft.house),
        changes=_changes(draft.changes),
        price=draft.price,
        gated=draft.gated,
        left_to_pick=draft.left_to_pick,
        refusal=_str_or_none(draft.refusal),
        offers=offers(draft),
        did_you_mean=questions,
    )


def proposal(proposal: Proposal, *, for_gm: bool) -> answers.Proposal:
    preview = preview_proposal(proposal, for_gm=for_gm) if proposal.is_waiting else ProposalPreview(proposal)
    return answers.Proposal(
        id=proposal.pk,
        character=character(proposal.character),
        status=proposal.status,
        revision=proposal.revision,
        author=_username(proposal.author),
        sent_at=proposal.sent_at,
        steps=proposal.steps_json,
        lines=proposal.lines,
        story=proposal.story,
        price=proposal.price,
        changes=_changes(preview.changes),
        refusal=_str_or_none(preview.refusal),
        items=[_proposed_item(each) for each in preview.items],
        reason=proposal.reason,
        entry_number=proposal.entry.number if proposal.entry else None,
    )


def _proposed_item(proposed: ProposedItem) -> answers.ProposedItem:
    finding = proposed.finding
    return answers.ProposedItem(
        kind=finding.item.kind,
        name=finding.item.name,
        description=proposed.description,
        in_library=finding.row is not None,
        requirements=[
            answers.Requirement(text=each.text, status=each.status) for each in finding.shown_requirements
        ],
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
        route = answers.Route(
            entries=[[_without_rolls(step) for step in entry.steps] for entry in plan.route.entries],
            cost=plan.route.cost,
            is_cheapest=plan.route.is_cheapest,
            notes=[*plan.route.notes, *plan.library_warnings],
        )
    return answers.Plan(
        wants=_changes(plan.unmet_changes),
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


def _changes(changes: Iterable[Change]) -> list[answers.Change]:
    return [answers.Change(**change._asdict()) for change in changes]


def _username(user: User | None) -> str | None:
    return user.username if user else None


def _str_or_none(value: object) -> str | None:
    return str(value) if value else None
