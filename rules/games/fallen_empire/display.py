"""A Fallen Empire sheet in a player's words, for histories, the GM's review and the GM's screen."""

from collections.abc import Iterator

from rules.engine.facts import Fact
from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.engine.words import humanize_key, label_for_key, pluralize
from rules.games.fallen_empire import prices
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.layout import sheet_layout
from rules.games.fallen_empire.sheet import (
    FREE_ABILITIES,
    FREE_BOXES,
    MAX_ABILITY,
    MAX_ALLIES,
    MAX_PATHS,
    MUNDANE_ABILITIES,
    Sheet,
)
from rules.games.fallen_empire.suggestions import enemy_in_words


def facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    layout = sheet_layout(sheet, house)
    yield Fact("", "Life", "alive" if sheet.alive else "dead")
    yield Fact("", "Held for a roll", "yes" if sheet.rolling else "no")
    yield from (ability.row.fact for ability in layout.abilities)
    details = [ability.details for ability in layout.abilities if ability.details]
    for lines in (*details, layout.paths, layout.traits):
        yield from (Fact(lines.group, name) for name in lines.names)
    yield from (row.fact for row in (*layout.boxes, *layout.harm))
    yield from (Fact("Ally", name, f"with {enemy_in_words(enemy)}") for name, enemy in layout.allies)
    yield Fact("", "Points", str(sheet.points))
    yield Fact("", "Soul", str(sheet.soul))


def chat_facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    layout = sheet_layout(sheet, house)
    if state := tagline(sheet):
        yield Fact("", state)
    yield Fact("", "Points", str(sheet.points))
    for ability in layout.abilities:
        details = (
            f" ({', '.join(ability.details.names)})" if ability.details and ability.details.names else ""
        )
        yield Fact("Abilities", label_for_key(ability.key), f"{ability.row.number}{details}")
    yield from (Fact("Magic Paths", name) for name in layout.paths.names)
    yield from (Fact("Traits", name) for name in layout.traits.names)
    yield from (Fact("Boxes", row.fact.name, str(row.number)) for row in (*layout.boxes, *layout.harm))
    yield from (Fact("Allies", name, f"(enemy: {enemy})") for name, enemy in layout.allies)


def tagline(sheet: Sheet) -> str:
    if not sheet.alive:
        return f"Dead, with {pluralize(sheet.soul, 'point')} in the soul" if sheet.soul else "Dead"
    return "Held for a roll" if sheet.rolling else ""


def highlights(sheet: Sheet, house: HouseRules) -> list[Fact]:
    return [Fact("", label_for_key(ability), str(sheet.abilities[ability])) for ability in FREE_ABILITIES]


def to_spend(sheet: Sheet, house: HouseRules) -> list[str]:
    return [pluralize(sheet.points, "point")] if sheet.points and sheet.alive and not sheet.rolling else []


def _advances(sheet: Sheet) -> dict[str, int]:
    """Count the advances of each kind that the price table covers, except abilities."""
    return {
        **{f"{ability} details": len(sheet.details[ability]) for ability in MUNDANE_ABILITIES},
        "traits": len(sheet.traits),
        **{f"extra {humanize_key(track)} boxes": sheet.bought_boxes(track) for track in FREE_BOXES},
        "splits of harm boxes": sheet.harm_splits(),
    }


def total_cost(sheet: Sheet, house: HouseRules) -> int:
    """Return what it would cost to buy this sheet, starting from a new character's."""

    def abilities(of: Sheet) -> int:
        return sum(prices.price_of_first(of.ability_advances(key, house)) for key in FREE_ABILITIES)

    paths = sum(range(len(sheet.paths) + 1))
    others = sum(map(prices.price_of_first, _advances(sheet).values()))
    return abilities(sheet) - abilities(Sheet()) + paths + others


def cap_warnings(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    for ability in FREE_ABILITIES:
        if sheet.abilities[ability] > MAX_ABILITY:
            yield f"{label_for_key(ability)} is at {sheet.abilities[ability]}; the most is {MAX_ABILITY}."
    for ability in MUNDANE_ABILITIES:
        if (details := len(sheet.details[ability])) > house.details_per_ability:
            name = label_for_key(ability)
            yield f"{name} has {pluralize(details, 'detail')}; the most is {house.details_per_ability}."
    if len(sheet.paths) > MAX_PATHS:
        yield f"There are {len(sheet.paths)} paths; the most is {MAX_PATHS}."
    if len(sheet.allies) > MAX_ALLIES:
        yield f"There are {len(sheet.allies)} allies; the most is {MAX_ALLIES}."
    for things, advances in _advances(sheet).items():
        if prices.is_past_limit(advances, house):
            yield f"There are {advances} {things}; by house rule, the most is {prices.MAX_ADVANCES}."


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    """Yield the lines for the GM's screen. Tracks and harm are left to the marks."""
    yield ScreenLine("", "Points", str(sheet.points))
    if sheet.soul:
        yield ScreenLine("", "Soul", str(sheet.soul))
    yield from (scored("Abilities", label_for_key(key), points) for key, points in sheet.abilities.items())
    for ability, details in sheet.details.items():
        yield from (listed("Details", name, ability, "detail") for name in details)
    yield from (listed("Magic Paths", name, kind="path") for name in sheet.paths)
    yield from (listed("Traits", name, kind="trait") for name in sheet.traits)
    yield from (listed("Allies", name, f"enemy: {enemy}") for name, enemy in sheet.allies.items())
