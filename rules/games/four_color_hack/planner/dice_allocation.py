"""Decide which dice to split and spend to get the powers that a goal asks for."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from rules.engine.names import find_name
from rules.engine.planning import RouteEntry
from rules.engine.step import Gate
from rules.games.four_color_hack.hero_dice import SIZES, SMALLEST, larger, smaller, worth
from rules.games.four_color_hack.planner.goals import ANY_CONTAINER, ANY_LIMITATION, ANY_POWER, PowerGoal
from rules.games.four_color_hack.sheet import HeroStep, Sheet
from rules.games.four_color_hack.spending import AddPower, SplitDie, UpgradePower

Dice = Counter[str]


def can_make(needed: Dice, dice: Dice) -> bool:
    """Return whether `dice` can be split to give those needed. Dice can't be merged."""
    spare = 0
    for size in reversed(SIZES):
        spare = 2 * spare + dice[size] - needed[size]
        if spare < 0:
            return False
    return True


class DicePool(NamedTuple):
    loose: Dice
    # The Improvement Die, unless it is being left to grow.
    improvement_die: str | None = None

    @property
    def dice(self) -> Dice:
        return self.loose + Counter([self.improvement_die]) if self.improvement_die else self.loose

    def without(self, die: str) -> "DicePool":
        """Return the pool without this die. As in the rules, a loose die is used first."""
        return (
            DicePool(self.loose - Counter([die]), self.improvement_die)
            if self.loose[die]
            else DicePool(self.loose)
        )

    def split(self, die: str) -> "DicePool":
        loose, improvement_die = self.without(die)
        return DicePool(loose + Counter({smaller(die): 2}), improvement_die)

    def take(self, die: str) -> "tuple[DicePool, list[str]] | None":
        """Return the pool left and the dice split to get `die`, or None. Splitting the smallest is best."""
        dice, pool = self.dice, self
        source = next((size for size in SIZES[SIZES.index(die) :] if dice[size]), None)
        if source is None:
            return None
        splits = list(SIZES[SIZES.index(source) : SIZES.index(die) : -1])
        for size in splits:
            pool = pool.split(size)
        return pool.without(die), splits


class DiceAllocator:
    """Spends dice on a goal's powers, over one or more spend times."""

    def __init__(self, start: Sheet, wanted: Sheet, power_goals: list[PowerGoal], needed: Dice) -> None:
        self.wanted, self.power_goals, self.needed = wanted, power_goals, needed
        self.powers = {name: dict(container.powers) for name, container in start.containers.items()}
        self.pool = DicePool(Counter(start.hero_dice))
        self.entries: list[RouteEntry] = []

    def buy(self, future_dice: Dice, start_small: bool) -> None:
        """Buy all that can be bought while the rest stays affordable with the pool and `future_dice`.

        A new power that starts large takes fewer steps, but one that starts small wastes no small die.
        """
        improved = (self._improve_power(power, future_dice, start_small) for power in self.power_goals)
        self.power_goals = [power for power in improved if power.have != power.want]

    def cash_in(self) -> None:
        """Spend or split the Improvement Die, so that a new one follows. Loose dice of its size go first."""
        while die := self.pool.improvement_die:
            if die == SMALLEST:
                self.pool = self.pool.without(die)
                self._spend_d4_on_filler()
            else:
                self.pool = self.pool.split(die)
                self._add_step(SplitDie(die=die))

    def set_aside(self, dice: Dice) -> bool:
        """Split dice until these are loose, and return whether that was possible."""
        for die in sorted(dice.elements(), key=worth):
            # The Improvement Die gives loose dice only by being split.
            if self.pool.improvement_die and worth(self.pool.improvement_die) <= worth(die):
                self.pool = DicePool(self.pool.loose)
            if not (taken := self.pool.take(die)):
                return False
            self._apply_splits(*taken)
        return True

    def _improve_power(self, power: PowerGoal, future_dice: Dice, start_small: bool) -> PowerGoal:
        first_sizes = sorted(SIZES[: SIZES.index(power.want) + 1], key=worth, reverse=not start_small)
        while power.have != power.want:
            for die in [power.have] if power.have else first_sizes:
                if not (taken := self.pool.take(die)):
                    continue
                after = power._replace(have=larger(die) if power.have else die)
                needed = self.needed - power.dice() + after.dice()
                if can_make(needed, taken[0].dice + future_dice):
                    self._apply_splits(*taken)
                    self._spend(power, die)
                    power, self.needed = after, needed
                    break
            else:
                break
        return power

    def _spend_d4_on_filler(self) -> None:
        """Spend a d4, which can't be split, on any power. Prefer an existing one, as that isn't gated."""
        unfinished = {(power.container, power.name) for power in self.power_goals}
        for container, powers in self.powers.items():
            for name, die in powers.items():
                if die == SMALLEST and (container, name) not in unfinished:
                    self._spend(PowerGoal(container, name, die, larger(die), is_filler=True), die)
                    return
        container = next(iter(self.powers or self.wanted.containers), ANY_CONTAINER)
        taken = [*self.powers.get(container, ()), *(power.name for power in self.power_goals)]
        names = (f"{ANY_POWER} {number}" for number in count(len(taken) + 1))
        name = next(name for name in names if not find_name(name, taken))
        self._spend(PowerGoal(container, name, None, SMALLEST, is_filler=True), SMALLEST)

    def _apply_splits(self, left: DicePool, splits: list[str]) -> None:
        self.pool = left
        for die in splits:
            self._add_step(SplitDie(die=die))

    def _spend(self, power: PowerGoal, die: str) -> None:
        step: HeroStep
        if power.have:
            step = UpgradePower(container=power.container, name=power.name)
        else:
            limitation = self._limitation(power.container)
            step = AddPower(container=power.container, name=power.name, die=die, limitation=limitation)
        self.powers.setdefault(power.container, {})[power.name] = larger(die) if power.have else die
        if power.is_filler:
            self.entries.append(RouteEntry([step], frozenset({0}), f"another power to spend the {die} on"))
        else:
            self._add_step(step)

    def _limitation(self, container: str) -> str | None:
        if container in self.powers:
            return None
        wanted = self.wanted.containers.get(container)
        return (wanted and wanted.limitation) or ANY_LIMITATION

    def _add_step(self, step: HeroStep) -> None:
        """Add a step. Consecutive ungated steps share an entry."""
        last = self.entries[-1] if self.entries else None
        if last and not last.filler and step.gate is last.steps[0].gate is Gate.NEVER:
            self.entries[-1] = RouteEntry([*last.steps, step])
        else:
            self.entries.append(RouteEntry([step]))
