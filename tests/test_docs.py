"""The docs agree with the code."""

import json
import re

import pytest

import rules
from rules.systems import SYSTEMS
from tests.server import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
BUILT_IN = {slug: system for slug, system in SYSTEMS.items() if not system.is_editable}


def game_page(system):
    pages = [system.slug, "classes"] if system.is_editable else [system.slug]
    return "".join((ROOT / "docs" / "games" / f"{page}.md").read_text("utf-8") for page in pages)


def house_rule_rows(system):
    def allowed(rule):
        rule = rule.get("anyOf", [rule])[0]
        if "minimum" in rule:
            return f"{rule['minimum']} to {rule['maximum']}"
        names = ", ".join(f"`{name}`" for name in rule.get("items", rule).get("enum", ()))
        return {"boolean": "on or off", "array": f"a list of {names or 'names'}"}.get(rule["type"], names)

    return [
        f"| `{key}` | `{json.dumps(rule['default'])}` | {allowed(rule)} | {rule['description']} |"
        for key, rule in system.rules.house_rules.model_json_schema()["properties"].items()
    ]


@pytest.mark.parametrize("system", BUILT_IN.values(), ids=BUILT_IN)
def test_a_games_page_has_its_house_rules_as_the_code_has_them(system):
    section = game_page(system).partition("## House rules")[2].partition("\n## ")[0]

    assert [line for line in section.splitlines() if line.startswith("| `")] == house_rule_rows(system)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_games_page_names_every_step_and_key(system):
    names = [kind.type_name() for kind in system.rules.steps] + list(
        system.rules.sheet().to_full_json(system.read_house_rules(system.first_house_rules))
    )

    assert [name for name in names if not re.search(f"`{name}[ `]", game_page(system))] == []


def test_every_setting_is_in_the_hosting_page():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "campaigns").rglob("*.py"))
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")

    assert set(re.findall(r"LEVELBOOK_[A-Z_]+", source)) == set(re.findall(r"LEVELBOOK_[A-Z_]+", page))


def test_the_public_names_are_listed():
    listed = ", ".join(f"`{name}`" for name in rules.__all__)

    assert f"`rules.__all__`: {listed} |" in (ROOT / "docs" / "public-surface.md").read_text("utf-8")


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors_in(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))

    assert [link for link in links if not leads_somewhere(page, link)] == []
