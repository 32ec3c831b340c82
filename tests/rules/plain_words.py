"""Finding a formula's syntax in what a player reads."""

import re

from rules.engine.formulas.functions import FUNCTIONS
from rules.engine.presentation import RulesReader
from rules.games.custom.rules_page import RulesPage, find_things

SYNTAX = re.compile(
    rf"\b(?:{'|'.join(FUNCTIONS)})\(|[<>=*^]| [/+-] |\[\w|\dk[hl]|\)d[\d(]|d\(|d\d+!|\b(?:parent|old)\b",
    re.ASCII,
)


def formula_syntax_in(text):
    return [text[max(found.start() - 40, 0) : found.end() + 40] for found in SYNTAX.finditer(text)]


def rules_page_text(game):
    """Return the sentences and the cells of the rules page, with those of every listed thing."""
    reader = RulesReader()
    page, things = RulesPage(game, reader), find_things(game, reader)
    shown = [*(card for section in page.sections for card in section.cards), *(each.rules for each in things)]
    tables = [table for each in shown for table in each.tables]
    cells = (cell for table in tables for row in (table.headings, *table.rows) for cell in row)
    return "\n".join([*(line for each in shown for line in each.lines), *cells, page.modifier_note])
