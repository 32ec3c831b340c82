"""Reading a hero from its text."""

from collections.abc import Sequence

from rules.engine.names import MAX_NAME
from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase, read_phrases
from rules.engine.stat_blocks.reader import StatBlockReader, headings_for
from rules.games.four_color_hack.abilities import ABILITIES, ABILITY_BY_NAME
from rules.games.four_color_hack.hero_dice import read_size

# For powers that the text puts in no container.
PLAIN_CONTAINER = "Powers"


def _ability(text: str) -> str:
    return ABILITY_BY_NAME.get(find_match(text, ABILITY_BY_NAME) or "", "")


class Reader(StatBlockReader):
    expected = {
        **{name: (name.lower(),) for name in ("Level", "XP", "Body", "Spirit")},
        **{name: ("abilities", name) for name in ABILITIES},
    }
    fields = {
        **expected,
        **{name: ("abilities", ability) for name, ability in ABILITY_BY_NAME.items()},
        **dict.fromkeys(("Unspent XP", "Experience"), ("xp",)),
        **dict.fromkeys(("Issues", "Issues ended"), ("issues",)),
        "Improvement Die": ("improvement_die",),
    }
    headings = {
        "Abilities": "",
        **dict.fromkeys(("Hero Dice", "Hero Die"), "hero_dice"),
        **headings_for("skill", "skill"),
        **headings_for("idiom", "idiom"),
        **headings_for("power", "power"),
        **headings_for("container", "container", "power container"),
    }

    container = ""

    def open_label(self, label: Phrase, body: Sequence[Phrase]) -> bool:
        has_powers = bool(body) and all(each.name and read_size(each.rating) for each in body)
        return (has_powers or not body) and self._take_container(label, is_sure=has_powers)

    def take_item(self, phrase: Phrase) -> bool:
        if self.container and find_match(phrase.name, ["Limitation"]):
            return self.put(("containers", self.container, "limitation"), phrase.value)
        match self.kind_of(phrase.name):
            case "idiom":
                return self.append_name(("idioms",), phrase.text.strip('“”"'))
            case "hero_dice":
                dice = [read_size(word) for word in phrase.text.split()]
                return all(dice) and all(self.append(("hero_dice",), die) for die in dice)
            case "skill":
                return self._take_skill(phrase)
        if read_size(phrase.rating) and phrase.name:
            return self._take_power(phrase)
        return self._take_container(phrase, is_sure=False)

    def _take_container(self, phrase: Phrase, *, is_sure: bool) -> bool:
        """Take a container and its limitation: "Hive (Smoke)". It needs powers after it, or a heading."""
        if (
            phrase.value
            or not 0 < len(phrase.name) <= MAX_NAME
            or not (is_sure or self.section in ("container", "power"))
        ):
            return False
        self.container, powers = phrase.name, read_phrases(phrase.aside)
        self.put(("containers", self.container, "powers"), {})
        if powers and all(each.name and read_size(each.value) for each in powers):
            self.take_all(powers)
        elif phrase.aside:
            self.put(("containers", self.container, "limitation"), phrase.aside)
        return True

    def _take_power(self, phrase: Phrase) -> bool:
        if not self.container:
            if self.kind_of(phrase.name) != "power":
                return False
            self.container = PLAIN_CONTAINER
            self.block.remarks.append(f"Powers with no container were put in one called {PLAIN_CONTAINER}.")
        elif not (self.section or self.line.indent or self.line.label.startswith(self.container)):
            self.block.remarks.append(f"{phrase.name} was put in {self.container}, which comes before it.")
        self.skip_rest(phrase)
        path = ("containers", self.container, "powers", self.spelled("power", phrase.name))
        return self.put(path, read_size(phrase.rating))

    def _take_skill(self, phrase: Phrase) -> bool:
        """Take "Piloting (DEX)", "Piloting: DEX" or "Piloting DEX"."""
        name, ability = phrase.name, _ability(phrase.value or phrase.aside)
        if not (phrase.value or phrase.aside):
            first, _, last = name.rpartition(" ")
            name, ability = (first, last) if first and last in ABILITIES else (name, "")
        elif not ability or (phrase.value and phrase.aside):
            return False
        ability = ability or self.names.usual_parent(self.names.kinds["skill"], name)
        return self.put(("skills", self.spelled("skill", name)), ability)
