"""A Ron D6 sheet in a player's words, as plain data for pages, histories and the GM's screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.die_codes import DieCode
from rules.engine.facts import DerivedFact, Fact
from rules.engine.names import sorted_by_name
from rules.engine.screen_lines import ScreenLine, listed
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import pluralize
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.ranks import ranks_above
from rules.games.ron_d6.sheet import MAX_RANKS, MAX_TALENT_POINTS, Sheet, Trait


@dataclass(frozen=True)
class SkillLine:
    skill: str
    specialization: str | None
    ranks: int
    score: DieCode

    @property
    def ranks_in_words(self) -> str:
        return pluralize(self.ranks, "rank")

    @property
    def name(self) -> str:
        return f"{self.skill} ({self.specialization})" if self.specialization else self.skill


@dataclass(frozen=True)
class AttributeBlock:
    name: str
    code: DieCode
    lines: list[SkillLine]


@dataclass(frozen=True)
class SheetLayout:
    attributes: list[AttributeBlock]
    powers: list[str]
    talents: list[Fact]
    drawbacks: list[Fact]
    strength_damage: DieCode
    toughness: int

    @property
    def trait_lists(self) -> list[list[Fact]]:
        return [traits for traits in (self.talents, self.drawbacks) if traits]


def attribute_blocks(sheet: Sheet) -> list[AttributeBlock]:
    blocks = {name: AttributeBlock(name, code, []) for name, code in sheet.attributes.items()}
    for name, skill in sorted_by_name(sheet.skills):
        lines = blocks[skill.attribute].lines
        lines.append(SkillLine(name, None, skill.ranks, sheet.score(skill)))
        for specialization, ranks in sorted_by_name(skill.specializations):
            lines.append(SkillLine(name, specialization, ranks, sheet.score(skill, ranks)))
    return list(blocks.values())


def _trait_facts(group: str, traits: dict[str, Trait]) -> list[Fact]:
    return [
        Fact(
            group,
            name,
            pluralize(trait.points, "point") + (f", lifting {trait.lifting:+}" if trait.lifting else ""),
        )
        for name, trait in sorted_by_name(traits)
    ]


def sheet_layout(sheet: Sheet, house: HouseRules) -> SheetLayout:
    return SheetLayout(
        attribute_blocks(sheet),
        in_dictionary_order(sheet.powers),
        _trait_facts("Talent", sheet.talents),
        _trait_facts("Drawback", sheet.drawbacks),
        sheet.strength_damage(),
        sheet.toughness(house),
    )


def facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield Fact("", "Rank", sheet.rank)
    yield Fact("", "Class attribute", sheet.class_attribute or "none")
    for name, code in sheet.attributes.items():
        yield Fact("Attribute", name, str(code))
    for name, skill in sheet.skills.items():
        yield Fact(f"{skill.attribute} skill", name, pluralize(skill.ranks, "rank"))
        for specialization, ranks in skill.specializations.items():
            yield Fact("Specialization", f"{name} ({specialization})", pluralize(ranks, "rank"))
    yield from (Fact("Power", name) for name in sheet.powers)
    yield from _trait_facts("Talent", sheet.talents)
    yield from _trait_facts("Drawback", sheet.drawbacks)
    yield from highlights(sheet, house)
    yield Fact("", "Advancements", str(sheet.advancements))


def chat_facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield Fact("", sheet.rank)
    yield from highlights(sheet, house)
    yield Fact("", "Advancements", str(sheet.advancements))
    blocks = attribute_blocks(sheet)
    for block in blocks:
        note = " (class)" if block.name == sheet.class_attribute else ""
        yield Fact("Attributes", block.name, f"{block.code}{note}")
    for block in blocks:
        yield from (Fact(f"{block.name} skills", line.name, str(line.score)) for line in block.lines)
    yield from (Fact("Powers", name) for name in in_dictionary_order(sheet.powers))
    for group, traits in (("Talents", sheet.talents), ("Drawbacks", sheet.drawbacks)):
        yield from (Fact(group, fact.name, f"({fact.value})") for fact in _trait_facts(group, traits))


def highlights(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield DerivedFact("", "Strength Damage", str(sheet.strength_damage()))
    yield DerivedFact("", "Toughness", str(sheet.toughness(house)))
    yield Fact("", "Character Points", str(sheet.character_points))


def to_spend(sheet: Sheet, house: HouseRules) -> list[str]:
    """Return the advancements to take. Character Points are kept for play, so they aren't listed."""
    return [Sheet.amount(sheet.advancements, "advancements")] if sheet.advancements else []


def cap_warnings(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    if sheet.advancements > len(ranks_above(sheet.rank)):
        yield f"Taking {pluralize(sheet.advancements, 'advancement')} from {sheet.rank} would pass Legend."
    for block in attribute_blocks(sheet):
        for line in block.lines:
            has = f"{line.name} has {pluralize(line.ranks, 'rank')}"
            if line.ranks > MAX_RANKS:
                yield f"{has}; the most is {MAX_RANKS}."
            elif line.ranks > block.code.dice and (house.cap_specializations or not line.specialization):
                yield f"{has}; {block.name} {block.code} allows {block.code.dice}."
    for name, talent in sheet.talents.items():
        if talent.points > MAX_TALENT_POINTS:
            yield f"{name} has {talent.points} points; an advancement gives at most {MAX_TALENT_POINTS}."


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    layout = sheet_layout(sheet, house)
    yield ScreenLine("", "Character Points", str(sheet.character_points))
    yield ScreenLine("", "Advancements", str(sheet.advancements))
    yield ScreenLine("", "Strength Damage", str(layout.strength_damage))
    yield ScreenLine("", "Toughness", str(layout.toughness))
    yield ScreenLine("", "Class attribute", sheet.class_attribute or "none")
    for attribute in layout.attributes:
        yield ScreenLine("Attributes", attribute.name, str(attribute.code), attribute.code.total_pips)
        for line in attribute.lines:
            untrained = ("Skills", line.skill) if line.specialization else ("Attributes", attribute.name)
            yield ScreenLine("Skills", line.name, str(line.score), line.score.total_pips, untrained)
    yield from (listed("Powers", name, kind="power") for name in layout.powers)
    yield from (listed("Talents", each.name, each.value, "talent") for each in layout.talents)
    yield from (listed("Drawbacks", each.name, each.value, "drawback") for each in layout.drawbacks)
