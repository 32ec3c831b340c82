"""A game system: all that the engine and the site know about one game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from rules.engine.close_out import CloseOut
from rules.engine.dice import AnyRolledStep, RolledStep
from rules.engine.facts import Fact, plain_facts
from rules.engine.marks import Mark
from rules.engine.model import Json
from rules.engine.planning import Planner
from rules.engine.refusals import Refusal
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, Correct
from rules.engine.words import listing

if TYPE_CHECKING:
    from rules.engine.draft import Draft


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[S, H]):
    key: str
    title: str
    # Who made the game, as a sentence.
    credit: str
    sheet: type[S]
    house_rules: type[H]
    steps: tuple[type[AnyStep], ...]

    gm_title: str = "GM"
    # Whether a proposal must come with a story.
    story_required: bool = False
    # Whether the GM must accept this starting sheet.
    needs_accepting: Callable[[S], bool] = lambda sheet: True
    # Whether players buy straight from the sheet, so that nothing need send them to the level-up form.
    sheet_is_form: bool = False
    # The order in which a form puts the picks.
    arrange: Callable[[Sequence[AnyStep]], Sequence[AnyStep]] = lambda picks: picks
    # Makes the best of a step that was typed into the level-up form, before it is picked.
    refine: Callable[["Draft[S, H]", AnyStep], AnyStep] = lambda draft, step: step
    # The steps worth showing as offers, legal or not.
    candidates: Callable[[S, H], Iterable[AnyStep]] = lambda sheet, house: ()
    # Names for the fields that are annotated with `Suggest`.
    suggestions: Callable[[S], Mapping[str, Sequence[str]]] = lambda sheet: {}

    planner: Planner[S, H] | None = None
    close_out: CloseOut = field(default_factory=CloseOut)
    marks: Callable[[S, H], Iterable[Mark]] = lambda sheet, house: ()
    # A sentence for the GM beside a proposal, from how many game sessions its character has played.
    proposal_advice: Callable[[int], str] = lambda played: ""

    # Histories and previews are the changes between two sheets' facts.
    facts: Callable[[S, H], Iterable[Fact]] = plain_facts
    # The sheet for a chat, where each group is one line. Without it, `facts` serve.
    digest: Callable[[S, H], Iterable[Fact]] | None = None
    # A few words for a list of characters, such as a rank.
    summary: Callable[[S], str] = lambda sheet: ""
    # The facts that the party's page shows for each character.
    highlights: Callable[[S, H], Iterable[Fact]] = lambda sheet, house: ()
    # What could be spent on growth now, such as "2 advancements".
    to_spend: Callable[[S, H], Sequence[str]] = lambda sheet, house: [
        sheet.amount(held, key) for key, held in sheet.balances().items() if held
    ]
    # For judging a starting sheet: its running totals, and a sentence for each thing past a cap.
    totals: Callable[[S, H], Iterable[Fact]] = lambda sheet, house: ()
    past_caps: Callable[[S, H], Iterable[str]] = lambda sheet, house: ()

    # Plain data for the game's own templates: its sheet, the offers on the sheet, and its level-up form.
    sheet_layout: Callable[[S, H], object] = lambda sheet, house: None
    sheet_offers: Callable[["Draft[S, H]"], object] = lambda draft: None
    # The text is the focus: the value of the last button named "focus", such as a card that was tapped.
    form_layout: Callable[["Draft[S, H]", str], object] = lambda draft, focus: None
    # What a new focus types into the level-up form: a step's fields, by its key.
    prefill: Callable[[S, str], Mapping[str, Json]] = lambda sheet, focus: {}
    # Plain data for the character form, from the sheet as far as it is typed.
    sheet_form_layout: Callable[[S, H], object] = lambda sheet, house: None

    @cached_property
    def step_types(self) -> dict[str, type[AnyStep]]:
        kinds: tuple[type[AnyStep], ...] = (*self.steps, Correct)
        return {kind.key(): kind for kind in kinds}

    @cached_property
    def awards(self) -> dict[str, type[AnyStep]]:
        """The game's own steps for the GM."""
        return {kind.key(): kind for kind in self.steps if kind.gm_only}

    @cached_property
    def discounts(self) -> dict[str, type[AnyStep]]:
        return {key: kind for key, kind in self.awards.items() if kind.discount}

    @cached_property
    def balance_names(self) -> list[tuple[str, str]]:
        return [(key, many) for key, (_, many) in self.sheet.BALANCES.items()]

    @cached_property
    def picks(self) -> dict[str, type[AnyStep]]:
        """The steps that a player can put in a draft: all of theirs that need no dice."""
        return {kind.key(): kind for kind in self.steps if not (kind.gm_only or issubclass(kind, RolledStep))}

    @cached_property
    def rolls(self) -> dict[str, type[AnyRolledStep]]:
        return {kind.key(): kind for kind in self.steps if issubclass(kind, RolledStep)}

    def require_planner(self) -> Planner[S, H]:
        if self.planner is None:
            raise Refusal(f"{self.title} has no planner.")
        return self.planner

    def read_house_rules(self, data: object) -> H:
        return self.house_rules.read(data, "The house rules can't be used")

    def read_step(self, data: object) -> AnyStep:
        key = data.get("step") if isinstance(data, dict) else None
        if not isinstance(key, str):
            raise Refusal('A step must be an object that names its kind, as in {"step": "correct"}.')
        kind = self.step_types.get(key)
        if kind is None:
            raise Refusal(f"{self.title} has no step called {key!r}; it has {listing(self.step_types)}.")
        return kind.read(data, kind.title)

    def read_steps(self, data: object) -> list[AnyStep]:
        if not isinstance(data, list):
            raise Refusal("An entry's steps must be a list.")
        return [self.read_step(step) for step in data]


AnySystem = System[Any, Any]
