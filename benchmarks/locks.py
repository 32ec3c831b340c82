"""How long the largest writes hold the lock, in campaigns of 100 characters and 500 game sessions."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from uuid import uuid4

from benchmarks.report import judged, print_table
from campaigns.advancement.close_out import Answers, catch_up
from campaigns.advancement.mending import Mend, mend_close_out
from campaigns.advancement.undo import close_out_entries, undo
from campaigns.characters.log_lines import MAX_LOG_LINES, LogPlan, bring_in_log
from campaigns.characters.models import LogLine
from campaigns.common.editing import Edit
from campaigns.deletion.operations import delete_campaign, delete_character
from campaigns.demo.table import step
from campaigns.game_editor.game_drafts import game_draft_of
from campaigns.game_editor.saving import preview_game_draft, save_game_draft
from campaigns.pages.renumbering import renumber
from harness.sample_campaign import STORY, SampleCampaign, build_sample_campaign
from harness.transactions import transactions_of
from rules.games.custom.definition import Renaming

CHARACTERS, ENTRIES = 100, 2000
MAX_SECONDS = 2

Writes = Iterator[tuple[str, Callable[[], object]]]


def ledger_writes(sample: SampleCampaign) -> Writes:
    """Yield each write of a Ron D6 campaign. Each must have been made before the next is asked for."""
    campaign, gm, table = sample.campaign, sample.gm, sample.table
    first, party = campaign.game_sessions.get(number=1), list(campaign.characters.all())
    points = campaign.system.read_steps([step("award_points", points=4)])
    answers = Answers(party={"points": 4})

    mends = [Mend(each, undo=[1], steps=points) for each in party]
    mend = partial(mend_close_out, game_session=first, gm=gm, answers=answers, mends=mends)
    yield "mend game session 1", partial(mend, idempotency_key=uuid4())

    undo_first = partial(undo, undos=close_out_entries(first), author=gm, reason="Wrong night.")
    yield "undo its awards", partial(undo_first, idempotency_key=uuid4())

    everyone = partial(
        catch_up,
        game_session=first,
        gm=gm,
        answers=answers,
        present=party,
        awards=dict.fromkeys(party, points),
    )
    yield "catch everyone up on it", partial(everyone, idempotency_key=uuid4())

    yield "close out", partial(table.close_out, "Again", "", party, points=3)
    yield "change a house rule", partial(table.change_house_rules, toughness_base=10)

    lines = [LogLine(character=party[n % len(party)], points=n, text=STORY) for n in range(MAX_LOG_LINES)]
    bring_in = partial(bring_in_log, campaign=campaign, gm=gm, lines=lines, seen=LogPlan(lines).fingerprint)
    yield "import a log of 5,000 lines", bring_in

    name = f"renumber the references in {campaign.entries.filter(story=STORY).count():,} stories"
    yield name, partial(renumber, campaign=campaign, gm=gm, edit=Edit("", 0, 12))

    yield "delete a character", partial(delete_character, character=party[0], actor=gm)
    yield "delete the campaign", partial(delete_campaign, campaign=campaign, gm=gm)


def game_writes(sample: SampleCampaign) -> Writes:
    """Yield each write of a campaign with a game of its own."""
    campaign, gm = sample.campaign, sample.gm
    yield "close out, in a game of your own", partial(sample.table.close_out, "Again", "", sample.party, xp=3)

    campaign.refresh_from_db()
    draft = game_draft_of(campaign)
    draft.definition = campaign.ruleset.house.after(
        [Renaming(kind="balance", old="XP", new="Marks")]
    ).to_json()
    draft.save()
    reviewed = preview_game_draft(game_draft_of(campaign)).fingerprint
    yield "rename its balance", partial(save_game_draft, campaign=campaign, gm=gm, reviewed=reviewed)


def measure(writes: Writes) -> Iterator[list[object]]:
    for name, write in writes:
        began = perf_counter()
        longest = max(transactions_of(write), key=lambda each: each.seconds)
        held = judged(f"{longest.seconds:.2f}", longest.seconds <= MAX_SECONDS)
        yield [name, held, f"{longest.cpu_seconds:.2f}", longest.queries, f"{perf_counter() - began:.1f}"]


def main() -> None:
    build = partial(build_sample_campaign, characters=CHARACTERS, entries=ENTRIES)
    head = ["write", "longest lock, s", "its CPU, s", "its queries", "the whole write, s"]
    print_table(head, measure(ledger_writes(build("ron-d6", is_mendable=True))))
    print_table(head, measure(game_writes(build("custom"))))
