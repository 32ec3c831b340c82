"""A hero's sheet in a player's words, as plain data for pages, histories and the GM's screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.announcements import InReach
from rules.engine.facts import Fact
from rules.engine.names import sorted_by_name
from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.games.four_color_hack.abilities import ABILITIES, D20
from rules.games.four_color_hack.hero_dice import counts_in_words, dice_in_words, worth_in_words
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet


@dataclass(frozen=True)
class Panel:
    """A container of powers, laid out for the sheet."""

    name: str
    limitation: str
    # Each fact's value is the power's die.
    powers: list[Fact]
    worth: str


@dataclass(frozen=True)
class SheetLayout:
    abilities: list[tuple[str, int]]
    skills: list[Fact]
    idioms: list[Fact]
    containers: list[Panel]
    # XP towards the next level.
    xp_earned: int
    xp_missing: int
    # What the hero may do now, each in words that can follow "may".
    allowed_actions: list[str]


def panels(sheet: Sheet) -> list[Panel]:
    return [
        Panel(
            name,
            container.limitation,
            # The colon keeps a container called Skill apart from the skills.
            [Fact(f"{name}:", power, die) for power, die in sorted_by_name(container.powers)],
            worth_in_words(*container.powers.values()),
        )
        for name, container in sorted_by_name(sheet.containers)
    ]


def _skills(sheet: Sheet) -> list[Fact]:
    return [Fact("Skill", name, ability) for name, ability in sorted_by_name(sheet.skills)]


def _idioms(sheet: Sheet) -> list[Fact]:
    """Return the idioms, named by position, so that a renaming shows as one change."""
    return [Fact("", f"Idiom {place}", idiom) for place, idiom in enumerate(sheet.idioms, 1)]


def _spendable_dice(sheet: Sheet, house: HouseRules) -> tuple[str, ...]:
    return () if sheet.why_cannot_spend(house) else sheet.hand


def sheet_layout(sheet: Sheet, house: HouseRules) -> SheetLayout:
    may = {
        "spend dice": _spendable_dice(sheet, house),
        "rename an idiom": sheet.may_rename_idiom and sheet.idioms,
        "rearrange a container": sheet.may_rearrange and sheet.containers,
    }
    return SheetLayout(
        abilities=[(name, sheet.abilities[name]) for name in ABILITIES],
        skills=_skills(sheet),
        idioms=_idioms(sheet),
        containers=panels(sheet),
        xp_earned=min(sheet.xp, sheet.level_price),
        xp_missing=max(0, sheet.level_price - sheet.xp),
        allowed_actions=[action for action, allowed in may.items() if allowed],
    )


def facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield Fact("", "Level", str(sheet.level))
    yield from (Fact("Ability", name, str(sheet.abilities[name])) for name in ABILITIES)
    yield from _body_spirit_and_xp(sheet)
    yield Fact("", "Issues", str(sheet.issues))
    yield from _skills(sheet)
    yield from _idioms(sheet)
    for panel in panels(sheet):
        yield Fact("Container", panel.name, f"“{panel.limitation}”" if panel.limitation else "no limitation")
        yield from panel.powers
    yield Fact("", "Improvement Die", sheet.improvement_die or "none")
    yield Fact("", "Hero Dice", dice_in_words(sheet.hero_dice) or "none")
    yield Fact("", "May rename an idiom", "yes" if sheet.may_rename_idiom else "no")
    yield Fact("", "May rearrange a container", "yes" if sheet.may_rearrange else "no")
    yield Fact("", "May spend dice", "yes" if sheet.may_spend_dice else "no")


def chat_facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield Fact("", "Level", str(sheet.level))
    yield from _body_spirit_and_xp(sheet)
    yield from (Fact("Abilities", name, str(sheet.abilities[name])) for name in ABILITIES)
    for panel in panels(sheet):
        group = f"{panel.name} ({panel.limitation})" if panel.limitation else panel.name
        yield from [power._replace(group=group) for power in panel.powers] or [Fact(group, "no powers yet")]
    yield from (Fact("Skills", skill.name, f"({skill.value})") for skill in _skills(sheet))
    yield from (Fact("Idioms", f"“{idiom}”") for idiom in sheet.idioms)
    if sheet.improvement_die:
        yield Fact("Improvement Die", sheet.improvement_die)
    yield from (Fact("Hero Dice", die) for die in sheet.hero_dice)


def highlights(sheet: Sheet, house: HouseRules) -> list[Fact]:
    return [Fact("", "XP", str(sheet.xp))]


def _body_spirit_and_xp(sheet: Sheet) -> Iterator[Fact]:
    yield Fact("", "Body", str(sheet.body))
    yield Fact("", "Spirit", str(sheet.spirit))
    yield Fact("", "XP", str(sheet.xp))


def to_spend(sheet: Sheet, house: HouseRules) -> list[str]:
    """Return what can be spent now. Leave out XP too low for a level, and dice that need a level-up."""
    xp = [Sheet.amount(sheet.xp, "xp")] if sheet.xp >= sheet.level_price else []
    return xp + counts_in_words(_spendable_dice(sheet, house))


def in_reach(sheet: Sheet, house: HouseRules) -> list[InReach]:
    return [InReach(f"Level {sheet.level + 1}")] if sheet.xp >= sheet.level_price else []


def cap_warnings(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    for name in ABILITIES:
        if sheet.abilities[name] > D20:
            yield f"{name} is {sheet.abilities[name]}; no ability rises past {D20}."
    for panel in panels(sheet):
        if not panel.limitation:
            yield f"{panel.name} has no limitation; a new container needs one."


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    layout = sheet_layout(sheet, house)
    yield ScreenLine("", "XP", str(sheet.xp))
    yield ScreenLine("", "Issues ended", str(sheet.issues))
    yield ScreenLine("", "Dice in hand", dice_in_words(sheet.hand) or "none")
    yield from (scored("Abilities", name, score) for name, score in layout.abilities)
    for skill, ability in sheet.skills.items():
        score = sheet.abilities[ability]
        yield ScreenLine("Skills", skill, f"{ability} {score}", score)
    for panel in layout.containers:
        yield from (listed("Powers", power.name, power.value, "power") for power in panel.powers)
        yield listed("Containers", panel.name, panel.limitation)
    yield from (listed("Idioms", idiom) for idiom in sheet.idioms)
