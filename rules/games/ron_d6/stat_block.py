"""Reading a Ron D6 character from its text."""

from collections.abc import Sequence

from rules.engine.die_codes import read_die_code
from rules.engine.spelling import find_match, match_key
from rules.engine.stat_blocks.phrases import Phrase, is_value, plain_number, read_phrases
from rules.engine.stat_blocks.reader import FieldPath, StatBlockReader, headings_for
from rules.games.ron_d6.catalog import ALL_ATTRIBUTES
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import ATTRIBUTES


class Reader(StatBlockReader):
    fields = {
        **dict.fromkeys(("Character Points", "Character Point", "Char Points", "CP"), ("character_points",)),
        **dict.fromkeys(("Advancements", "Unspent advancements"), ("advancements",)),
        "Class attribute": ("class_attribute",),
        **{name: ("attributes", name) for name in ALL_ATTRIBUTES},
    }
    headings = {
        **headings_for("attribute", "attribute"),
        **headings_for("skill", "skill", "specialization", *(f"{name} skill" for name in ALL_ATTRIBUTES)),
        **headings_for("talent", "talent", "advantage"),
        **headings_for("drawback", "drawback", "disadvantage"),
        **headings_for("power", "power"),
    }
    expected = {
        "Rank": ("rank",),
        "Character Points": ("character_points",),
        **{name: ("attributes", name) for name in ATTRIBUTES},
    }
    worked_out = ("Strength Damage", "Toughness")

    # The skill that a specialization would go under, and how far its line is indented.
    skill, skill_indent = "", 0

    def start_line(self) -> None:
        if self.line.indent <= self.skill_indent:
            self.skill = ""

    def after_field(self, path: FieldPath, phrase: Phrase) -> None:
        if path[0] != "attributes":
            self.skip_rest(phrase)
            return
        self.skill = ""
        self.set_parent(path[1], for_this_line=True)
        for part in read_phrases(phrase.rest):
            if not (match_key(part.text) == "class" and self.put(("class_attribute",), path[1])):
                self.take_all([part])

    def open_label(self, label: Phrase, body: Sequence[Phrase]) -> bool:
        attribute = find_match(label.name, ALL_ATTRIBUTES)
        if not attribute and (skill := self.known("skill", label.name)) and body and body[0].value:
            self.take_all([label] if label.rating else ())
            self.skill, self.skill_indent = skill, self.line.indent
            return True
        if read_die_code(label.value):
            return self._take_attribute(label)
        if attribute and all(each.value for each in body):
            self.set_parent(attribute, for_this_line=True)
            return True
        return False

    def take_item(self, phrase: Phrase) -> bool:
        if rank := self._rank_in(phrase):
            return self.put(("rank",), rank)
        match self.kind_of(phrase.name):
            case "attribute":
                return bool(read_die_code(phrase.value)) and self._take_attribute(phrase)
            case "talent" | "drawback" as kind:
                return self._take_trait(kind, phrase)
            case "power":
                return self.append_name(("powers",), self.spelled("power", phrase.text))
            case "skill":
                return self._take_skill(phrase)
        # Any other die code under an attribute is a skill that the game doesn't list.
        return bool((self.parent or self.skill) and read_die_code(phrase.value)) and self._take_skill(phrase)

    def _rank_in(self, phrase: Phrase) -> str | None:
        written = match_key(phrase.text).removeprefix("rank")
        return None if self.section else next((rank for rank in RANKS if match_key(rank) == written), None)

    def _take_attribute(self, phrase: Phrase) -> bool:
        path = ("attributes", self.spelled("attribute", phrase.name))
        if is_taken := self.put(path, phrase.value):
            self.after_field(path, phrase)
        return is_taken

    def _take_trait(self, kind: str, phrase: Phrase) -> bool:
        if not phrase.name or (phrase.value and not is_value(phrase.value)):
            return False
        trait = {"points": plain_number(phrase.value)}
        for part in read_phrases(phrase.aside):
            if match_key(part.name) == "lifting" and part.value:
                trait["lifting"] = part.value
            elif part.value and not (part.name or trait["points"]):
                trait["points"] = plain_number(part.value)
            else:
                self.skip(f"{phrase.name} ({part.text})")
        return self.put((f"{kind}s", self.spelled(kind, phrase.name)), trait)

    def _take_skill(self, phrase: Phrase) -> bool:
        parts = read_phrases(phrase.rest)
        if attribute := find_match(phrase.rest, ALL_ATTRIBUTES):
            row = {"ranks": phrase.value, "attribute": attribute}
            return is_value(phrase.value) and self.put(("skills", self.spelled("skill", phrase.name)), row)
        if not phrase.name or not (is_value(phrase.rating) or any(part.value for part in parts)):
            return False
        if self.skill and not parts:
            return self._put_row(self.skill, phrase.name, phrase.rating)
        skill = self.spelled("skill", phrase.name)
        if len(parts) == 1 and not parts[0].value:
            return self._put_row(skill, parts[0].name, phrase.rating)
        if not self._put_row(skill, "", phrase.rating):
            return False
        for part in parts:
            if not (
                part.name and part.value and not part.aside and self._put_row(skill, part.name, part.value)
            ):
                self.skip(f"{skill} ({part.text})")
        if self.is_alone:
            self.skill, self.skill_indent = skill, self.line.indent
        return True

    def _put_row(self, skill: str, specialization: str, rating: str) -> bool:
        rows = self.block.fields.get("skills", {})
        usual = self.names.usual_parent(self.names.kinds["skill"], skill)
        attribute = rows[skill]["attribute"] if skill in rows else self.parent_for(skill, usual)
        name = f"{skill} ({self.spelled('specialization', specialization)})" if specialization else skill
        return self.put(("skills", name), {"ranks": rating, "attribute": attribute})
