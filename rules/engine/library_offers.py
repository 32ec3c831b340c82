"""Turns library rows into offers for API clients, which can't use a form's picker."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.engine.draft import AnyDraft, Offer
from rules.engine.refusals import Malformed
from rules.engine.spelling import find_match

MAX_ROWS_OF_A_KIND = 200
MAX_OFFERS = 1000


def library_offers(draft: AnyDraft) -> Iterator[Offer]:
    """Yield an offer for each row that the sheet lacks, if the row alone fills in a step, up to a limit."""
    return islice(_offers_of_rows(draft), MAX_OFFERS)


def _offers_of_rows(draft: AnyDraft) -> Iterator[Offer]:
    ruleset, offered = draft.ruleset, {repr(offer.step.to_json()) for offer in draft.offers}
    for spec in (each for each in ruleset.rules.pick_specs.values() if each.is_offered(draft.sheet)):
        for field in (each for each in spec.name_fields if each.adds and each.path == "name"):
            on_sheet = ruleset.rules.catalog.by_key[field.kind].names_on(draft.sheet)
            for row in ruleset.library.rows(field.kind, with_secrets=draft.by_gm)[:MAX_ROWS_OF_A_KIND]:
                values = field.values_for(row.kind, row.name, min(row.point_values, default=None), row.under)
                with suppress(Malformed):
                    step = spec.read(values, draft.sheet)
                    if repr(step.to_json()) not in offered and not find_match(row.name, on_sheet):
                        yield draft.offer(step)
