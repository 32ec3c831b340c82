"""Reads the steps in a request, and says where to send one that came to the wrong endpoint."""

from collections.abc import Sequence

from campaigns.approvals.drafts import require_picks
from campaigns.characters.access import Access
from rules.engine.dice import AnyRolledStep
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.system import AnySystem
from rules.engine.words import join_words


def read_picks(access: Access, steps: Sequence[Json]) -> list[AnyStep]:
    system = access.character.campaign.system
    for key in map(_key, steps):
        if key in system.rules.rolls:
            raise Refusal(f"The step {key} needs dice, so it is sent alone to the character's /roll.")
        if key in system.rules.awards and access.is_gm:
            raise Refusal(f"The step {key} is an award, so it is sent to the campaign's /award.")
    picks = system.read_steps(steps)
    require_picks(picks)
    return picks


def read_rolled_kind(system: AnySystem, step: Json) -> type[AnyRolledStep]:
    if not system.rules.rolls:
        raise Refusal(f"No step of {system.title} needs dice. Send it to the character's /submit.")
    if _key(step) not in system.rules.rolls:
        raise Refusal(f"The step must be one that needs dice: {join_words(system.rules.rolls, 'or')}.")
    return system.rules.rolls[_key(step)]


def read_award(system: AnySystem, step: Json) -> AnyStep:
    if _key(step) not in system.rules.awards:
        raise Refusal(f"The step must be an award: {join_words(system.rules.awards, 'or')}.")
    return system.read_step(step)


def _key(step: Json) -> str:
    return str(step.get("step"))
