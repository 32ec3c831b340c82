"""Where a sheet's things and numbers come from, in a player's words."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.engine.names import normalize_name
from rules.engine.words import join_words
from rules.games.custom.active_effects import Addition
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Stat
from rules.games.custom.notation import write_number
from rules.games.custom.steps.creation import write_own_value
from rules.games.custom.values import SheetValues


def explain_stat(values: SheetValues, stat: Stat) -> str:
    """Return such as "From Fighter 2" or "15, and 2 from Soldier". Return "" if there is nothing to say."""
    sentences = []
    if sources := values.granted_by(stat):
        sentences.append(f"From {join_words(_source_at_row(each, stat) for each in sources)}")
    if choices := _choices_to_name(values, stat):
        sentences.append(f"Picked for {join_words(choices)}")
    if additions := values.additions(stat.name):
        base = values.value(stat) - sum(each.amount for each in additions)
        is_in_pips = stat.group.show == "die code" and not stat.score
        write_amount = partial(write_number, "die code" if is_in_pips else "number")
        sentences.append(_sum_in_words(write_own_value(stat, base) if base else "", additions, write_amount))
    return ". ".join(sentences)


def explain_derived(values: SheetValues, derived: Derived) -> str:
    """Return such as "2, and 10 from Fighter", or "" if nothing is added to its formula."""
    additions = values.additions(derived.name)
    base = values.derived(derived) - sum(each.amount for each in additions)
    return _sum_in_words(write_number("number", base) if base else "", additions, str) if additions else ""


def _sum_in_words(base: str, additions: Sequence[Addition], write: Callable[[int], str]) -> str:
    added = join_words(
        f"{'−' * (amount < 0)}{write(abs(amount))} from {source.name}" for source, amount in additions
    )
    return f"{base}, and {added}" if base else added


def _source_at_row(source: Stat, granted: Stat) -> str:
    """Return a source's name, with the row from which it grants the stat if that is past the first."""
    row = source.effects.grants[granted.name]
    return f"{source.name} {row}" if row > 1 else source.name


def _choices_to_name(values: SheetValues, stat: Stat) -> list[str]:
    """Return the choices in which a stat was picked, where the sheet doesn't make that plain.

    It does for the levels of a class, and for a choice that is named after the stat's group.
    """
    if stat.group.is_list and stat.has_ratings:
        return []
    group_name = normalize_name(stat.group.name)
    choices = values.choices_by_pick.get(stat.name, ())
    return [
        each.name for each in choices if not (each.record or group_name.startswith(normalize_name(each.name)))
    ]
