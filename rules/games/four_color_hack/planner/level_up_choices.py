"""The choices of a level-up that serve a goal. The route takes them, and the odds assume them."""

from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.level_up import SKIPS_FOR_A_SKILL
from rules.games.four_color_hack.rolls import TOTALS, Choices, totals_raised_by
from rules.games.four_color_hack.sheet import Sheet


def choices_for(sheet: Sheet, hoped: Sheet, house: HouseRules, *, with_skill: bool) -> Choices:
    """Return the choices that favour the scores in which `hoped` is higher. One that favours none is None."""
    totals = [total for total in TOTALS if getattr(hoped, total) > getattr(sheet, total)]
    # This order doesn't depend on the present scores, so an ability keeps its rolls until it is high enough.
    wanted = sorted(
        (name for name in ABILITIES if hoped.abilities[name] > sheet.abilities[name]),
        key=lambda name: -hoped.abilities[name],
    )
    # Of the others, the highest scores are the least likely to rise, so their rolls are the least missed.
    others = sorted(
        (name for name in ABILITIES if name not in wanted),
        key=lambda name: (len({*totals} & {*totals_raised_by(name, house)}), -sheet.abilities[name]),
    )
    skip = [*others, *reversed(wanted)][:SKIPS_FOR_A_SKILL] if with_skill else []
    return Choices(next(iter(totals), None), next(iter(wanted), None), tuple(skip))
