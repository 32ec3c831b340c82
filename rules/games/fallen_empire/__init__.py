"""Fallen Empire: no levels, just points that are spent at almost any moment."""

from rules.engine.presentation import Presentation
from rules.engine.rename_step import rename_step
from rules.engine.rules import Rules
from rules.engine.sheet_stages import SheetStages
from rules.engine.system import Extras, System
from rules.games.fallen_empire import (
    awards,
    catalog,
    creation,
    display,
    layout,
    planner,
    play,
    purchases,
    rolling,
    rolls_and_death,
    stat_block,
    suggestions,
)
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

FALLEN_EMPIRE = System(
    slug="fallen-empire",
    title="Fallen Empire",
    credit="Fallen Empire, from lemuria.org, belongs to its makers.",
    pitch="Begin as a blank sheet, and spend points in play to reveal who you are.",
    rules=Rules(
        sheet=Sheet,
        house_rules=HouseRules,
        steps=(
            awards.AwardAdventure,
            awards.AwardPoints,
            awards.NameEnemy,
            rename_step(catalog.CATALOG),
            purchases.RaiseAbility,
            purchases.AddDetail,
            purchases.LearnPath,
            purchases.AddTrait,
            purchases.AddBox,
            purchases.SplitHarm,
            purchases.AddAlly,
            rolls_and_death.StartRoll,
            rolls_and_death.ResolveRoll,
            rolls_and_death.Die,
            rolls_and_death.TransferToSoul,
        ),
        catalog=catalog.CATALOG,
        needs_accepting=creation.needs_accepting,
        with_starting_balances=creation.with_starting_balances,
        candidates=layout.candidates,
        facts=display.facts,
        to_spend=display.to_spend,
    ),
    presentation=Presentation(
        sheet_is_form=True,
        suggestions=suggestions.suggestions,
        chat_facts=display.chat_facts,
        tagline=display.tagline,
        highlights=display.highlights,
        screen_lines=display.screen_lines,
        creation_stages=SheetStages(creation.STAGES, creation.budgets, display.cap_warnings),
        budget_lines=creation.budgets,
        # With no levels, any sheet from paper may be a veteran's.
        is_veteran=lambda sheet: True,
        cap_warnings=display.cap_warnings,
        sheet_layout=layout.sheet_layout,
        sheet_offers=layout.with_offers,
        form_layout=lambda draft, focus: layout.with_offers(draft),
    ),
    extras=Extras(
        planner=planner.PLANNER,
        close_out=play.CLOSE_OUT,
        marks=play.marks,
        rolling=rolling.ROLLING,
        stat_block_reader=stat_block.Reader,
    ),
)
