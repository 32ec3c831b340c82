"""Reading a Fallen Empire character from its text."""

import re

from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.reader import StatBlockReader, headings_for
from rules.engine.words import label_for_key
from rules.games.fallen_empire.sheet import FREE_ABILITIES, FREE_BOXES, FREE_HARM, MUNDANE_ABILITIES

ENEMY = re.compile(r"^enemy\b:? *", re.IGNORECASE)
IN_THE_SOUL = re.compile(r"(?:with )?([0-9]+) points? in the soul", re.IGNORECASE)


class Reader(StatBlockReader):
    expected = {"Points": ("points",), **{label_for_key(key): ("abilities", key) for key in FREE_ABILITIES}}
    fields = {
        **expected,
        **dict.fromkeys(("Points to spend", "Unspent points"), ("points",)),
        "Soul": ("soul",),
        **{f"{key}{ending}": ("boxes", key) for key in FREE_BOXES for ending in ("", " boxes")},
        **{
            f"{key}{ending}": ("harm", key)
            for key in FREE_HARM
            for ending in ("", " harm", " harm boxes", " boxes")
        },
    }
    headings = {
        **dict.fromkeys(("Abilities", "Boxes", "Harm"), ""),
        **dict.fromkeys(("Ally", "Allies"), "ally"),
        **headings_for("detail", "detail", *(f"{name} detail" for name in MUNDANE_ABILITIES)),
        **headings_for("path", "path", "magic path"),
        **headings_for("trait", "trait"),
    }
    parents = FREE_ABILITIES

    def take_item(self, phrase: Phrase) -> bool:
        kind = self.kind_of(phrase.name)
        if not kind and self.is_under_parent and not phrase.value:
            kind = "detail" if self.parent in MUNDANE_ABILITIES else "path"
        match kind:
            case "detail":
                usual = self.names.usual_parent(self.names.kinds[kind], phrase.text)
                ability = self.parent_for(phrase.text, usual)
                name = self.known(kind, phrase.text) or phrase.text
                return ability in MUNDANE_ABILITIES and self.append_name(("details", ability), name)
            case "path" | "trait":
                return self.append_name((f"{kind}s",), self.spelled(kind, phrase.text))
            case "ally":
                enemy = ENEMY.sub("", phrase.aside or phrase.value)
                return not (phrase.aside and phrase.value) and self.put(("allies", phrase.name), enemy)
        if soul := IN_THE_SOUL.fullmatch(phrase.text):
            return self.put(("soul",), soul[1])
        return bool(find_match(phrase.text, ["Dead"])) and self.put(("alive",), False)
