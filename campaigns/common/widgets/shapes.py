"""Descriptions of a pydantic model's fields for building a form, read from its JSON schema."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from pydantic.json_schema import GenerateJsonSchema

from rules.engine.forms import FormSource
from rules.engine.model import Json, Model
from rules.engine.words import label_for_key


class Kind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    CHECKBOX = "checkbox"
    MENU = "menu"
    # Any of a known set of names.
    CHECKBOXES = "checkboxes"
    LIST = "list"
    # Fixed fields, rows with free names, or both.
    GROUP = "group"


@dataclass(frozen=True)
class Shape:
    kind: Kind
    label: str
    help: str = ""
    required: bool = False
    nullable: bool = False
    default: object = None
    minimum: int | None = None
    maximum: int | None = None
    # What a stepper goes through. It is empty if the stepper counts, and None if the field can't have one.
    steps: tuple[str, ...] | None = None
    choices: tuple[str, ...] = ()
    # Which of the game's lists of suggestions goes with this field.
    suggest: str = ""
    # Whether each row can be typed as one line, "Athletics (Lifting) 5D", with an empty row always ready.
    has_one_line_rows: bool = False
    # Whether few people need it, so that it is folded away until it is filled in.
    is_rare: bool = False
    fields: dict[str, "Shape"] = field(default_factory=dict)
    # The shapes of a row's name (in a group with free names) and of its value (there or in a list).
    key: "Shape | None" = None
    item: "Shape | None" = None


class _OwnTitlesOnly(GenerateJsonSchema):
    """Stops pydantic from making up a title, in Title Case, for a field that has none."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def shape_of(form: FormSource | Json) -> Shape:
    """Return the Shape of a model, a DefinedForm or a JSON schema."""
    if isinstance(form, type):
        return _model_shape(form)
    return _shape(form if isinstance(form, dict) else form.schema, "", True, {})


@cache
def _model_shape(model: type[Model]) -> Shape:
    schema = model.model_json_schema(schema_generator=_OwnTitlesOnly)
    return _shape(schema | {"description": ""}, "", True, schema.get("$defs", {}))


def _shape(schema: Json, name: str, required: bool, definitions: Json) -> Shape:
    options = schema.get("anyOf", [])
    not_null: Json = next((option for option in options if option != {"type": "null"}), {})
    schema = _resolve(not_null | schema, definitions)
    item = schema.get("items") or schema.get("additionalProperties")
    item_shape = _shape(item, "Name", True, definitions) if isinstance(item, dict) else None
    key_label = schema.get("propertyNames", {}).get("title", "Name")
    suggest = schema.get("x-suggest", "")
    return Shape(
        kind=_kind(schema, item_shape),
        label=schema.get("title") or humanize(name),
        help=schema.get("description", ""),
        required=required,
        nullable={"type": "null"} in options,
        default=schema.get("default"),
        minimum=schema.get("minimum"),
        maximum=schema.get("maximum"),
        steps=_steps(schema),
        choices=tuple(schema.get("enum", item_shape.choices if item_shape else ())),
        suggest=suggest,
        has_one_line_rows=schema.get("x-one-line-rows", False),
        is_rare=schema.get("x-rare", False),
        fields={
            key: _shape(child, key, key in schema.get("required", ()), definitions)
            for key, child in schema.get("properties", {}).items()
            if "const" not in child
        },
        key=Shape(Kind.TEXT, key_label, required=True, suggest=suggest) if "items" not in schema else None,
        item=item_shape,
    )


def _steps(schema: Json) -> tuple[str, ...] | None:
    if "x-steps" in schema:
        return tuple(schema["x-steps"])
    return () if schema.get("type") == "integer" else None


def _resolve(schema: Json, definitions: Json) -> Json:
    """Follow a `$ref`, dropping the class's name and docstring, which are meant for programmers."""
    if "$ref" not in schema:
        return schema
    target: Json = definitions[schema["$ref"].rpartition("/")[2]]
    return target | {"title": "", "description": ""} | schema


def _kind(schema: Json, item: Shape | None) -> Kind:
    has_fixed_choices = "enum" in schema or schema.get("x-suggest-only")
    match schema.get("type"):
        case "object":
            return Kind.GROUP
        case "array":
            return Kind.CHECKBOXES if has_fixed_choices or (item and item.kind is Kind.MENU) else Kind.LIST
        case "integer":
            return Kind.NUMBER
        case "boolean":
            return Kind.CHECKBOX
        case _:
            return Kind.MENU if has_fixed_choices else Kind.TEXT


def humanize(name: str) -> str:
    """Return a label for a key or enum value: one_for_one gives "One for one". STR and d8 are unchanged."""
    return label_for_key(name) if name.islower() and name.replace("_", "").isalpha() else name
