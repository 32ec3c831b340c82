"""The constructs that a game is made of. Whatever checks, renames or describes a game goes through these."""

from rules.games.custom.constructs import (
    about,
    award,
    balance,
    card,
    check,
    choice,
    derived,
    group,
    option,
    reset,
    roll,
    section,
    shared,
    stage,
    text,
    track,
)
from rules.games.custom.constructs.base import Construct

# In the order of the rules page.
CONSTRUCTS: tuple[type[Construct], ...] = (
    about.About,
    stage.Stage,
    balance.Balance,
    group.Group,
    choice.Choice,
    derived.Derived,
    option.Option,
    award.Award,
    check.Check,
    track.Track,
    text.Text,
    roll.Roll,
    reset.Reset,
    section.Section,
    card.Card,
    shared.Shared,
)
# The construct that defines each kind of name.
KINDS = {kind: each for each in CONSTRUCTS for kind in (each.kind, each.member_kind) if kind}
# The kinds that formulas can name. No two things among them have the same name.
IN_FORMULAS = tuple(kind for kind, each in KINDS.items() if each.in_formulas)


def rival_kinds(kind: str) -> tuple[str, ...]:
    """Return the kinds whose names a thing of this kind can't have, its own included."""
    return IN_FORMULAS if kind in IN_FORMULAS else (kind,)
