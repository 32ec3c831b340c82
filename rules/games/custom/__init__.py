"""A game of the table's own: one system, whose house rules are the game's definition."""

from dataclasses import replace
from functools import partial

from rules.engine.presentation import Presentation
from rules.engine.rules import Rules
from rules.engine.system import Extras, System
from rules.engine.wishes import Wishing
from rules.games.custom import display
from rules.games.custom.caching import cached_by_game
from rules.games.custom.catalog import catalog_of
from rules.games.custom.character_form import choice_form, stat_block
from rules.games.custom.character_form.sheet_form import sheet_spec
from rules.games.custom.files import write_game_file
from rules.games.custom.game import Game
from rules.games.custom.layout import card
from rules.games.custom.layout.sections import sheet_sections
from rules.games.custom.level_up import announcing, candidates, level_up_pages, swaps
from rules.games.custom.marks import marks
from rules.games.custom.play.close_out import close_out
from rules.games.custom.play.resets import numbers_after, party_resets
from rules.games.custom.play.rolls import ROLLING
from rules.games.custom.play.untrained import untrained_line
from rules.games.custom.rules_page import RulesPage, find_things
from rules.games.custom.sheet import Sheet
from rules.games.custom.stage_pages.order import in_stage_order
from rules.games.custom.stage_pages.page import OwnStagePage
from rules.games.custom.stage_pages.progress import creation_stages
from rules.games.custom.steps import basic_steps, choice_steps, creation_steps, gm_steps, step_specs
from rules.games.custom.wishes.options import options, write_ins
from rules.games.custom.wishes.status import lacking, status


@cached_by_game(lambda game: len(game.json_text))
def define(game: Game) -> System[Sheet, Game]:
    """Return the system with all that this game decides."""
    catalog, new_sheet = catalog_of(game), Sheet.for_new_character(game).fitted_to(game)
    labels = {kind.key: kind.label for kind in catalog.kinds}
    return replace(
        CUSTOM,
        title=game.title,
        credit=game.credit,
        licence=game.licence.strip(),
        rules=replace(
            CUSTOM.rules,
            catalog=catalog,
            needs_accepting=lambda sheet, house: sheet.fitted_to(game) != new_sheet,
            balances={name: (each.name_of_one, name) for name, each in game.points.items()},
            step_specs=list(step_specs.step_specs(game, labels)),
            sheet_spec=sheet_spec(game, labels, is_start=False),
            starting_sheet_spec=sheet_spec(game, labels, is_start=True),
            uses_dice=game.has_dice,
            uses_dice_first=any(stage.roll for stage in game.creation),
        ),
        presentation=replace(
            CUSTOM.presentation,
            gm_title=game.gm_title,
            accent=game.accent,
            tagline=partial(display.tagline, game),
            highlights_marks=bool(game.card),
            suggestions=lambda sheet: {
                **step_specs.suggestions(game, sheet),
                **choice_form.suggestions(game, sheet),
            },
        ),
        extras=Extras(
            close_out=close_out(game),
            marks=marks,
            resets={name: partial(numbers_after, game, reset) for name, reset in game.resets.items()},
            party_resets=party_resets(game),
            untrained_line=untrained_line,
            rolling=ROLLING,
            texts=game.texts,
            stat_block_reader=stat_block.Reader,
            game_file=lambda: write_game_file(game.to_json()),
            wishing=Wishing(options=options, write_ins=write_ins, status=status, lacking=lacking),
        ),
    )


CUSTOM: System[Sheet, Game] = System(
    slug="custom",
    title="A game of your own",
    credit="",
    first_house_rules={"title": "A game of your own"},
    define=define,
    rules=Rules(
        sheet=Sheet,
        house_rules=Game,
        steps=(
            basic_steps.Raise,
            basic_steps.Lower,
            basic_steps.Choose,
            basic_steps.Tick,
            choice_steps.ChoicePick,
            choice_steps.ChoiceDrop,
            creation_steps.Assign,
            creation_steps.Finish,
            gm_steps.Award,
            gm_steps.Set,
            gm_steps.EndSession,
            gm_steps.Rename,
        ),
        candidates=candidates.candidates,
        facts=display.facts,
        to_spend=display.to_spend,
        next_amounts=announcing.next_amounts,
        choice_picks_left=announcing.choice_picks_left,
        in_order=in_stage_order,
        in_reach=announcing.in_reach,
        is_minor=swaps.is_free_swap,
    ),
    presentation=Presentation(
        rules_layout=RulesPage,
        search_rules=find_things,
        highlights=card.highlights,
        screen_lines=display.screen_lines,
        totals=display.totals,
        cap_warnings=display.cap_warnings,
        sheet_sections=sheet_sections,
        sheet_form_layout=choice_form.choice_lines,
        sheet_offers=level_up_pages.swap_links,
        form_layout=level_up_pages.level_up_layout,
        order_picks=swaps.drops_first,
        steps_bring=announcing.steps_bring,
        creation_stages=creation_stages,
        stage_page=OwnStagePage,
    ),
)
