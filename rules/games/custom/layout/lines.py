"""One line of a sheet: a stat, a balance or a derived number, as it is drawn."""

from typing import NamedTuple

from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Stat
from rules.games.custom.display import fact_group, is_rated
from rules.games.custom.notation import write_number
from rules.games.custom.origins import explain_derived, explain_stat
from rules.games.custom.values import SheetValues

MAX_DOTS = 10
# Past this many, the way to a balance's next gain is a bar.
MAX_PROGRESS_BOXES = 12


class Line(NamedTuple):
    name: str
    # The library's kind, and the group of its fact.
    kind: str = ""
    group: str = ""
    # How many stats it is nested under, in its block.
    depth: int = 0
    number: str = ""
    # The word for its rating, such as "Good".
    rung: str = ""
    # How its rating is drawn: "dots", "die", "boxes" or "bar", or "" for the number alone.
    style: str = ""
    # The filled and the empty part of dots, boxes or a bar.
    filled: int = 0
    rest: int = 0
    # Where it comes from, such as "From Fighter 2" or "15, and 2 from Soldier".
    origin: str = ""
    is_ticked: bool = False
    # What a balance's next gain takes.
    next: str = ""
    # What a section calls it, if not by its name.
    label: str = ""
    # The kind, name and place by which a tap rolls it.
    rolls: tuple[str, str, str] | None = None
    # What its roll uses in place of its number, such as "+3" for a score of 17.
    rolled_as: str = ""

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def whole(self) -> int:
        return self.filled + self.rest

    @property
    def is_tallied(self) -> bool:
        """Whether its dots or boxes show its number, which then isn't drawn as well."""
        return self.style in ("dots", "boxes") and self.whole > 0 and self.number == str(self.filled)

    @property
    def number_of_next(self) -> str:
        """Such as "300 / 900", or the number alone if there is no next gain."""
        return f"{self.number} / {self.next}" if self.next else self.number


def stat_line(values: SheetValues, stat: Stat, show: str | None = None) -> Line:
    group = stat.group
    line = Line(
        stat.name,
        group.name,
        fact_group(group),
        origin=explain_stat(values, stat),
        is_ticked=stat.name in values.ticks,
        rolls=(group.name, stat.name, ""),
    )
    if not is_rated(values, stat):
        return line
    show, line = show or group.show, line._replace(rung=group.label_by_value.get(values.value(stat), ""))
    return _with_number(
        line, values.score(stat), show, values.cap(stat) if show == "dots" and not stat.score else None
    )


def derived_line(values: SheetValues, derived: Derived, show: str | None = None) -> Line:
    line = Line(derived.name, origin=explain_derived(values, derived))
    return _with_number(line, values.derived(derived), show or values.book.notation_of(derived))


def balance_line(values: SheetValues, balance: Balance, show: str | None = None) -> Line:
    """Return a balance's line. An amount above its `next` is written in full, and fills the bar."""
    held, show = values.points[balance.name], show or values.book.notation_of(balance)
    line = _with_number(Line(balance.name), held, show)
    if not balance.next or (needed := values.work_out(balance.next)) <= 0:
        return line
    filled = max(0, min(held, needed))
    style = "bar" if needed > MAX_PROGRESS_BOXES else "dots" if show == "dots" else "boxes"
    return line._replace(next=write_number(show, needed), style=style, filled=filled, rest=needed - filled)


def _with_number(line: Line, number: int, show: str, cap: int | None = None) -> Line:
    line = line._replace(number=write_number(show, number))
    if show == "dots" and 0 <= number <= MAX_DOTS:
        empty = max(0, cap - number) if cap and cap <= MAX_DOTS else 0
        return line._replace(style="dots", filled=number, rest=empty)
    return line._replace(style="die") if show == "die" and number > 0 else line
