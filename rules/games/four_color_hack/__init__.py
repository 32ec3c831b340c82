"""The Four Color Hack, following its draft advancement rules."""

from rules.engine.presentation import Presentation
from rules.engine.rename_step import rename_step
from rules.engine.rules import Rules
from rules.engine.sheet_stages import SheetStages
from rules.engine.system import Extras, System
from rules.games.four_color_hack import (
    awards,
    between_sessions,
    catalog,
    creation,
    display,
    level_up,
    offers,
    planner,
    play,
    rolling,
    spending,
    stat_block,
)
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet

FOUR_COLOR_HACK = System(
    slug="four-color-hack",
    title="The Four Color Hack",
    credit="The Four Color Hack belongs to Spes Magna Games.",
    pitch="Play comic-book heroes whose powers are dice to split, trade and improve.",
    edition_note="These are the draft rules, with Body and Spirit. The published edition has Hit Points, "
    "Fortune and Vigor in their place: to play that, start from an empty game and describe it.",
    rules=Rules(
        sheet=Sheet,
        house_rules=HouseRules,
        steps=(
            awards.EndSession,
            awards.EndIssue,
            awards.AwardXp,
            rename_step(catalog.CATALOG),
            level_up.LevelUp,
            spending.SplitDie,
            spending.UpgradePower,
            spending.AddPower,
            between_sessions.RenameIdiom,
            between_sessions.Rearrange,
        ),
        catalog=catalog.CATALOG,
        candidates=offers.candidates,
        facts=display.facts,
        to_spend=display.to_spend,
        in_reach=display.in_reach,
    ),
    presentation=Presentation(
        gm_title="Editor",
        suggestions=offers.suggestions,
        chat_facts=display.chat_facts,
        tagline=lambda sheet: f"Level {sheet.level}",
        highlights=display.highlights,
        screen_lines=display.screen_lines,
        creation_stages=SheetStages(creation.STAGES, creation.budgets, display.cap_warnings),
        budget_lines=creation.budgets,
        is_veteran=creation.is_veteran,
        cap_warnings=display.cap_warnings,
        sheet_layout=display.sheet_layout,
        form_layout=offers.form_layout,
        prefill=offers.prefill,
    ),
    extras=Extras(
        planner=planner.PLANNER,
        close_out=play.CLOSE_OUT,
        marks=play.marks,
        rolling=rolling.ROLLING,
        stat_block_reader=stat_block.Reader,
    ),
)
