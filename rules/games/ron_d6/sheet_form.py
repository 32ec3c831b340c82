"""The character form, in which a skill or a specialization is one row, with its score or its ranks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, WithJsonSchema

from rules.engine.die_codes import PIPS_PER_DIE, DieCode, WrittenDieCode, read_die_code
from rules.engine.forms import ROW_NAME, FieldNote, SheetSpec
from rules.engine.model import Json, Model, Suggest
from rules.engine.names import NamedKeys, clean_line, find_name, split_brackets
from rules.engine.numbers import LARGEST, parse_whole_number
from rules.engine.refusals import MISSING, InvalidValue, Malformed, Problem
from rules.engine.words import join_words, pluralize
from rules.games.ron_d6.sheet import ATTRIBUTE_KEYS, AttributeName, Sheet, Skill

RANKS_UNIT = re.compile(r" *ranks?$", re.IGNORECASE)
# A stepper goes from 0D to 12D, a pip at a time.
DIE_CODES = [str(DieCode(pips)) for pips in range(12 * PIPS_PER_DIE + 1)]
SteppedDieCode = Annotated[WrittenDieCode, WithJsonSchema({"type": "string", "x-steps": DIE_CODES})]


class SkillFields(Model):
    ranks: str = Field(default="", title="Score or ranks", json_schema_extra={"x-steps": [], "minimum": 0})
    attribute: AttributeName


class SheetFields(Sheet):
    """The form's fields: a sheet with a row for each skill or specialization. Only its schema is used."""

    attributes: Annotated[dict[str, SteppedDieCode], ATTRIBUTE_KEYS] = {}
    skills: Annotated[dict[str, SkillFields], NamedKeys(key_label="Skill"), Suggest("skills")] = Field(  # type: ignore[assignment]
        default={},
        description="5D is a score, and 2 is two ranks. Write a specialization as Athletics (Lifting).",
        json_schema_extra={"x-one-line-rows": True},
    )


@dataclass
class SkillRow:
    name: str
    skill: str
    specialization: str
    text: str
    attribute: str
    # Reading the row fills these in. `beneath` is the name and score of what its ranks add to.
    beneath: tuple[str, DieCode] | None = None
    ranks: int = 0
    problem: Problem | None = None


def _to_fields(sheet: Sheet) -> Json:
    rows = {}
    for name, skill in sheet.skills.items():
        rows[name] = _row_fields(skill.ranks, sheet.attributes[skill.attribute], skill)
        for specialization, ranks in skill.specializations.items():
            if not _is_hidden(sheet, name, specialization):
                rows[f"{name} ({specialization})"] = _row_fields(ranks, sheet.score(skill), skill)
    return sheet.to_json() | {"skills": rows}


def _is_hidden(sheet: Sheet, skill: str, specialization: str) -> bool:
    """Return whether a skill has the very name that this specialization's row would have."""
    return find_name(f"{skill} ({specialization})", sheet.skills) is not None


def _row_fields(ranks: int, beneath: DieCode, skill: Skill) -> Json:
    written = pluralize(ranks, "rank") if _could_be_a_score(ranks, beneath) else str(ranks)
    return {"ranks": written, "attribute": skill.attribute}


def _could_be_a_score(number: int, beneath: DieCode) -> bool:
    return number > beneath.dice


def _to_sheet(base: Sheet, typed: Json) -> Sheet:
    sheet = Sheet.from_json(typed | {"skills": {}})
    skills, rows = _read_rows(base, sheet, typed)
    if problems := [row.problem for row in rows if row.problem]:
        raise Malformed("The sheet isn't well-formed", problems)
    for name in skills.keys() & base.skills.keys():
        had, has = base.skills[name].specializations, skills[name].specializations
        hidden = {
            each: had[each] for each in had if _is_hidden(base, name, each) and not find_name(each, has)
        }
        skills[name] = skills[name].replace(specializations=hidden | has)
    return sheet.replace(skills=skills)


def _read_rows(base: Sheet, sheet: Sheet, typed: Json) -> tuple[dict[str, Skill], list[SkillRow]]:
    """Return the skills of the rows that can be read under this sheet's attributes, and all the rows."""
    rows = [_split_row(base, name, fields) for name, fields in typed.get("skills", {}).items()]
    skills: dict[str, Skill] = {}
    # A specialization's score needs its skill's.
    for row in sorted(rows, key=lambda row: bool(row.specialization)):
        try:
            _add_row(row, skills, sheet)
        except InvalidValue as error:
            row.problem = Problem(("skills", row.name, *error.at), str(error))
    return skills, rows


