"""Wishes: the things and ratings that make up a character's goal, in a game that has no planner."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, NamedTuple

from rules.engine.draft import Draft
from rules.engine.facts import Change
from rules.engine.limits import require_at_most
from rules.engine.model import Json, Model
from rules.engine.names import Name, normalize_name
from rules.engine.numbers import LARGEST, WholeNumber
from rules.engine.renames import Renames, item_after, name_after
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep

MAX_WISHES = 12


class Wish(Model):
    """A thing of one of the catalog's kinds, and the least value that it should have."""

    kind: Name
    name: Name
    under: Name | None = None
    value: Annotated[int, WholeNumber(-LARGEST, LARGEST)] = 1

    @property
    def key(self) -> str:
        """What tells it from the character's other wishes."""
        return normalize_name(self.name)

    def after(self, renames: Renames) -> "Wish":
        under = self.under and name_after(renames, "stat", self.under)
        return self.replace(**item_after(renames, self.to_json()) | {"under": under})


class WishList(Model):
    wishes: tuple[Wish, ...]


def read_wishes(goal: Json, renames: Renames = ()) -> list[Wish]:
    """Return a goal's wishes with their names after the renames, or raise Refusal."""
    wishes = WishList.read(goal, "The wishes can't be read").wishes
    require_at_most(MAX_WISHES, len(wishes), "The goal", "wishes")
    return [wish.after(renames) for wish in wishes] if renames else list(wishes)


def goal_of(wishes: Iterable[Wish]) -> Json:
    """Return the goal that has these wishes. Of two for one thing, the later takes the earlier's place."""
    return {"wishes": [wish.to_json() for wish in {wish.key: wish for wish in wishes}.values()]}


class WishOption(NamedTuple):
    """Something that can be wished for. `wish` is for its next value."""

    wish: Wish
    # The values that it could rise to, each as a sheet shows it. A thing without ratings has one, as "".
    ratings: dict[int, str]


class WishStatus(NamedTuple):
    wish: Wish
    # Such as "Athletics 4".
    title: str
    # What it still needs and would cost, in sentences.
    text: str = ""
    is_reached: bool = False
    # Whether it can be had by adding `steps` to the draft and sending that.
    is_in_reach: bool = False
    steps: Sequence[AnyStep] = ()
    is_gated: bool = False
    # A step towards it that can be rolled now.
    roll: AnyStep | None = None


@dataclass(frozen=True, kw_only=True)
class Wishing(Generic[S, H]):
    # Returns what a search finds to wish for. It is given the wishes so far, since some may be write-ins.
    options: Callable[[Draft[S, H], str, Sequence[Wish]], Sequence[WishOption]]
    # Returns a wish for each place in which a name that the game lacks could be written in.
    write_ins: Callable[[Draft[S, H], str], Sequence[Wish]]
    status: Callable[[Draft[S, H], Wish], WishStatus]
    # Returns what the sheet lacks of a wish, or None. Unlike `status`, it tries no step.
    lacking: Callable[[S, H, Wish], Change | None]
