"""Runs axe once for each kind of page and state, since a run costs as much as four page loads.

A page is described by traits of its visible elements, which leave out its wording. axe runs when a page has a
trait that hasn't passed yet in this test run. A trait that fails is never recorded, so it fails every time.
"""

import json
from hashlib import sha256
from urllib.parse import urlsplit

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

from tests.run_folder import RUN_FOLDER

COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Sets `markup` to the traits of the page's markup, and `colours` to each colour trait's elements.
SURVEY = """
    const markup = new Set(), colours = new Map(), ids = new Set(), landmarks = new Set();
    const STATES = /^(role|type|tabindex|lang|autocomplete|aria-(?!label|desc|controls|value).*)$/;
    const REFERENCES = /^(for|aria-(labelledby|describedby|controls))$/;
    const isRepeat = (seen, value) => seen.size === seen.add(value).size;
    let heading = "";

    function attributeTrait({ name, value }) {
        if (name.startsWith("data-") || name.startsWith("hx-") || name === "class") return [];
        if (name === "id") return isRepeat(ids, value) ? "repeated id" : [];
        if (REFERENCES.test(name)) return [name, value.split(" ").every((id) => document.getElementById(id))];
        return [name, STATES.test(name) ? value : Boolean(value.trim())];
    }

    function markupTrait(element, style) {
        const trait = [element.localName, ...[...element.attributes].flatMap(attributeTrait)];
        if (element.textContent.trim()) trait.push("text");
        if (element.labels) trait.push(element.labels.length);
        if (element.matches("h1, h2, h3, h4, h5, h6")) {
            trait.push(`after ${heading}`);
            heading = element.localName;
        }
        if (element.matches("nav, aside, :is(section, form, [role]):is([aria-label], [aria-labelledby])")) {
            const name = document.getElementById(element.getAttribute("aria-labelledby"))?.textContent;
            trait.push(isRepeat(landmarks, element.localName + (name ?? element.ariaLabel)));
        }
        if (/auto|scroll/.test(style.overflow)) {
            trait.push(element.scrollWidth > element.clientWidth);
            trait.push(element.scrollHeight > element.clientHeight);
        }
        return trait.join(" ");
    }

    function visit(element, parent) {
        const style = getComputedStyle(element);
        if (style.display !== "contents" && !element.checkVisibility()) return;
        const trait = markupTrait(element, style);
        markup.add(`${parent.trait} > ${trait}`);

        let backdrop = parent.backdrop;
        if (style.backgroundColor.startsWith("rgb(")) backdrop = backdrop.filter((each) => each[0] === "@");
        if (style.backgroundColor !== "rgba(0, 0, 0, 0)") backdrop = [...backdrop, style.backgroundColor];
        if (style.backgroundImage !== "none") backdrop = [...backdrop, "image"];
        if (style.opacity !== "1") backdrop = [...backdrop, `@${style.opacity}`];
        const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
        if (hasText || element.matches("a, input, select, textarea")) {
            const isOff = Boolean(element.closest(":disabled, [aria-disabled=true]"));
            const link = element.localName === "a" && [parent.color, style.textDecorationLine, style.display];
            const text = [style.color, style.fontSize, style.fontWeight, style.visibility];
            const colour = [element.localName, element.classList, isOff, link, text, backdrop].join();
            colours.set(colour, [...(colours.get(colour) ?? []), element]);
        }
        for (const child of element.children) visit(child, { trait, backdrop, color: style.color });
    }

    visit(document.documentElement, { backdrop: [] });
"""
# JSON crosses to Python much faster than a list does.
READ_TRAITS = f"() => {{ {SURVEY} return JSON.stringify([[...markup], [...colours.keys()]]); }}"
CHECK_MARKUP = """async (colourRules) => {
    const rules = Object.fromEntries(colourRules.map((rule) => [rule, { enabled: false }]));
    return (await axe.run({ rules, resultTypes: ["violations"] })).violations;
}"""
CHECK_COLOURS = f"""async ([runOnly, wanted]) => {{
    {SURVEY}
    const checked = JSON.parse(wanted).filter((colour) => colours.has(colour));
    const include = checked.flatMap((colour) => colours.get(colour));
    if (!include.length) return [[], "[]"];
    const {{ violations }} = await axe.run({{ include }}, {{ runOnly, resultTypes: ["violations"] }});
    return [violations, JSON.stringify(checked)];
}}"""


class PassedTraits:
    """The traits that have passed axe, in a file that all the workers of a run add to."""

    def __init__(self, file=RUN_FOLDER / "passed-axe"):
        self.file = file
        file.touch()

    def new_among(self, traits):
        passed = set(self.file.read_text().split())
        return [trait for trait in traits if digest(trait) not in passed]

    def add(self, traits):
        with self.file.open("a") as file:
            file.write("".join(f"{digest(trait)}\n" for trait in traits))


def digest(trait):
    return sha256(trait.encode()).hexdigest()[:16]


def route_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return "not found"


def load_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)


def assert_none(violations, page):
    assert not violations, f"{page.url}\n{AxeResults({'violations': violations}).generate_report()}"


def assert_accessible(page, passed):
    """Run axe on the whole page if its markup is new for its route, and on any text in new colours."""
    markup, colours = json.loads(page.evaluate(READ_TRAITS))
    route = route_of(page.url)
    if new_markup := passed.new_among(f"{route} {trait}" for trait in markup):
        load_axe(page)
        assert_none(page.evaluate(CHECK_MARKUP, COLOUR_RULES), page)
        passed.add(new_markup)
    if new_colours := passed.new_among(colours):
        load_axe(page)
        violations, checked = page.evaluate(CHECK_COLOURS, [COLOUR_RULES, json.dumps(new_colours)])
        assert_none(violations, page)
        passed.add(json.loads(checked))
