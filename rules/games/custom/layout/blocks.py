"""A sheet's stats in blocks: each stat goes where a section puts it, or else with its group or its parent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.engine.formulas.nodes import GROUP
from rules.engine.formulas.parsing import Formula
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.roll import RollUse
from rules.games.custom.constructs.section import Section, SectionItem
from rules.games.custom.display import recorded_picks, shown_members, times_picked
from rules.games.custom.game import Game
from rules.games.custom.layout.lines import Line, stat_line
from rules.games.custom.layout.order import sheet_order
from rules.games.custom.play.brought_numbers import stand_in_for_score
from rules.games.custom.play.rolls import roll_address
from rules.games.custom.values import SheetValues


@dataclass(frozen=True)
class Block:
    """A group's stats, or one stat as the `heading` over those that are under it."""

    title: str
    lines: Sequence[Line]
    heading: Line | None = None
    # The id by which the row of sections leads to it, if it does.
    anchor: str = ""


class StatPlaces:
    """Where each stat that a sheet shows is drawn."""

    def __init__(self, values: SheetValues, game: Game) -> None:
        self._values, self._game, order = values, game, sheet_order(game)
        # The groups that have another drawn under their stats.
        self._parent_groups = {
            group.under for name, group in game.groups.items() if name not in order.placed_groups
        }
        self._by_group: dict[Group, list[Stat]] = {}
        self._by_parent: dict[Stat, list[Stat]] = {}
        for group in game.groups.values():
            for stat in shown_members(values, group):
                if stat.name in order.placed_stats:
                    continue
                if group.name not in order.placed_groups and (parent := values.parent_of(stat)):
                    self._by_parent.setdefault(parent, []).append(stat)
                else:
                    self._by_group.setdefault(group, []).append(stat)

    def stats_of(self, item: SectionItem) -> list[Stat]:
        """Return the stats that a group's or a stat's item shows, without those under them."""
        if self.is_group(item):
            return self._by_group.get(self._game.groups[item.name], [])
        stat = self._game.stats[item.name]
        return [] if stat.group.is_list and self._values.value(stat) <= 0 else [stat]

    def is_group(self, item: SectionItem) -> bool:
        return item.kind == GROUP and not self._game.groups[item.name].is_single

    def is_tile(self, item: SectionItem) -> bool:
        """Return whether the item is one number, with nothing under it."""
        if self.is_group(item):
            return False
        stat = self._game.stats[item.name]
        return not (stat.group.is_list or stat in self._by_parent)

    def is_one_block(self, item: SectionItem) -> bool:
        """Return whether the item is a group that is drawn under its own title."""
        return self.is_group(item) and bool(
            self._game.groups[item.name].under or item.name not in self._parent_groups
        )

    def count_lines(self, stats: Sequence[Stat]) -> int:
        return sum(1 + self.count_lines(self._by_parent.get(stat, ())) for stat in stats)

    def line(self, stat: Stat, item: SectionItem, section: Section | None) -> Line:
        label = "" if self.is_group(item) else item.label or ""
        line = stat_line(self._values, stat, item.show)
        rolled_as = self._rolled_as(stat, item.roll or stat.roll, item.show)
        return line._replace(label=label, rolls=roll_address(stat, section, item), rolled_as=rolled_as)

    def _rolled_as(self, stat: Stat, key: Formula | RollUse | None, show: str | None = None) -> str:
        """Return the number that is rolled in place of the score, if the sheet alone gives it."""
        if not (isinstance(key, RollUse) and key.score) or "MARK" in key.score.asked:
            return ""
        return stand_in_for_score(self._game, self._values, stat, key, show or stat.group.show, {})

    def blocks(self, item: SectionItem, section: Section | None, anchor: str) -> list[Block]:
        """Return an item's blocks: one for the group, or one for each stat that has others under it."""
        stats = self.stats_of(item)
        if self.is_one_block(item):
            lines = [
                each for stat in stats for each in (self.line(stat, item, section), *self._under(stat, 1))
            ]
            return [Block(item.label or item.name, lines, anchor=anchor)]
        first, *rest = (
            Block(stat.name, list(self._under(stat, 0)), self.line(stat, item, section)) for stat in stats
        )
        return [replace(first, anchor=anchor), *rest]

    def _under(self, parent: Stat, depth: int) -> Iterator[Line]:
        for stat in self._by_parent.get(parent, ()):
            line = stat_line(self._values, stat)
            yield line._replace(depth=depth, rolled_as=self._rolled_as(stat, stat.roll))
            yield from self._under(stat, depth + 1)


def record_blocks(values: SheetValues) -> list[Block]:
    """Return a block for each choice whose picks are only listed, such as prepared spells."""
    blocks = []
    for heading, names in recorded_picks(values).items():
        kinds = {name: stat.group.name if (stat := values.find_stat(name)) else "" for name in names}
        lines = [Line(name, kinds[name], heading, 0, times_picked(times)) for name, times in names.items()]
        blocks.append(Block(heading, lines))
    return blocks
