"""The pages that read a library, with none and with 2,000 talents, and the largest import."""

from collections.abc import Callable
from functools import partial
from statistics import median

from django.urls import reverse

from benchmarks.report import milliseconds, print_table
from campaigns.approvals.drafts import replace_picks
from campaigns.transfer.library_import import import_library_file
from harness.queries import queries_of
from harness.sample_campaign import SampleCampaign, build_sample_campaign
from harness.visits import Browser, visits
from rules.engine.library.rows import MAX_ROWS

ROUNDS = 21
TALENTS = 2000
DESCRIPTION = "Once a scene, when you would be hit, move two steps and make the attacker roll again. " * 2


def library_file(rows: int) -> bytes:
    """Return talents that each have a description and three requirements."""
    lines = (
        f'talent,Knack {n},1-{n % 5 + 1},"Agility {n % 9 + 1}D, Dodge 2 or Stealth 2, not Knack {n + 1}",'
        f'"{DESCRIPTION}"'
        for n in range(rows)
    )
    return "\n".join(["kind,name,points,requires,description", *lines]).encode()


def fill(sample: SampleCampaign, rows: int) -> None:
    import_library_file(campaign=sample.campaign, gm=sample.gm, contents=library_file(rows))


def measure(send: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> str:
    times = []
    for _ in range(ROUNDS):
        prepare()
        times.append(milliseconds(send))
    prepare()
    return f"{median(times):.0f} ms, {len(queries_of(send))} queries"


def main() -> None:
    sample = build_sample_campaign("ron-d6")
    usual = {visit.page: visit for visit in visits(sample) if visit.page in ("sheet", "pick", "queue")}
    without = {page: measure(visit.send, visit.prepare) for page, visit in usual.items()}
    fill(sample, TALENTS)
    rows = [[page, without[page], measure(visit.send, visit.prepare)] for page, visit in usual.items()]

    character = sample.party[1]
    assert character.player
    player, advance = Browser(character.player), sample.campaign.system.read_steps([{"step": "advance"}])
    sample.table.award([character], {"step": "grant_advancement"})
    replace_picks(character=character, author=character.player, steps=advance)
    picker = partial(
        player.post_with_htmx,
        reverse("level_up", args=[character.pk]),
        "level-up",
        browse="1:gain_talent.name",
    )
    tab = partial(player.get, reverse("library", args=[sample.campaign.pk]))
    rows += [
        ["opening the picker", "", measure(picker)],
        ["searching it", "", measure(partial(picker, browsing="gain_talent.name", search="knack 19"))],
        ["the Library tab", "", measure(tab)],
    ]
    print_table(["request", "no library", f"{TALENTS:,} talents"], rows)
    print(f"The picker's answer is {len(picker().content) / 1000:.1f} kB, compressed.")
    fill(sample, TALENTS + 1)
    print(f"The first picker after a change takes {milliseconds(picker):.0f} ms.")
    print(f"Importing {MAX_ROWS:,} rows takes {milliseconds(partial(fill, sample, MAX_ROWS)):.0f} ms.")
