"""The sheet's layout and its offers. The sheet is also the form: an empty dot, box or line has an offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.engine.draft import Draft, Offer
from rules.engine.facts import Fact
from rules.engine.names import sorted_by_name
from rules.engine.numbers import LARGEST_AMOUNT
from rules.engine.spelling import in_dictionary_order
from rules.engine.step import AnyStep
from rules.engine.words import label_for_key, pluralize
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.purchases import (
    AddAlly,
    AddBox,
    AddDetail,
    AddTrait,
    LearnPath,
    RaiseAbility,
    SplitHarm,
)
from rules.games.fallen_empire.sheet import (
    FREE_ABILITIES,
    FREE_BOXES,
    FREE_HARM,
    MAX_ABILITY,
    MAX_ALLIES,
    MAX_PATHS,
    MUNDANE_ABILITIES,
    Sheet,
)
from rules.games.fallen_empire.suggestions import UNKNOWN_ENEMY, unbought_details

# A longer row is shown only as a number.
MAX_DRAWN = 16
# An empty line shows its price before a name is typed. A blank name is never already on the sheet.
BLANK_NAME = ""

MakeOffer = Callable[[AnyStep], Offer | None]


@dataclass(frozen=True)
class PipRow:
    """An ability's dots, or a track's boxes."""

    # The key of its ability, or of its mark.
    key: str
    fact: Fact
    number: int
    # One range for each dot or box, as long as the number of parts that it is split into.
    pips: list[range]
    offer: Offer | None
    # The empty dots, except the one that holds the offer.
    empty: range = range(0)


@dataclass(frozen=True)
class NameList:
    """A list of names. It has no offer when it is full."""

    group: str
    names: Sequence[str]
    offer: Offer | None
    suggested: Sequence[str] = ()

    @property
    def key(self) -> str:
        return self.group.lower().replace(" ", "-")


@dataclass(frozen=True)
class Ability:
    key: str
    row: PipRow
    # None for Magical, which has paths instead of details.
    details: NameList | None


@dataclass(frozen=True)
class Layout:
    abilities: list[Ability]
    paths: NameList
    traits: NameList
    boxes: list[PipRow]
    harm: list[PipRow]
    allies: list[tuple[str, str]]
    ally_offer: Offer | None
    transferable_points: int
    unknown_enemy: str = UNKNOWN_ENEMY


def with_offers(draft: Draft[Sheet, HouseRules]) -> Layout:
    """Return the layout with offers, or without any if the character is dead."""
    if not draft.sheet.alive:
        return sheet_layout(draft.sheet, draft.house)
    return sheet_layout(draft.sheet, draft.house, draft.offer)


def sheet_layout(sheet: Sheet, house: HouseRules, offer: MakeOffer = lambda step: None) -> Layout:
    path = LearnPath.model_construct(name=BLANK_NAME)
    trait = AddTrait.model_construct(name=BLANK_NAME)
    ally = AddAlly.model_construct(name=BLANK_NAME, enemy=UNKNOWN_ENEMY)
    return Layout(
        abilities=[
            Ability(
                key,
                _dots(key, sheet, offer),
                _details(key, sheet, house, offer) if key in MUNDANE_ABILITIES else None,
            )
            for key in FREE_ABILITIES
        ],
        paths=NameList(
            "Magic Path",
            in_dictionary_order(sheet.paths),
            offer(path) if len(sheet.paths) < MAX_PATHS else None,
        ),
        traits=NameList("Trait", in_dictionary_order(sheet.traits), offer(trait)),
        boxes=[_boxes(key, sheet, offer) for key in FREE_BOXES],
        harm=[_harm(key, sheet, offer) for key in FREE_HARM],
        allies=sorted_by_name(sheet.allies),
        ally_offer=offer(ally) if len(sheet.allies) < MAX_ALLIES else None,
        transferable_points=min(sheet.points, LARGEST_AMOUNT),
    )


def _split_boxes(boxes: int, parts: int) -> list[range]:
    """Return each box's parts. The sheet stores only a count, so splits are spread evenly from the left."""
    if not 0 < parts <= MAX_DRAWN:
        return []
    each, more = divmod(parts, boxes)
    return [range(each + 1)] * more + [range(each)] * (boxes - more)


def _dots(ability: str, sheet: Sheet, offer: MakeOffer) -> PipRow:
    value = sheet.abilities[ability]
    next_dot = offer(RaiseAbility(ability=ability)) if value < MAX_ABILITY else None
    empty = range(value + 1 if next_dot else value, MAX_ABILITY)
    fact = Fact("Ability", label_for_key(ability), str(value))
    return PipRow(ability, fact, value, _split_boxes(value, value), next_dot, empty)


def _boxes(track: str, sheet: Sheet, offer: MakeOffer) -> PipRow:
    boxes = sheet.boxes[track]
    fact = Fact("", label_for_key(track), pluralize(boxes, "box", "boxes"))
    return PipRow(track, fact, boxes, _split_boxes(boxes, boxes), offer(AddBox(track=track)))


def _harm(severity: str, sheet: Sheet, offer: MakeOffer) -> PipRow:
    boxes = sheet.harm[severity]
    fact = Fact("", f"{label_for_key(severity)} harm", pluralize(boxes, "box", "boxes"))
    pips = _split_boxes(FREE_HARM[severity], boxes)
    return PipRow(severity, fact, boxes, pips, offer(SplitHarm(severity=severity)))


def _details(ability: str, sheet: Sheet, house: HouseRules, offer: MakeOffer) -> NameList:
    names = in_dictionary_order(sheet.details[ability])
    detail = AddDetail.model_construct(ability=ability, name=BLANK_NAME)
    next_line = offer(detail) if len(names) < house.details_per_ability else None
    return NameList(f"{label_for_key(ability)} detail", names, next_line, unbought_details(ability, sheet))


def candidates(sheet: Sheet, house: HouseRules) -> Iterator[AnyStep]:
    """Yield the steps worth offering that need nothing typed."""
    yield from (RaiseAbility(ability=ability) for ability in FREE_ABILITIES)
    for ability in MUNDANE_ABILITIES:
        yield from (AddDetail(ability=ability, name=name) for name in unbought_details(ability, sheet))
    yield from (AddBox(track=track) for track in FREE_BOXES)
    yield from (SplitHarm(severity=severity) for severity in FREE_HARM)
