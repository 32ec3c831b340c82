"""Turning the dice in hand into the powers that a goal asks for."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from rules.engine.names import find_name
from rules.engine.planning import RouteEntry
from rules.engine.step import Gate
from rules.games.four_color_hack.hero_dice import SIZES, SMALLEST, larger, smaller, worth
from rules.games.four_color_hack.planner.goals import ANY_CONTAINER, ANY_LIMITATION, ANY_POWER, Wish
from rules.games.four_color_hack.sheet import HeroStep, Sheet
from rules.games.four_color_hack.spending import AddPower, SplitDie, UpgradePower

Dice = Counter[str]


def can_make(needed: Dice, dice: Dice) -> bool:
    """Whether the dice can be split into those needed. None can be joined."""
    spare = 0
    for size in reversed(SIZES):
        spare = 2 * spare + dice[size] - needed[size]
        if spare < 0:
            return False
    return True


class Purse(NamedTuple):
    loose: Dice
    # The Improvement Die, unless it is being left to grow.
    held: str | None = None

    @property
    def dice(self) -> Dice:
        return self.loose + Counter([self.held]) if self.held else self.loose

    def without(self, die: str) -> "Purse":
        """As in the rules, a loose die goes first."""
        return Purse(self.loose - Counter([die]), self.held) if self.loose[die] else Purse(self.loose)

    def split(self, die: str) -> "Purse":
        loose, held = self.without(die)
        return Purse(loose + Counter({smaller(die): 2}), held)

    def take(self, die: str) -> "tuple[Purse, list[str]] | None":
        """What is left, and the dice split on the way. The smallest die that will do is always the best."""
        dice, purse = self.dice, self
        source = next((size for size in SIZES[SIZES.index(die) :] if dice[size]), None)
        if source is None:
            return None
        splits = list(SIZES[SIZES.index(source) : SIZES.index(die) : -1])
        for size in splits:
            purse = purse.split(size)
        return purse.without(die), splits


class Shopper:
    """Works through a goal's wishes, over one or more times of spending."""

    def __init__(self, start: Sheet, wanted: Sheet, wishes: list[Wish], needed: Dice) -> None:
        self.wanted, self.wishes, self.needed = wanted, wishes, needed
        self.powers = {name: dict(container.powers) for name, container in start.containers.items()}
        self.purse = Purse(Counter(start.hero_dice))
        self.entries: list[RouteEntry] = []

    def buy(self, to_come: Dice, start_small: bool) -> None:
        """Buy all that leaves the rest within reach of the dice in hand and those `to_come`.

        A new power that starts large takes fewer steps, but one that starts small wastes no small die.
        """
        advanced = (self._advance(wish, to_come, start_small) for wish in self.wishes)
        self.wishes = [wish for wish in advanced if wish.have != wish.want]

    def use_up_held(self) -> None:
        """Make way for a fresh Improvement Die. Loose dice of its size have to go before it."""
        while die := self.purse.held:
            if die == SMALLEST:
                self.purse = self.purse.without(die)
                self._fill()
            else:
                self.purse = self.purse.split(die)
                self._add(SplitDie(die=die))

    def set_aside(self, dice: Dice) -> bool:
        """Split until these dice lie loose, if that can be done."""
        for die in sorted(dice.elements(), key=worth):
            # The Improvement Die gives loose dice only by being split.
            if self.purse.held and worth(self.purse.held) <= worth(die):
                self.purse = Purse(self.purse.loose)
            if not (taken := self.purse.take(die)):
                return False
            self._pay(*taken)
        return True

    def _advance(self, wish: Wish, to_come: Dice, start_small: bool) -> Wish:
        first_sizes = sorted(SIZES[: SIZES.index(wish.want) + 1], key=worth, reverse=not start_small)
        while wish.have != wish.want:
            for die in [wish.have] if wish.have else first_sizes:
                if not (taken := self.purse.take(die)):
                    continue
                after = wish._replace(have=larger(die) if wish.have else die)
                needed = self.needed - wish.dice() + after.dice()
                if can_make(needed, taken[0].dice + to_come):
                    self._pay(*taken)
                    self._spend(wish, die)
                    wish, self.needed = after, needed
                    break
            else:
                break
        return wish

    def _fill(self) -> None:
        """A d4 can't be split, so it goes on any power: an old one if possible, as that isn't gated."""
        unfinished = {(wish.container, wish.name) for wish in self.wishes}
        for container, powers in self.powers.items():
            for name, die in powers.items():
                if die == SMALLEST and (container, name) not in unfinished:
                    self._spend(Wish(container, name, die, larger(die), is_filler=True), die)
                    return
        container = next(iter(self.powers or self.wanted.containers), ANY_CONTAINER)
        taken = [*self.powers.get(container, ()), *(wish.name for wish in self.wishes)]
        names = (f"{ANY_POWER} {number}" for number in count(len(taken) + 1))
        name = next(name for name in names if not find_name(name, taken))
        self._spend(Wish(container, name, None, SMALLEST, is_filler=True), SMALLEST)

    def _pay(self, left: Purse, splits: list[str]) -> None:
        self.purse = left
        for die in splits:
            self._add(SplitDie(die=die))

    def _spend(self, wish: Wish, die: str) -> None:
        step: HeroStep
        if wish.have:
            step = UpgradePower(container=wish.container, name=wish.name)
        else:
            limitation = self._limitation(wish.container)
            step = AddPower(container=wish.container, name=wish.name, die=die, limitation=limitation)
        self.powers.setdefault(wish.container, {})[wish.name] = larger(die) if wish.have else die
        if wish.is_filler:
            self.entries.append(RouteEntry([step], frozenset({0}), f"another power to spend the {die} on"))
        else:
            self._add(step)

    def _limitation(self, container: str) -> str | None:
        if container in self.powers:
            return None
        wanted = self.wanted.containers.get(container)
        return (wanted and wanted.limitation) or ANY_LIMITATION

    def _add(self, step: HeroStep) -> None:
        """Ungated steps share a entry."""
        last = self.entries[-1] if self.entries else None
        if last and not last.filler and step.gate is last.steps[0].gate is Gate.NEVER:
            self.entries[-1] = RouteEntry([*last.steps, step])
        else:
            self.entries.append(RouteEntry([step]))
