"""The steps that C22's forms try, and how the level-up form lays them out.

The form's focus is a card's code, or the `key` of a listed skill that isn't on the sheet yet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from rules.engine.draft import Draft, Offer
from rules.engine.facts import Fact
from rules.engine.names import sorted_by_name
from rules.engine.spelling import in_dictionary_order
from rules.engine.step import AnyStep
from rules.engine.words import pluralize
from rules.games.c22.cards import ACE, CARDS, JACK, Card
from rules.games.c22.deck import DrawBlackJoker, UpgradeCard
from rules.games.c22.deck_stats import Comparison, compare
from rules.games.c22.display import Branch, Line, Tree, trees
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import RaisePotentials
from rules.games.c22.sheet import POTENTIALS, Effect, Sheet
from rules.games.c22.skills import RaiseSkill, RaiseSpecific
from rules.games.c22.styles import RaiseDuration, RaiseInfluence
from rules.games.c22.suggestions import unlearned_skills, unlearned_specifics

C22Draft = Draft[Sheet, HouseRules]


def candidates(sheet: Sheet, house: HouseRules) -> Iterator[AnyStep]:
    yield DrawBlackJoker()
    yield from _upgrades(sheet)
    if sheet.potential_raises:
        for names in combinations(POTENTIALS, house.potentials_per_raise):
            yield RaisePotentials(names=names)
    for potential in POTENTIALS:
        yield from (RaiseSkill(name=name, potential=potential) for name in unlearned_skills(potential, sheet))
    for general, skill in sorted_by_name(sheet.skills):
        yield RaiseSkill(name=general)
        for name in (*in_dictionary_order(skill.specifics), *unlearned_specifics(general, sheet)):
            yield RaiseSpecific(skill=general, name=name, with_general=True)
            yield RaiseSpecific(skill=general, name=name)
    for style, effects in sorted_by_name(sheet.styles):
        for name, _ in sorted_by_name(effects):
            yield RaiseInfluence(style=style, effect=name)
            yield RaiseDuration(style=style, effect=name)


def _upgrades(sheet: Sheet) -> Iterator[UpgradeCard]:
    """Yield only the useful upgrades of the thousand or so: swaps up by one rank, and added Jacks."""
    for added in CARDS.values():
        if added.code not in sheet.deck and added.value > ACE:
            if added.value == JACK:
                yield UpgradeCard(add=added.code)
            below = (code for code in sheet.deck if CARDS[code].value == added.value - 1)
            yield from (UpgradeCard(add=added.code, remove=code) for code in below)


def _with_free_rank(draft: C22Draft, step: RaiseSpecific) -> Offer:
    """Return the step's offer, with the free General rank whenever that is legal."""
    offer = draft.offer(step.replace(with_general=True))
    return offer if offer.enabled else draft.offer(step.replace(with_general=False))


def refine_typed_step(draft: C22Draft, step: AnyStep) -> AnyStep:
    return _with_free_rank(draft, step).step if isinstance(step, RaiseSpecific) else step


def sheet_offers(draft: C22Draft) -> dict[str, Offer]:
    return {"joker": draft.offer(DrawBlackJoker())}


@dataclass(frozen=True)
class CardSlot:
    """A card in the grid. Tapping it picks its offer, or toggles its selection if it has no offer."""

    card: Card
    is_held: bool
    is_new: bool
    offer: Offer | None

    @property
    def looks(self) -> str:
        """The names of its states, with spaces between, by which it is styled."""
        states = {
            "held": self.is_held,
            "new": self.is_new,
            "red": self.card.is_red,
            "joker": self.card.is_joker,
            "available": self.offer and self.offer.enabled,
        }
        return " ".join(name for name, applies in states.items() if applies)


@dataclass(frozen=True)
class DeckOffers:
    # The card that the player has selected to replace.
    chosen: Card | None
    slots: list[CardSlot]
    # Why no card can replace the chosen one, if none can.
    why_no_replacement: str
    comparison: Comparison


@dataclass(frozen=True)
class BranchOffers:
    general: Line
    raise_general: Offer
    known: list[tuple[Line, Offer]]
    new: list[Offer]
    is_open: bool


@dataclass(frozen=True)
class UnlearnedSkill:
    key: str
    name: str
    # None unless this skill is in focus, so that only one skill's offers are tried.
    branch: BranchOffers | None


@dataclass(frozen=True)
class TreeOffers:
    potential: str
    score: int
    branches: list[BranchOffers]
    unlearned: list[UnlearnedSkill]

    @property
    def known_names(self) -> list[str]:
        return [branch.general.name for branch in self.branches]

    @property
    def is_open(self) -> bool:
        """Whether this tree has the skill in focus or, if none is in focus, the skill picked last."""
        return any(each.is_open for each in self.branches) or any(each.branch for each in self.unlearned)


