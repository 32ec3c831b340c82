"""The C22 System, in which each character draws from a deck of their own."""

from rules.engine.presentation import Presentation
from rules.engine.rename_step import rename_step
from rules.engine.rules import Rules
from rules.engine.sheet_stages import SheetStages
from rules.engine.system import Extras, System
from rules.games.c22 import (
    catalog,
    creation,
    deck,
    display,
    drawing,
    levels,
    offers,
    planner,
    play,
    skills,
    stat_block,
    styles,
    suggestions,
)
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import Sheet

C22 = System(
    slug="c22",
    title="C22",
    credit="The C22 System belongs to its makers, at c22system.com.",
    pitch="Draw from a deck of your own, and swap in better cards as you level.",
    rules=Rules(
        sheet=Sheet,
        house_rules=HouseRules,
        steps=(
            levels.GrantLevel,
            deck.GrantCardUpgrade,
            rename_step(catalog.CATALOG),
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
        catalog=catalog.CATALOG,
        with_starting_balances=creation.with_starting_balances,
        candidates=offers.candidates,
        facts=display.facts,
    ),
    presentation=Presentation(
        gm_title="Dealer",
        refine_typed_step=offers.refine_typed_step,
        suggestions=suggestions.suggestions,
        chat_facts=display.chat_facts,
        tagline=lambda sheet: f"Level {sheet.level}",
        screen_lines=display.screen_lines,
        creation_stages=SheetStages(creation.STAGES, creation.budgets, creation.cap_warnings),
        budget_lines=creation.budgets,
        cap_warnings=creation.cap_warnings,
        sheet_layout=display.sheet_layout,
        sheet_offers=offers.sheet_offers,
        form_layout=offers.FormLayout,
        sheet_form_layout=creation.sheet_form_layout,
    ),
    extras=Extras(
        planner=planner.PLANNER,
        close_out=play.CLOSE_OUT,
        marks=play.marks,
        rolling=drawing.ROLLING,
        stat_block_reader=stat_block.Reader,
    ),
)
