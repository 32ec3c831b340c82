"""A game's rules in sentences, for its rules page, its editor and the story of each change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words
from rules.games.custom.definition import Definition
from rules.games.custom.notation import labels_of, write_number
from rules.games.custom.prices import price_in_words
from rules.games.custom.rulebook import Group, Limit, Rule, Rulebook, Stat
from rules.games.custom.values import SheetValues

STEPS_PRICED = 6
HEADINGS = {
    "points": "What characters earn",
    "groups": "What they can improve",
    "derived": "What follows from those",
    "options": "What else they can do",
    "awards": "Awards",
    "checks": "What must always hold",
    "tracks": "What they mark in play",
    "texts": "What they write about",
}
OTHERS = {
    "ask": "A character can add another, with approval.",
    "allow": "A character can add others.",
}
SHOWN_AS = {"dots": "dots", "bonus": "a bonus", "die": "a die", "die code": "a die code"}
TRACKS = {"count": "A count", "boxes": "Boxes to tick", "remaining": "Counts down"}
# Each sentence by what it is about, so that two versions can be compared.
Sentences = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Part:
    """One named thing of a game, in words."""

    # The definition's key for things of its sort.
    section: str
    name: str
    sentences: dict[str, str]
    # A group's listed stats.
    names: Sequence[str] = ()
    # Such as "1→2: 8 XP", for a new character.
    step_prices: Sequence[str] = ()

    @property
    def heading(self) -> str:
        return HEADINGS.get(self.section, "")

    @property
    def text(self) -> str:
        return " ".join(self.sentences.values())


def describe_parts(game: Definition, book: Rulebook) -> Iterator[Part]:
    yield Part("about", "The game", dict(_about(game)))
    for name, balance in book.points.items():
        sentences = {"start": f"A new character has {balance.amount(balance.start)}."}
        singular = {"singular": f"One is called {balance.singular}."} if balance.singular != name else {}
        yield Part("points", name, sentences | singular)
    for name, group in book.groups.items():
        stats = [] if group.is_single else book.listed[group]
        names = [f"{stat.name} ({stat.under})" if stat.under else stat.name for stat in stats]
        yield Part("groups", name, dict(_group(book, group)), names, _step_prices(book, group))
    for name, derived in book.derived.items():
        yield Part("derived", name, {"formula": f"It is {derived.formula.text}."})
    for name, rule in book.options.items():
        yield Part("options", name, dict(_rule(book, rule, "It")))
    for name, award in book.awards.items():
        most = {"most": f"At most {award.max_times} can be given at once."} if award.max_times else {}
        yield Part("awards", name, {"gives": f"It gives {_amounts(book, award.gives) or 'nothing'}."} | most)
    for number, check in enumerate(book.checks, 1):
        formula = f"After a level-up this must still hold: {check.requires.text}."
        yield Part("checks", f"Check {number}", _given(otherwise=check.otherwise, requires=formula))
    for name, track in book.tracks.items():
        limit = (
            f"{' from' if track.show == 'remaining' else ', at most'} {track.max.text}" if track.max else ""
        )
        yield Part("tracks", name, {"show": f"{TRACKS[track.show]}{limit}."})
    for name in game.texts:
        yield Part("texts", name, {})


def _given(**sentences: str) -> dict[str, str]:
    return {topic: sentence for topic, sentence in sentences.items() if sentence}


def _about(game: Definition) -> Sentences:
    yield "title", f"It is called {game.title}."
    yield "gm_title", f"It is run by the {game.gm_title}."
    yield "accent", f"Its colour is {game.accent}."
    yield from _given(credit=game.credit).items()


def _group(book: Rulebook, group: Group) -> Sentences:
    each, one = ("It", "it") if group.is_single else ("Each", "one")
    if not group.is_list:
        yield "start", f"{each} starts at {write_number(group.show, group.start)}."
    if group.max and group.has_ratings:
        yield "max", f"{each} can rise to {_cap(group, group.max)}."
    yield from _ratings(group, each)
    if group.is_open:
        yield "others", OTHERS[group.others]
    if group.max_count:
        yield "max_count", f"A character can have at most {group.max_count.text}."
    raising, lowering = (
        (f"Taking {one}", f"Giving {one} up") if group.is_list else (f"Raising {one}", f"Lowering {one}")
    )
    if group.raise_rule:
        yield from _rule(book, group.raise_rule, raising)
    else:
        yield "raise", f"No player can {'take' if group.is_list else 'raise'} {one}."
    if group.lower_rule:
        yield from _rule(book, group.lower_rule, lowering)
    for stat in book.listed[group]:
        yield from _own_rules(book, stat)


def _ratings(group: Group, each: str) -> Sentences:
    if group.min:
        yield "min", f"{each} can fall to {write_number(group.show, group.min)}."
    if group.values:
        yield (
            "values",
            f"The ratings are {join_words(write_number(group.show, value) for value in group.values)}.",
        )
    if group.show in SHOWN_AS:
        yield "show", f"{each} is shown as {SHOWN_AS[group.show]}."
    if group.labels:
        labels = (f"{label} ({write_number(group.show, value)})" for value, label in labels_of(group).items())
        yield "labels", f"The ladder is {join_words(labels)}."
    if group.under:
        yield "under", f"{each} is under one of {group.under}."
    if group.score:
        yield "score", f"{each} counts as {group.score.text}."
    if group.roll:
        yield "roll", f"{each} rolls {group.roll.text}."


def _cap(group: Group, cap: Formula) -> str:
    if cap.constant is not None:
        return cap.text if group.score else write_number(group.show, cap.constant)
    return "the rating of what it is under" if cap.text.lower() == "parent" else cap.text


def _own_rules(book: Rulebook, stat: Stat) -> Sentences:
    group, name = stat.group, stat.name
    if stat.start != group.start:
        yield f"{name} start", f"{name} starts at {write_number(group.show, stat.start)}."
    if stat.max and stat.max is not group.max:
        yield f"{name} max", f"{name} can rise to {_cap(group, stat.max)}."
    if stat.raise_rule and group.raise_rule and stat.raise_rule is not group.raise_rule:
        usual = set(_rule(book, group.raise_rule, name))
        yield from (each for each in _rule(book, stat.raise_rule, name) if each not in usual)


def _rule(book: Rulebook, rule: Rule, subject: str) -> Sentences:
    sentences = _given(
        cost=f"costs {_amounts(book, rule.cost)}." if rule.cost else "costs nothing.",
        gives=f"gives {_amounts(book, rule.gives)}." if rule.gives else "",
        by=f"moves it by {rule.by.text}." if rule.by else "",
        requires=f"needs {rule.requires.text}." if rule.requires else "",
        otherwise=rule.otherwise and f"may be refused with “{rule.otherwise}”",
        limit=f"can be done {_limit(rule.limit)}." if rule.limit else "",
        approval=f"needs approval{_condition(rule.approval)}." if rule.approval else "",
    )
    yield from ((f"{subject} {topic}", f"{subject} {rest}") for topic, rest in sentences.items())


def _condition(formula: Formula) -> str:
    return "" if formula.constant else f" if {formula.text}"


def _amounts(book: Rulebook, amounts: Mapping[str, Formula]) -> str:
    return join_words(
        price_in_words(book.points[name], formula.text)
        if name in book.points
        else f"{formula.text} to {name}"
        for name, formula in amounts.items()
    )


def _limit(limit: Limit) -> str:
    return f"{how_often(limit, limit.times.text)}{', for each one' if limit.each else ''}"


def how_often(limit: Limit, times: int | str) -> str:
    """Return such as "once a game session"."""
    count = {"1": "once", "2": "twice"}.get(str(times), f"{times} times")
    if limit.per is None:
        return f"{count} in all"
    usual = {"sessions": "a game session", "level": "a level"}
    return f"{count} {usual.get(limit.per.text.lower(), f'until {limit.per.text} changes')}"


def _step_prices(book: Rulebook, group: Group) -> list[str]:
    rule = group.raise_rule
    if not (rule and rule.cost and group.has_ratings):
        return []
    parents = book.listed[book.groups[group.under]] if group.under else []
    values, stat = SheetValues.at_start(book), group.new_stat("", parents[0].name if parents else "")
    cap = group.max.constant if group.max else None
    lines: list[str] = []
    old = group.start
    while (
        len(lines) < STEPS_PRICED
        and (new := group.value_above(old)) is not None
        and (cap is None or new <= cap)
    ):
        prices = {name: values.work_out(each, stat, old=old, new=new) for name, each in rule.cost.items()}
        price = join_words(book.points[name].amount(number) for name, number in prices.items() if number > 0)
        before, after = (write_number(group.show, values.score_at(stat, each)) for each in (old, new))
        lines.append(f"{before}→{after}: {price or 'free'}")
        old = new
    return lines
