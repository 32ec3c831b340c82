"""The OpenAPI document as plain data for the reference page."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.api.errors import JSON
from rules.engine.model import Json


class Type(NamedTuple):
    """A type in words, such as "list of ", "Entry", " or null". A named one is a schema on the same page."""

    name: str
    is_named: bool = False
    before: str = ""
    after: str = ""


class Field(NamedTuple):
    name: str
    type: Type
    is_required: bool
    description: str


def endpoints(document: Json) -> Iterator[Json]:
    """Yield each of the document's operations, with what the page shows of its request and answer."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            body = _body_name(operation)
            yield operation | {
                "method": method.upper(),
                # A narrow page wraps the path at its slashes.
                "segments": path.split("/")[1:],
                "parameters": [
                    Field(each["name"], Type(each["in"]), each["required"], each["description"])
                    for each in operation["parameters"]
                    if each["in"] != "path"
                ],
                "body": _fields(document["components"]["schemas"][body]) if body else [],
                "answer": _type(operation["responses"][200]["content"][JSON]["schema"]),
            }


def response_schemas(document: Json) -> list[tuple[str, list[Field]]]:
    """Return the fields of each response schema. Request schemas are shown with their endpoints."""
    bodies = {_body_name(each) for methods in document["paths"].values() for each in methods.values()}
    schemas = document["components"]["schemas"]
    return [(name, _fields(schemas[name])) for name in sorted(schemas.keys() - bodies)]


def _body_name(operation: Json) -> str | None:
    body = operation.get("requestBody", {}).get("content", {}).get(JSON)
    return _type(body["schema"]).name if body else None


def _fields(schema: Json) -> list[Field]:
    return [
        Field(name, _type(field), name in schema.get("required", ()), field.get("description", ""))
        for name, field in schema["properties"].items()
    ]


def _type(schema: Json) -> Type:
    match schema:
        case {"$ref": reference}:
            return Type(reference.rpartition("/")[2], is_named=True)
        case {"anyOf": [other, {"type": "null"}]}:
            return _type(other)._replace(after=" or null")
        case {"anyOf": choices}:
            return Type(" or ".join(each.before + each.name for each in map(_type, choices)))
        case {"items": items}:
            item = _type(items)
            return item._replace(before=f"list of {item.before}")
        case {"enum": values}:
            return Type(" or ".join(f'"{value}"' for value in values))
        case _:
            return Type(schema.get("format") or schema["type"])
