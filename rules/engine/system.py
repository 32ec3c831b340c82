"""A game system: its rules, how it is shown, and its extras."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.engine.catalog import Item
from rules.engine.close_out import CloseOut
from rules.engine.marks import Mark
from rules.engine.model import Json
from rules.engine.planning import Planner
from rules.engine.play_dice import Rolling
from rules.engine.presentation import Presentation
from rules.engine.refusals import Refusal
from rules.engine.rules import Rules
from rules.engine.screen_lines import ScreenLine
from rules.engine.sheet import H, S
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.engine.step import AnyStep
from rules.engine.wishes import Wishing
from rules.engine.words import join_words

# A longer credit is left off the foot of each page, which links to it.
MAX_SHORT_CREDIT = 120


@dataclass(frozen=True, kw_only=True)
class Extras(Generic[S, H]):
    """Features that a game may do without."""

    close_out: CloseOut = field(default_factory=CloseOut)
    # Every sheet under the same house rules has the same marks, in the same order. A maximum of 0 hides one.
    marks: Callable[[S, H], Iterable[Mark]] = lambda sheet, house: ()
    # The buttons that set several marks, such as a long rest, by name. Each is given the numbers that a
    # sheet's marks show, by key, and returns those that it sets.
    resets: Mapping[str, Callable[[S, Mapping[str, int]], Mapping[str, int]]] = field(default_factory=dict)
    # The names of those that a GM can apply to the whole party.
    party_resets: Sequence[str] = ()
    # Returns what a sheet counts as for a skill that it lacks. Without a line, the skill's parent stands in.
    untrained_line: Callable[[S, H, Item], ScreenLine | None] = lambda sheet, house, item: None
    rolling: Rolling[S, H] = field(default_factory=Rolling)
    # The titles of free texts that each character can fill in.
    texts: Sequence[str] = ()
    # Returns the game as a file, for one that its house rules define.
    game_file: Callable[[], str] | None = None
    # Reads a character from its text. Without one of the game's own, only a name is understood.
    stat_block_reader: type[StatBlockReader] = StatBlockReader
    planner: Planner[S, H] | None = None
    # For a game without a planner, whose goals are lists of wishes.
    wishing: Wishing[S, H] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[S, H]):
    # The game's name in files, the API and the database, such as "ron-d6".
    slug: str
    title: str
    # Who made the game, as a sentence.
    credit: str
    # What must go with the game word for word, in Markdown.
    licence: str = ""
    # What playing it is like, as a sentence for a GM who is choosing a game.
    pitch: str = ""
    # Says which edition of the game this is, and what a group that plays another can do.
    edition_note: str = ""
    rules: Rules[S, H]
    presentation: Presentation[S, H] = field(default_factory=Presentation)
    extras: Extras[S, H] = field(default_factory=Extras)

    # The house rules of a new campaign, where they differ from their fields' defaults.
    first_house_rules: Json = field(default_factory=dict)
    # For a game that its house rules define: returns the system as these define it, with their title,
    # balances, catalog and forms.
    define: "Callable[[H], System[S, H]] | None" = None

    @property
    def is_editable(self) -> bool:
        return self.define is not None

    @property
    def short_credit(self) -> str:
        """The credit, or "" if it is too long for the foot of a page."""
        return self.credit if len(self.credit) <= MAX_SHORT_CREDIT else ""

    def for_house_rules(self, house: H) -> "System[S, H]":
        """Return the system as a campaign with these house rules plays it."""
        return self.define(house) if self.define else self

    def require_planner(self) -> Planner[S, H]:
        if self.extras.planner is None:
            raise Refusal(f"{self.title} has no planner.")
        return self.extras.planner

    def require_wishing(self) -> Wishing[S, H]:
        if self.extras.wishing is None:
            raise Refusal(f"{self.title} has no wishes.")
        return self.extras.wishing

    def read_house_rules(self, data: object, *, stored: bool = False) -> H:
        return self.rules.house_rules.read(data, "The house rules can't be used", stored=stored)

    def read_step(self, data: object) -> AnyStep:
        type_name = data.get("step") if isinstance(data, dict) else None
        if not isinstance(type_name, str):
            raise Refusal('A step must be an object that names its kind, as in {"step": "correct"}.')
        step_type = self.rules.step_types.get(type_name)
        if step_type is None:
            raise Refusal(
                f"{self.title} has no step called {type_name!r}; it has {join_words(self.rules.step_types)}."
            )
        return step_type.read(data, step_type.title)

    def read_steps(self, data: object) -> list[AnyStep]:
        if not isinstance(data, list):
            raise Refusal("An entry's steps must be a list.")
        return [self.read_step(step) for step in data]


AnySystem = System[Any, Any]
