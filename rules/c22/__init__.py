"""The C22 System, in which each character draws from a deck of their own."""

from rules.c22 import deck, display, levels, offers, planner, play, skills, styles, suggestions, totals
from rules.c22.house_rules import HouseRules
from rules.c22.sheet import Sheet
from rules.engine.system import System

C22 = System(
    key="c22",
    title="C22",
    credit="The C22 System belongs to its makers, at c22system.com.",
    sheet=Sheet,
    house_rules=HouseRules,
    steps=(
        levels.GrantLevel,
        deck.GrantCardUpgrade,
        deck.DrawBlackJoker,
        deck.UpgradeCard,
        levels.RaisePotentials,
        skills.RaiseSkill,
        skills.RaiseSpecific,
        styles.LearnStyle,
        styles.LearnEffect,
        styles.RaiseInfluence,
        styles.RaiseDuration,
    ),
    gm_title="Dealer",
    refine=offers.refine,
    candidates=offers.candidates,
    suggestions=suggestions.suggestions,
    planner=planner.PLANNER,
    close_out=play.CLOSE_OUT,
    marks=play.marks,
    facts=display.facts,
    digest=display.digest,
    summary=lambda sheet: f"Level {sheet.level}",
    highlights=display.highlights,
    totals=totals.totals,
    past_caps=totals.past_caps,
    sheet_layout=display.sheet_layout,
    sheet_offers=offers.sheet_offers,
    form_layout=offers.form_layout,
    sheet_form_layout=totals.sheet_form_layout,
)
