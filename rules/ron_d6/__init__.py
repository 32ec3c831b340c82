"""Ron D6, advancement rules version 2.0."""

from rules.engine.system import System
from rules.ron_d6 import advancement, display, offers, planner, play, points, skills, suggestions, traits
from rules.ron_d6.house_rules import HouseRules
from rules.ron_d6.sheet import Sheet

RON_D6 = System(
    key="ron-d6",
    title="Ron D6",
    credit="Ron D6, a descendant of OpenD6, belongs to its makers.",
    sheet=Sheet,
    house_rules=HouseRules,
    steps=(
        advancement.GrantAdvancement,
        points.AwardPoints,
        traits.GrantTrait,
        traits.LoseTrait,
        points.SpendPoints,
        advancement.Advance,
        advancement.AddPip,
        skills.RaiseSkill,
        skills.RaiseSpecialization,
        advancement.LearnPower,
        traits.GainTalent,
        traits.RemoveDrawback,
    ),
    story_required=True,
    arrange=offers.pips_first,
    candidates=offers.candidates,
    suggestions=suggestions.suggestions,
    close_out=play.CLOSE_OUT,
    marks=play.marks,
    proposal_advice=play.proposal_advice,
    facts=display.facts,
    digest=display.digest,
    summary=lambda sheet: sheet.rank,
    highlights=display.highlights,
    to_spend=display.to_spend,
    totals=display.totals,
    past_caps=display.past_caps,
    sheet_layout=display.sheet_layout,
    sheet_offers=offers.sheet_offers,
    form_layout=offers.form_layout,
    planner=planner.PLANNER,
)
