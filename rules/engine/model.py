"""The frozen base model of every sheet, step and set of house rules, and its JSON conversion."""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails

from rules.engine.refusals import MISSING, InvalidValue, Malformed, Problem

Json = dict[str, Any]

# The validation context for JSON that Levelbook wrote itself.
STORED = object()

ERROR_MESSAGES = {
    "missing": MISSING,
    "extra_forbidden": "is not a known key",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "tuple_type": "must be a list",
    "string_type": "must be text",
    "too_short": "has too few items",
    "too_long": "has too many items",
}


def without_blanks(values: Json) -> Json:
    """Return the dict without its falsy values."""
    return {key: value for key, value in values.items() if value}


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def read(cls, data: object, subject: str, *, stored: bool = False) -> Self:
        """Return the validated model, or raise Malformed with a message that begins with `subject`."""
        try:
            return cls.model_validate(data, context=STORED if stored else None)
        except ValidationError as error:
            raise Malformed(subject, map(_problem, error.errors())) from None

    def replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed, without validation."""
        return self.model_copy(update=changes)

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


def _problem(error: ErrorDetails) -> Problem:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InvalidValue):
        return Problem((*error["loc"], *cause.at), str(cause))
    return Problem(error["loc"], ERROR_MESSAGES.get(error["type"], f"is wrong ({error['msg']})"))


@dataclass(frozen=True)
class Suggest:
    """Annotates a field with the list in `Presentation.suggestions` that a form shows for it.

    With `only`, nothing else could be legal, so the form shows a menu and not a text box.
    """

    source: str
    only: bool = False

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return {**handler(core), "x-suggest": self.source, "x-suggest-only": self.only}


@dataclass(frozen=True)
class ItemLabel:
    """Annotates a list with what a form calls one of its items."""

    title: str

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        schema = handler(core)
        return {**schema, "items": {**schema["items"], "title": self.title}}
