"""schemathesis against the API's own document, in this process, on the demo's campaigns.

Set FUZZ_EXAMPLES for a deeper run.
"""

import os
from collections import defaultdict
from uuid import uuid4

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from campaigns.api.tokens import create_token
from campaigns.approvals.new_characters import create_character
from campaigns.approvals.queue import queue_of
from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character, Entry
from campaigns.demo.building import add_demo
from campaigns.demo.libraries import LIBRARIES
from campaigns.players.models import User
from rules.games.custom.files import read_game_file
from tests.game_editor.stages import game_text

pytestmark = pytest.mark.postgres

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 15))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture
def schema(kept_connection):
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    schema.config.generation.update(with_security_parameters=False)
    return schema


@st.composite
def corrupted(draw, value):
    """Return the valid JSON unchanged, or with one part replaced by arbitrary JSON."""
    if not (isinstance(value, dict) and value):
        return draw(JSON)
    key = draw(st.sampled_from([None, *sorted(value.keys() - {"step"})]))
    return value if key is None else value | {key: draw(corrupted(value[key]))}


class Demo:
    def __init__(self):
        add_demo("unused")
        gm = User.objects.get(username="gm")
        secret = create_token(user=gm, name="Fuzz", can_write=True)
        # In process, schemathesis asks for gzip and can't read it.
        self.headers = {"Authorization": f"Bearer {secret}", "Accept-Encoding": "identity"}
        self.characters = list(Character.objects.order_by("pk"))
        self.can_roll = [
            each
            for each in self.characters
            if each.campaign.system.rules.rolls and each.announcement.to_spend
        ]
        rolled = start_campaign(
            gm=gm, name="Rolled", game="custom", house=read_game_file(game_text("percentile")).game
        )
        self.being_made = create_character(campaign=rolled, actor=gm, name="Oru", idempotency_key=uuid4())
        marking = read_game_file('title = "Marked"\nawards.Lesson.players = true').game
        marked = start_campaign(gm=gm, name="Marked", game="custom", house=marking)
        self.can_mark = create_character(campaign=marked, actor=gm, name="Ila", idempotency_key=uuid4())
        self.proposals = list(queue_of(gm))
        self.steps = defaultdict(dict)
        for entry in Entry.objects.select_related("campaign").order_by("pk"):
            for step in entry.steps:
                self.steps[entry.campaign.game][step["step"]] = {
                    k: v for k, v in step.items() if k != "rolls"
                }

    def use_real_data(self, case, draw):
        """Put in real ids, to get past 404, and real steps, which the OpenAPI document can't describe."""
        character = draw(st.sampled_from(self.can_roll if case.path.endswith("/roll") else self.characters))
        proposal = draw(st.sampled_from(self.proposals))
        ids = {"campaign_id": character.campaign_id, "character_id": character.pk, "proposal_id": proposal.pk}
        case.path_parameters = {name: ids[name] for name in case.path_parameters}
        if case.path.endswith("/import") and draw(st.booleans()):
            case.body, case.query = LIBRARIES[character.campaign.game].encode(), {}
        if not isinstance(case.body, dict) or draw(st.integers(0, 3)) == 3:
            return
        if case.path.endswith("/roll-first"):
            case.path_parameters = {"character_id": self.being_made.pk}
            stage = {"step": "assign", "stage": "Body and spirit"}
            case.body = {"step": draw(st.one_of(st.just(stage), corrupted(stage)))}
            return
        if case.path.endswith("/take"):
            case.path_parameters = {"character_id": self.can_mark.pk}
            case.body = draw(st.just({"award": "Lesson"}) | corrupted({"roll_id": 1}))
        if case.path == "/api/campaigns":
            games = [{"game": "fate-core"}, {"game_file": 'title = "Ash"'}]
            case.body = {"name": "Ash"} | draw(st.sampled_from(games).flatmap(corrupted))
        system, steps = character.system, self.steps[character.campaign.game]
        kinds = {"award": system.rules.awards, "roll": system.rules.rolls}.get(
            case.path.split("/")[-1], system.rules.picks
        )
        step = st.sampled_from([steps.get(key, {"step": key}) for key in kinds or steps]).flatmap(corrupted)
        real = {
            "version": st.just(character.version),
            "revision": st.just(proposal.revision),
            "characters": st.just([character.pk]),
            "starts_at": st.just("2099-01-09T19:00:00+01:00"),
            "step": step,
            "steps": st.lists(step, min_size=1, max_size=2),
            "sheet": corrupted(character.sheet_json),
            "goal": corrupted(character.sheet_json),
        }
        case.body = {name: draw(real[name]) if name in real else value for name, value in case.body.items()}
        if case.path.endswith("/dice") and draw(st.integers(0, 3)) < 3:
            stats = system.extras.rolling.rollables(character.sheet, character.ruleset.house)
            rolls = [{"formula": "2d6+1"}, *({"stat": each.key} for each in stats)]
            case.body = draw(st.sampled_from(rolls) | st.sampled_from(rolls).flatmap(corrupted))
        case.headers["Idempotency-Key"] = str(uuid4())


def fuzz(operation, demo):
    """Send generated requests, and return the statuses of the responses."""
    statuses = set()

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode]), st.data())
    def run(case, data):
        demo.use_real_data(case, data.draw)
        with transaction.atomic():
            statuses.add(case.call_and_validate(headers=demo.headers, checks=CHECKS).status_code)
            transaction.set_rollback(True)

    run()
    return statuses


@pytest.mark.slow
def test_no_request_crashes_and_every_answer_fits_the_document(schema):
    demo = Demo()

    met = {each.ok().label: fuzz(each.ok(), demo) for each in schema.get_all_operations()}

    assert met
    assert {label: statuses for label, statuses in met.items() if 200 not in statuses} == {}
