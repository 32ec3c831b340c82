"""Steps as lines of text: what they would do, and what they did."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, chain, pairwise

from rules.engine.names import normalize_name
from rules.engine.step import AnySheet, AnyStep
from rules.engine.words import join_words

MAX_LINES_IN_A_SENTENCE = 4


def describe_steps(steps: Iterable[AnyStep], house: object) -> list[str]:
    """Return a line in the imperative for each distinct step, with a count if it repeats."""
    return with_counts(step.describe_with_rules(house) for step in steps)


def describe_entry(before: AnySheet, steps: Sequence[AnyStep], after: AnySheet, house: object) -> list[str]:
    """Return what the steps did, in the past tense. They must lead from `before` to `after`.

    Bookkeeping steps have lines only in an entry that has no others.
    """
    all_quiet = all(step.quiet for step in steps)
    between = accumulate(
        steps[:-1], lambda sheet, step: step.apply(sheet, house), initial=before.fitted_to(house)
    )
    lines: dict[Hashable, str] = {}
    for index, (step, (old, new)) in enumerate(zip(steps, pairwise(chain(between, [after])), strict=False)):
        if step.quiet and not all_quiet:
            continue
        raised = [normalize_name(str(getattr(step, field))) for field in step.line_fields]
        key = (step.step, *raised) if raised and not step.has_own_line(old, new, house) else index
        lines.pop(key, None)
        lines[key] = step.describe_done(old, new, house)
    return with_counts(lines.values())


def as_sentence(subject: str, lines: Sequence[str]) -> str:
    """Return an entry's lines as one sentence: "You learned the Magic Path Fire.".

    If a line goes on to say what it brought, each has a sentence of its own.
    """
    parts = [line[:1].lower() + line[1:] for line in lines]
    if len(parts) > MAX_LINES_IN_A_SENTENCE:
        shown = MAX_LINES_IN_A_SENTENCE - 1
        parts[shown:] = [f"made {len(parts) - shown} more changes"]
    if any(", and gained " in part or ", and lost " in part for part in parts[:-1]):
        return " ".join(f"{subject} {part}." for part in parts)
    return f"{subject} {join_words(parts)}."


def with_counts(lines: Iterable[str]) -> list[str]:
    """Return each distinct line, with "(×2)" after one that repeats."""
    return [line if times == 1 else f"{line} (×{times})" for line, times in Counter(lines).items()]
