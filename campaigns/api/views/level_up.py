"""The endpoints for levelling up, for a character's player or a GM."""

from uuid import uuid4

from django.http import HttpResponse
from ninja import Router

from campaigns.advancement import dice, dice_first
from campaigns.api import answers, bodies, presenting
from campaigns.api.access import ANY_TOKEN
from campaigns.api.idempotency import Key, answer_once
from campaigns.api.steps import (
    add_to_refusal,
    questions_about,
    read_dice_first_step_type,
    read_picks,
    read_rolled_step_type,
)
from campaigns.approvals import submission
from campaigns.approvals.drafts import in_order
from campaigns.approvals.queue import known_names, try_steps, with_known_names
from campaigns.characters.access import character_for
from campaigns.characters.ledger import require_active, require_may_pick
from campaigns.common import rate_limits
from campaigns.goals import plans
from campaigns.players.requests import Request
from rules.engine import limits
from rules.engine.refusals import Refusal

router = Router(tags=["Levelling up"])

CHARACTER = "/characters/{id:character_id}"


@router.get(f"{CHARACTER}/offers", response=answers.Offers, auth=ANY_TOKEN, summary="List offers")
def list_offers(request: Request, character_id: int) -> answers.Offers:
    """List the steps that the game suggests now, each with its price or refusal. Others may be legal too."""
    access = character_for(request.user, character_id, change=True)
    require_may_pick(access.character)
    return answers.Offers(version=access.character.version, offers=presenting.offers(try_steps(access, ())))


@router.post(f"{CHARACTER}/preview", response=answers.Preview, auth=ANY_TOKEN, summary="Preview steps")
def preview(request: Request, character_id: int, body: bodies.Picks) -> answers.Preview:
    """Show what the steps would do, and what could follow. This changes nothing, so any token may ask."""
    access = character_for(request.user, character_id, change=True)
    require_may_pick(access.character)
    steps = in_order(access.character, with_known_names(access, read_picks(access, body.steps)))
    return presenting.preview(access.character, try_steps(access, steps), questions_about(access, steps))


@router.post(f"{CHARACTER}/submit", response=answers.Outcome, summary="Submit steps")
def submit(
    request: Request, character_id: int, body: bodies.Submission, idempotency_key: Key
) -> HttpResponse:
    """Record the steps at once, or send them to the GM as a proposal if any of them is gated."""
    access = character_for(request.user, character_id, change=True)

    def send() -> answers.Outcome:
        steps = read_picks(access, body.steps)
        with add_to_refusal(questions := questions_about(access, steps)):
            outcome = submission.submit(
                character=access.character,
                author=request.user,
                steps=steps,
                seen=body.version,
                story=body.story,
                write_ins=body.read_write_ins(),
                idempotency_key=uuid4(),
            )
        return presenting.outcome(outcome, questions)

    return answer_once(request, idempotency_key, body, send)


@router.post(f"{CHARACTER}/roll", response=answers.Entry, summary="Take a step with dice")
def roll(request: Request, character_id: int, body: bodies.Roll, idempotency_key: Key) -> HttpResponse:
    """Roll on the site and record the step. An undone or refused roll keeps its choices and dice."""
    access = character_for(request.user, character_id, change=True)
    character = access.character

    def record() -> answers.Entry | Refusal:
        step_type = read_rolled_step_type(character.system, body.step)
        questions = list(
            known_names(access).near_misses_in_fields(step_type.name_fields, body.step, character.sheet)
        )
        with add_to_refusal(questions):
            outcome = dice.roll(
                character=character,
                author=request.user,
                step_type=step_type,
                choices=body.step,
                write_ins=body.read_write_ins(),
                seen=body.version,
                story=body.story,
                idempotency_key=uuid4(),
            )
        if isinstance(outcome, Refusal):
            return outcome
        return presenting.entry(outcome).model_copy(update={"did_you_mean": questions})

    return answer_once(request, idempotency_key, body, record)


@router.post(f"{CHARACTER}/roll-first", response=answers.KeptDice, summary="Roll a stage of creation")
def roll_first(request: Request, character_id: int, body: bodies.RollFirst) -> answers.KeptDice:
    """Roll a stage's dice and keep them, for `submit`. They fall once, so a repeat gets the same ones."""
    access = character_for(request.user, character_id, change=True)
    kept = dice_first.roll_first(
        character=access.character,
        author=request.user,
        step_type=read_dice_first_step_type(access.character.system, body.step),
        choices=body.step,
        earlier=read_picks(access, body.after),
    )
    return answers.KeptDice(step=kept.step.to_json(), line=kept.lines[0])


@router.post(f"{CHARACTER}/plan", response=answers.Plan, auth=ANY_TOKEN, summary="Plan a route to a goal")
def plan(request: Request, character_id: int, body: bodies.Goal) -> answers.Plan:
    """Plan a route, counting waiting proposals as approved. This changes nothing, so any token may ask."""
    access = character_for(request.user, character_id, change=True)
    character = access.character
    require_active(character)
    rate_limits.PLANS.consume(request)
    goal = known_names(access).respell_sheet(body.goal, character.sheet)
    # Refuse a malformed goal here, since `plan_for` would only report it as impossible.
    limits.check_sheet(plans.goal_sheet(character.system, character.sheet, goal), "The goal")
    return presenting.plan(plans.plan_for(character, goal, try_steps(access, ())))
