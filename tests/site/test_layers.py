"""What import-linter can't see: an app that reaches a higher one by a relation's name."""

import ast
import tomllib

from django.apps import apps

from tests.server import ROOT


def layer_numbers():
    """Return each app's place in the import contract, where 0 is the highest."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    [layers] = [each["layers"] for each in contracts if each.get("containers") == ["campaigns"]]
    return {name: number for number, layer in enumerate(layers) for name in layer.split(" | ")}


def names_used_in(app):
    """Yield each attribute that its code reads, and each part of a keyword or a lookup in a call."""
    for file in (ROOT / "campaigns" / app).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Attribute):
                yield node.attr
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                texts = [each.value for each in node.args if isinstance(each, ast.Constant)]
                for lookup in (*texts, *(each.arg for each in node.keywords)):
                    yield from str(lookup).split("__")


def test_no_app_follows_a_relation_into_a_higher_one():
    layers = layer_numbers()
    relation_layers = {}
    for model in apps.get_models():
        for relation in model._meta.related_objects:
            package, app, *_ = relation.related_model.__module__.split(".")
            if package == "campaigns":
                name = relation.accessor_name
                relation_layers[name] = max(layers[app], relation_layers.get(name, 0))

    upward = {
        (app, name)
        for app in layers
        for name in names_used_in(app)
        if relation_layers.get(name, layers[app]) < layers[app]
    }

    assert {"goal", "proposals", "seats"} <= relation_layers.keys()
    assert upward == set()
