"""The Four Color Hack, as its draft advancement rules have it."""

from rules.engine.system import System
from rules.four_color_hack import awards, between_sessions, display, level_up, offers, play, spending
from rules.four_color_hack.house_rules import HouseRules
from rules.four_color_hack.planner import PLANNER
from rules.four_color_hack.sheet import Sheet

FOUR_COLOR_HACK = System(
    key="four-color-hack",
    title="The Four Color Hack",
    credit="The Four Color Hack belongs to Spes Magna Games.",
    gm_title="Editor",
    sheet=Sheet,
    house_rules=HouseRules,
    steps=(
        awards.EndSession,
        awards.EndIssue,
        awards.AwardXp,
        level_up.LevelUp,
        spending.SplitDie,
        spending.UpgradePower,
        spending.AddPower,
        between_sessions.RenameIdiom,
        between_sessions.Rearrange,
    ),
    candidates=offers.candidates,
    suggestions=offers.suggestions,
    planner=PLANNER,
    close_out=play.CLOSE_OUT,
    marks=play.marks,
    facts=display.facts,
    digest=display.digest,
    summary=lambda sheet: f"Level {sheet.level}",
    highlights=display.highlights,
    to_spend=display.to_spend,
    totals=display.totals,
    past_caps=display.past_caps,
    sheet_layout=display.sheet_layout,
    form_layout=offers.form_layout,
    prefill=offers.prefill,
)
