"""The sheet as its templates draw it. The sheet is the form, so an empty dot, box or line holds its offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.draft import Draft, Offer
from rules.engine.facts import Fact
from rules.engine.names import sorted_by_name
from rules.engine.numbers import LARGEST_AMOUNT
from rules.engine.step import AnyStep
from rules.engine.words import label_for_key, pluralize
from rules.games.fallen_empire import purchases
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import (
    FREE_ABILITIES,
    FREE_BOXES,
    FREE_HARM,
    MAX_ABILITY,
    MAX_ALLIES,
    MAX_PATHS,
    MUNDANE,
    Sheet,
)
from rules.games.fallen_empire.suggestions import UNKNOWN_ENEMY, unbought

# A longer row is only given as a number.
MOST_DRAWN = 16
# A line is priced before anything is typed on it. No sheet has a blank name, so this one is always new.
UNTYPED = ""

Try = Callable[[AnyStep], Offer | None]


@dataclass(frozen=True)
class Row:
    """An ability's dots, or a track's boxes."""

    fact: Fact
    number: int
    # Each mark, with the parts that it is split into. They are ranges, for a template to loop over.
    marks: list[range]
    offer: Offer | None
    # The dots that are still empty, but for the one that holds the offer.
    empty: range = range(0)


@dataclass(frozen=True)
class Lines:
    """A list of names. It has no offer when it is full."""

    group: str
    names: Sequence[str]
    offer: Offer | None
    suggested: Sequence[str] = ()


@dataclass(frozen=True)
class Ability:
    key: str
    row: Row
    # Magical has the paths, where the others have details.
    details: Lines | None


@dataclass(frozen=True)
class Layout:
    abilities: list[Ability]
    paths: Lines
    traits: Lines
    boxes: list[Row]
    harm: list[Row]
    allies: list[tuple[str, str]]
    ally_offer: Offer | None
    for_the_soul: int
    unknown_enemy: str = UNKNOWN_ENEMY


def without_offers(sheet: Sheet, house: HouseRules) -> Layout:
    return _lay_out(sheet, house, lambda step: None)


def with_offers(draft: Draft[Sheet, HouseRules]) -> Layout:
    """The dead have no offers: their sheet says why once, and not at every dot."""
    if not draft.sheet.alive:
        return without_offers(draft.sheet, draft.house)
    return _lay_out(draft.sheet, draft.house, draft.offer)


def _lay_out(sheet: Sheet, house: HouseRules, offer: Try) -> Layout:
    path = purchases.LearnPath.model_construct(name=UNTYPED)
    trait = purchases.AddTrait.model_construct(name=UNTYPED)
    ally = purchases.AddAlly.model_construct(name=UNTYPED, enemy=UNKNOWN_ENEMY)
    return Layout(
        abilities=[
            Ability(
                key, _dots(key, sheet, offer), _details(key, sheet, house, offer) if key in MUNDANE else None
            )
            for key in FREE_ABILITIES
        ],
        paths=Lines("Magic Path", sheet.paths, offer(path) if len(sheet.paths) < MAX_PATHS else None),
        traits=Lines("Trait", sheet.traits, offer(trait)),
        boxes=[
            _boxes(label_for_key(key), sheet.boxes[key], sheet.boxes[key], offer(purchases.AddBox(track=key)))
            for key in FREE_BOXES
        ],
        harm=[
            _boxes(
                f"{label_for_key(key)} harm", free, sheet.harm[key], offer(purchases.SplitHarm(severity=key))
            )
            for key, free in FREE_HARM.items()
        ],
        allies=sorted_by_name(sheet.allies),
        ally_offer=offer(ally) if len(sheet.allies) < MAX_ALLIES else None,
        for_the_soul=min(sheet.points, LARGEST_AMOUNT),
    )


def _marks(marks: int, parts: int) -> list[range]:
    """The sheet keeps only a count, so splits are spread evenly, from the left."""
    if not 0 < parts <= MOST_DRAWN:
        return []
    each, more = divmod(parts, marks)
    return [range(each + 1)] * more + [range(each)] * (marks - more)


def _dots(ability: str, sheet: Sheet, offer: Try) -> Row:
    value = sheet.abilities[ability]
    next_dot = offer(purchases.RaiseAbility(ability=ability)) if value < MAX_ABILITY else None
    empty = range(value + 1 if next_dot else value, MAX_ABILITY)
    return Row(
        Fact("Ability", label_for_key(ability), str(value)), value, _marks(value, value), next_dot, empty
    )


def _boxes(name: str, drawn: int, boxes: int, offer: Offer | None) -> Row:
    return Row(Fact("", name, pluralize(boxes, "box", "boxes")), boxes, _marks(drawn, boxes), offer)


def _details(ability: str, sheet: Sheet, house: HouseRules, offer: Try) -> Lines:
    names = sheet.details[ability]
    detail = purchases.AddDetail.model_construct(ability=ability, name=UNTYPED)
    next_line = offer(detail) if len(names) < house.details_per_ability else None
    return Lines(f"{label_for_key(ability)} detail", names, next_line, unbought(ability, sheet))