@dataclass(frozen=True)
class EffectOffers:
    name: str
    effect: Effect
    influence: Offer
    duration: Offer

    @property
    def influence_in_words(self) -> str:
        return f"Influence +{self.effect.influence}"

    @property
    def duration_in_words(self) -> str:
        return f"lasts {pluralize(self.effect.duration, 'turn')}"


@dataclass(frozen=True)
class FormLayout:
    """The offers of the form's pages. Each page's are tried only if it is drawn."""

    draft: C22Draft
    focus: str

    @property
    def potentials(self) -> list[Fact]:
        return [Fact("", name, str(self.draft.sheet.potentials[name])) for name in POTENTIALS]

    @cached_property
    def joker(self) -> Offer:
        return self.draft.offer(DrawBlackJoker())

    @cached_property
    def deck(self) -> DeckOffers:
        return _deck_offers(self.draft, self.focus)

    @cached_property
    def trees(self) -> list[TreeOffers]:
        draft = self.draft
        return [_tree_offers(draft, tree, self.focus) for tree in trees(draft.sheet, draft.house)]

    @cached_property
    def styles(self) -> list[tuple[str, list[EffectOffers]]]:
        return _style_offers(self.draft)

    @cached_property
    def open_style(self) -> str:
        """The Style that the last pick improved, or else the first."""
        return _last_style(self.draft) or next(iter(in_dictionary_order(self.draft.sheet.styles)), "")


def _last_style(draft: C22Draft) -> str:
    last = draft.steps[-1] if draft.steps else None
    return last.style if isinstance(last, RaiseInfluence | RaiseDuration) else ""


def _last_skill(draft: C22Draft) -> str:
    """Return the General Skill of the last pick, or "" if that is of another kind."""
    last = draft.steps[-1] if draft.steps else None
    if isinstance(last, RaiseSpecific):
        return last.skill
    return last.name if isinstance(last, RaiseSkill) else ""


def _deck_offers(draft: C22Draft, focus: str) -> DeckOffers:
    before, deck = draft.start.deck, draft.sheet.deck
    chosen = focus if focus in deck else None
    slots = []
    for code, card in CARDS.items():
        is_held = code in deck
        moves_focus = code == chosen if chosen else is_held
        offer = None if moves_focus else draft.offer(UpgradeCard(add=code, remove=chosen))
        slots.append(CardSlot(card, is_held, is_held and code not in before, offer))
    return DeckOffers(
        chosen=CARDS[chosen] if chosen else None,
        slots=slots,
        why_no_replacement=_why_no_replacement(slots) if chosen else "",
        comparison=compare(before, deck),
    )


def _why_no_replacement(slots: list[CardSlot]) -> str:
    """Return the reason why the lowest card, the easiest, can't be added. Return "" if any card can."""
    offers = [slot.offer for slot in slots if slot.offer and not slot.is_held and slot.card.value != ACE]
    if any(offer.enabled for offer in offers):
        return ""
    return offers[0].reason if offers else "Your deck holds every card that an upgrade can add."


def _tree_offers(draft: C22Draft, tree: Tree, focus: str) -> TreeOffers:
    unlearned = []
    for name in unlearned_skills(tree.potential, draft.sheet):
        key = f"{tree.potential}-{name}".replace(" ", "-")
        new_branch = Branch(Line("", name, 0, tree.score), [])
        unlearned.append(
            UnlearnedSkill(key, name, _branch_offers(draft, tree, new_branch) if key == focus else None)
        )
    open_skill = "" if focus.partition("-")[0] in POTENTIALS else _last_skill(draft)
    branches = [
        _branch_offers(draft, tree, each, is_open=each.general.name == open_skill) for each in tree.branches
    ]
    return TreeOffers(tree.potential, tree.score, branches, unlearned)


def _branch_offers(draft: C22Draft, tree: Tree, branch: Branch, *, is_open: bool = True) -> BranchOffers:
    skill = branch.general.name

    # Each step names the Potential, so that it still applies if the pick that added the skill is taken back.
    def specific(name: str) -> Offer:
        return _with_free_rank(draft, RaiseSpecific(skill=skill, name=name, potential=tree.potential))

    return BranchOffers(
        general=branch.general,
        raise_general=draft.offer(RaiseSkill(name=skill, potential=tree.potential)),
        known=[(line, specific(line.name)) for line in branch.specifics],
        new=[specific(name) for name in unlearned_specifics(skill, draft.sheet)],
        is_open=is_open,
    )


def _style_offers(draft: C22Draft) -> list[tuple[str, list[EffectOffers]]]:
    def offers(style: str, name: str, effect: Effect) -> EffectOffers:
        influence = draft.offer(RaiseInfluence(style=style, effect=name))
        return EffectOffers(name, effect, influence, draft.offer(RaiseDuration(style=style, effect=name)))

    return [
        (style, [offers(style, name, effect) for name, effect in sorted_by_name(effects)])
        for style, effects in sorted_by_name(draft.sheet.styles)
    ]
