"""Fallen Empire: no levels, just points that are spent at almost any moment."""

from rules.engine.system import System
from rules.fallen_empire import awards, display, fate, layout, offers, play, purchases, suggestions
from rules.fallen_empire.house_rules import HouseRules
from rules.fallen_empire.planner import PLANNER
from rules.fallen_empire.sheet import Sheet

FALLEN_EMPIRE = System(
    key="fallen-empire",
    title="Fallen Empire",
    credit="Fallen Empire, from lemuria.org, belongs to its makers.",
    sheet=Sheet,
    house_rules=HouseRules,
    steps=(
        awards.AwardAdventure,
        awards.AwardPoints,
        purchases.RaiseAbility,
        purchases.AddDetail,
        purchases.LearnPath,
        purchases.AddTrait,
        purchases.AddBox,
        purchases.SplitHarm,
        purchases.AddAlly,
        fate.StartRoll,
        fate.ResolveRoll,
        fate.Die,
        fate.TransferToSoul,
    ),
    needs_accepting=lambda sheet: sheet != Sheet(),
    sheet_is_form=True,
    candidates=offers.candidates,
    suggestions=suggestions.suggestions,
    planner=PLANNER,
    close_out=play.CLOSE_OUT,
    marks=play.marks,
    facts=display.facts,
    digest=display.digest,
    summary=display.summary,
    highlights=display.highlights,
    to_spend=display.to_spend,
    totals=display.totals,
    past_caps=display.past_caps,
    sheet_layout=layout.without_offers,
    sheet_offers=layout.with_offers,
    form_layout=lambda draft, focus: layout.with_offers(draft),
)