def _split_row(base: Sheet, name: str, fields: Json) -> SkillRow:
    """Split "Athletics (Lifting)" in two. A sheet's skill with brackets in its name may stay whole."""
    text, (skill, specialization) = fields.get("ranks", "").strip(), split_brackets(name)
    for own in (own for own in base.skills if specialization and "(" in own):
        if name == own and not read_die_code(text):
            skill, specialization = name, ""
        elif name.startswith(f"{own} ("):
            skill, specialization = own, name.removeprefix(f"{own} (").removesuffix(")")
    return SkillRow(name, skill, specialization, text, fields.get("attribute", ""))


def _add_row(row: SkillRow, skills: dict[str, Skill], sheet: Sheet) -> None:
    try:
        for part in filter(None, (row.skill, row.specialization)):
            clean_line(part)
    except InvalidValue as error:
        raise InvalidValue(str(error), ROW_NAME) from None
    name = find_name(row.skill, skills) or row.skill
    skill = skills.get(name) or Skill(attribute=_attribute_of(row, sheet))
    if row.attribute and not find_name(row.attribute, [skill.attribute]):
        raise InvalidValue(f"must be {skill.attribute}, as for {name}", "attribute")
    if find_name(row.specialization, skill.specializations):
        raise InvalidValue(f"{row.name} is on this form already", ROW_NAME)
    row.beneath = name if row.specialization else skill.attribute, sheet.score(skill)
    row.ranks = _read_ranks(row, *row.beneath)
    if row.specialization:
        skills[name] = skill.replace(specializations={**skill.specializations, row.specialization: row.ranks})
    else:
        skills[name] = skill.replace(ranks=row.ranks)


def _attribute_of(row: SkillRow, sheet: Sheet) -> str:
    if not row.attribute:
        raise InvalidValue(MISSING, "attribute")
    if not (attribute := find_name(row.attribute, sheet.attributes)):
        raise InvalidValue(
            f"must be {join_words(sheet.attributes, 'or')}, not “{row.attribute}”", "attribute"
        )
    return attribute


def _read_ranks(row: SkillRow, beneath_name: str, beneath: DieCode) -> int:
    if (score := read_die_code(row.text)) is None:
        try:
            ranks = parse_whole_number(RANKS_UNIT.sub("", row.text) or "0")
        except InvalidValue as error:
            raise InvalidValue(f"{error}, or a score such as 5D", "ranks") from None
    else:
        ranks, pips = divmod(score.total_pips - beneath.total_pips, PIPS_PER_DIE)
        if ranks < 0:
            raise InvalidValue(f"can't be {score}, which is less than {beneath_name} {beneath}", "ranks")
        if pips:
            lower = beneath.plus(dice=ranks)
            raise InvalidValue(
                f"can't be {score}, which isn't made of whole ranks. Each adds 1D to {beneath_name} "
                f"{beneath}, so the nearest are {lower} and {lower.plus(dice=1)}",
                "ranks",
            )
    if not 0 <= ranks <= LARGEST:
        raise InvalidValue("must be 0 or more" if ranks < 0 else f"must be at most {LARGEST:,}", "ranks")
    return ranks


def _notes(base: Sheet, so_far: Sheet, typed: Json) -> Iterator[FieldNote]:
    """Yield the ranks beside each score, and the score beside each number of ranks."""
    for row in _read_rows(base, so_far, typed)[1]:
        path = "skills", row.name, "ranks"
        if row.problem and row.problem.path == path:
            yield FieldNote(path, f"This {row.problem.complaint}.", is_warning=True)
        elif row.beneath and row.text:
            ranks, beneath = pluralize(row.ranks, "rank"), row.beneath[1]
            other = ranks if read_die_code(row.text) else f"{ranks}: score {beneath.plus(dice=row.ranks)}"
            if row.text.isdecimal() and _could_be_a_score(row.ranks, beneath):
                score = beneath.plus(dice=row.ranks - beneath.dice)
                question = f"could be the score {score}, or {ranks}. Type “{score}” or “{ranks}”"
                yield FieldNote(path, f"{other}. For the score {score}, type the D.", True, question)
            else:
                yield FieldNote(path, other)


SHEET_SPEC = SheetSpec(
    schema=lambda base: SheetFields, to_sheet=_to_sheet, to_fields=_to_fields, notes=_notes
)
