"""Where a sheet's things and numbers come from, in a player's words."""

from collections.abc import Sequence

from rules.engine.names import normalize_name
from rules.engine.words import join_words
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Stat
from rules.games.custom.notation import write_amount, write_number
from rules.games.custom.steps.creation import write_own_value
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.words import PlayerWords

# Where an amount is from, and the amount.
Added = tuple[str, int]


def explain_stat(values: SheetValues, stat: Stat) -> str:
    """Return such as "From Fighter 2" or "15, and 2 from Soldier". Return "" if there is nothing to say."""
    sentences = []
    if sources := values.granted_by(stat):
        sentences.append(f"From {join_words(_source_at_row(each, stat) for each in sources)}")
    choices = _choices_to_name(values, stat)
    added = [(each.source.name, each.amount) for each in values.additions(stat.name)]
    if not sources and (picked := _added_by_picks(values, stat, choices)):
        added = [*picked, *added]
    elif choices:
        sentences.append(f"Picked for {join_words(choices)}")
    if added and not (stat.has_ratings or sources or values.own_value(stat)):
        sentences.append(f"From {join_words(name for name, _ in added)}")
    elif added:
        base = values.value(stat) - sum(amount for _, amount in added)
        notation = stat.group.show
        own = write_amount(notation, base) if stat.score and base > 0 else write_own_value(stat, base)
        sentences.append(_sum_in_words(own if base else "", added, notation))
    if records := [each.name for each in values.choices_by_pick.get(stat.name, ()) if each.record]:
        sentences.append(f"In {join_words(records)}")
    return ". ".join(sentences)


def explain_derived(values: SheetValues, derived: Derived) -> str:
    """Return such as "2 from the CON modifier, and 10 from Fighter", or "" if nothing adds to it."""
    added = [(each.source.name, each.amount) for each in values.additions(derived.name)]
    if not added:
        return ""
    base, formula = values.derived(derived) - sum(amount for _, amount in added), derived.formula
    words, notation = PlayerWords(values.book), values.book.notation_of(derived)
    if base and formula.names and (source := words.exact_number(formula) or words.inputs(formula.root)):
        return _sum_in_words("", [(source, base), *added], notation)
    return _sum_in_words(write_number(notation, base) if base else "", added, notation)


def _added_by_picks(values: SheetValues, stat: Stat, choices: Sequence[str]) -> list[Added]:
    """Return what each choice has added to a rating, or nothing if the picks are all that there is to it."""
    if not choices or stat.group.is_list or stat.group.values or stat.score:
        return []
    picked = [(name, values.picks[name].count(stat.name)) for name in choices]
    before = values.own_value(stat) - sum(times for _, times in picked)
    return picked if before >= stat.group.min and (before or values.additions(stat.name)) else []


def _sum_in_words(base: str, added: Sequence[Added], notation: str) -> str:
    amounts = (
        f"{'−' if amount < 0 else ''}{write_amount(notation, abs(amount))} from {source}"
        for source, amount in added
    )
    *leading, last = filter(None, [base, *amounts])
    return f"{', '.join(leading)}, and {last}" if leading else last


def _source_at_row(source: Stat, granted: Stat) -> str:
    """Return a source's name, with the row from which it grants the stat if that is past the first."""
    row = source.effects.grants[granted.name]
    return f"{source.name} {row}" if row > 1 else source.name


def _choices_to_name(values: SheetValues, stat: Stat) -> list[str]:
    """Return the choices in which a stat was picked, where the sheet doesn't make that plain.

    It does for the levels of a class, for a choice that is named after the stat's group, and for one that
    another of its choices is `among`.
    """
    if stat.group.is_list and stat.has_ratings:
        return []
    group_name = normalize_name(stat.group.name)
    choices = values.choices_by_pick.get(stat.name, ())
    implied = {each.among for each in choices}
    return [
        each.name
        for each in choices
        if not (each.record or each.name in implied or group_name.startswith(normalize_name(each.name)))
    ]
