"""What the columns of a library's table can hold."""

import re
from functools import partial

from campaigns.common.secret_hints import SECRET_WORD
from campaigns.transfer.tables.roles import Answer, Role
from rules.engine.catalog import Catalog
from rules.engine.library.rows import Availability, read_availability, read_kind, read_points
from rules.engine.refusals import InvalidValue
from rules.engine.spelling import find_match

YES = ("yes", "y", "true", "1", "x", "✓", "✔")
NO = ("no", "n", "false", "0", "-")
SECRET, NOT_SECRET = Availability.SECRET.value, "not-secret"
SECRECY = {SECRET: "Secret", NOT_SECRET: "Not secret"}
AVAILABILITIES = {each.value: each.value.capitalize() for each in Availability}
# Such as "2 pts", or the "-1" of a drawback.
POINTS = re.compile(r"[(+\-–−]{0,2}([0-9][0-9, \-–]{0,20}?) ?(?:pts?\.?|points?|cp|xp)?\)?", re.IGNORECASE)


def library_roles(catalog: Catalog) -> list[Role]:
    kinds = catalog.library_kinds.values()
    words = [word for each in kinds for word in (each.label, each.label.split()[-1], *each.also_called)]
    nouns = "|".join(f"{word}|{word}s" for word in words)

    def suggest_kind(text: str) -> str:
        alike = (each.key for each in kinds if find_match(text.lower().removesuffix("s"), each.also_called))
        return next(alike, "") if text else Answer.AS_ABOVE

    roles = [
        Role(
            "kind",
            "Kind",
            "kind,type,category",
            partial(read_kind, catalog=catalog),
            {each.key: each.label.capitalize() for each in kinds},
            suggest_kind,
            is_needed=True,
        ),
        Role("name", "Name", f"name,{nouns},title", is_needed=True, joiner=", "),
        Role(
            "description",
            "Description",
            "description,effect,benefit,benefits,effects,what it does,summary,text,desc",
            joiner="\n\n",
        ),
        Role(
            "requires",
            "Requires",
            "requires,prerequisites,prerequisite,requirements,requirement,prereqs,prereq,needs",
            joiner="; ",
        ),
        Role(
            "points",
            "Points",
            "points,cost,pts",
            read_points,
            suggest=lambda text: match[1] if (match := POINTS.fullmatch(text)) else "",
        ),
        Role("under", "Under", "under,attribute"),
        Role(
            "availability",
            "Availability",
            "availability",
            lambda text: text and read_availability(text),
            AVAILABILITIES,
            lambda text: SECRET if SECRET_WORD.match(text) else "",
        ),
        Role(
            "secret",
            "Secret if it says yes",
            "secret,is secret,hidden,spoiler,gm only,dm only",
            _read_secret,
            SECRECY,
            partial(_yes_or_no, SECRET, NOT_SECRET),
        ),
        Role(
            "public",
            "Secret if it says no",
            "public,visible,revealed",
            _always_ask,
            SECRECY,
            partial(_yes_or_no, NOT_SECRET, SECRET),
        ),
    ]
    is_used = {"points": any(each.points for each in kinds), "under": any(each.under for each in kinds)}
    return [role for role in roles if is_used.get(role.key, True)]


def _always_ask(text: str) -> str:
    raise InvalidValue("is a value that nobody has explained")


def _read_secret(text: str) -> str:
    return _always_ask(text) if text else NOT_SECRET


def _yes_or_no(if_yes: str, if_no: str, text: str) -> str:
    if SECRET_WORD.match(text):
        return SECRET
    return if_yes if text.lower() in YES else if_no if text.lower() in NO else ""
