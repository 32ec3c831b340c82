"""Ron D6, advancement rules version 2.0."""

from rules.engine.presentation import Presentation
from rules.engine.rename_step import rename_step
from rules.engine.rules import Rules
from rules.engine.sheet_stages import SheetStages
from rules.engine.system import Extras, System
from rules.games.ron_d6 import (
    advancement,
    catalog,
    creation,
    display,
    offers,
    planner,
    play,
    points,
    rolling,
    sheet_form,
    skills,
    stat_block,
    suggestions,
    traits,
)
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.sheet import Sheet

RON_D6 = System(
    slug="ron-d6",
    title="Ron D6",
    credit="Ron D6, a descendant of OpenD6, belongs to its makers.",
    pitch="Roll handfuls of d6s with a Wild Die, and climb from Novice to Legend.",
    rules=Rules(
        sheet=Sheet,
        house_rules=HouseRules,
        steps=(
            advancement.GrantAdvancement,
            points.AwardPoints,
            traits.GrantTrait,
            traits.ChangeTrait,
            traits.LoseTrait,
            rename_step(catalog.CATALOG),
            points.SpendPoints,
            advancement.Advance,
            advancement.AddPip,
            skills.RaiseSkill,
            skills.RaiseSpecialization,
            advancement.LearnPower,
            traits.GainTalent,
            traits.RemoveDrawback,
        ),
        catalog=catalog.CATALOG,
        story_required=True,
        sheet_spec=sheet_form.SHEET_SPEC,
        candidates=offers.candidates,
        facts=display.facts,
        to_spend=display.to_spend,
    ),
    presentation=Presentation(
        order_picks=offers.pips_first,
        suggestions=suggestions.suggestions,
        proposal_advice=play.proposal_advice,
        chat_facts=display.chat_facts,
        tagline=lambda sheet: sheet.rank,
        highlights=display.highlights,
        screen_lines=display.screen_lines,
        creation_stages=SheetStages(creation.STAGES, creation.budgets, display.cap_warnings),
        budget_lines=creation.budgets,
        is_veteran=creation.is_veteran,
        cap_warnings=display.cap_warnings,
        sheet_layout=display.sheet_layout,
        sheet_offers=offers.sheet_offers,
        form_layout=offers.form_layout,
        refine_typed_step=offers.refine_typed_step,
    ),
    extras=Extras(
        planner=planner.PLANNER,
        close_out=play.CLOSE_OUT,
        marks=play.marks,
        rolling=rolling.ROLLING,
        stat_block_reader=stat_block.Reader,
    ),
)
