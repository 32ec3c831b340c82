"""Reading a Fallen Empire character from its text."""

import re
from collections.abc import Mapping, Sequence

from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase, read_phrases
from rules.engine.stat_blocks.reader import FieldPath, StatBlockReader, headings_for
from rules.engine.words import label_for_key
from rules.games.fallen_empire.sheet import FREE_ABILITIES, FREE_BOXES, FREE_HARM, MUNDANE_ABILITIES

ENEMY = re.compile(r"^enemy\b:? *", re.IGNORECASE)
IN_THE_SOUL = re.compile(r"(?:with )?([0-9]+) points? in the soul", re.IGNORECASE)


class Reader(StatBlockReader):
    def fields(self) -> Mapping[str, FieldPath]:
        harm = {
            f"{key}{ending}": ("harm", key)
            for key in FREE_HARM
            for ending in ("", " harm", " harm boxes", " boxes")
        }
        boxes = {f"{key}{ending}": ("boxes", key) for key in FREE_BOXES for ending in ("", " boxes")}
        points = dict.fromkeys(("Points to spend", "Unspent points"), ("points",))
        return {**self.expected(), **points, "Soul": ("soul",), **boxes, **harm}

    def headings(self) -> Mapping[str, str]:
        return {
            **dict.fromkeys(("Abilities", "Boxes", "Harm"), ""),
            **dict.fromkeys(("Ally", "Allies"), "ally"),
            **headings_for("detail", "detail", *(f"{name} detail" for name in MUNDANE_ABILITIES)),
            **headings_for("path", "path", "magic path"),
            **headings_for("trait", "trait"),
        }

    def expected(self) -> Mapping[str, FieldPath]:
        return {"Points": ("points",), **{label_for_key(key): ("abilities", key) for key in FREE_ABILITIES}}

    def after_field(self, path: FieldPath, phrase: Phrase) -> None:
        if path[0] == "abilities":
            self.set_parent(path[1], for_this_line=True)
            self.take_all(read_phrases(phrase.rest))
        else:
            self.skip_rest(phrase)

    def open_label(self, label: Phrase, body: Sequence[Phrase]) -> bool:
        if ability := find_match(label.name, FREE_ABILITIES):
            self.take_all([label] if label.rating else ())
            self.set_parent(ability, for_this_line=True)
        return bool(ability)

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
