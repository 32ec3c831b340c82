"""Rolling a stat, and paying for a better roll."""

from uuid import uuid4

from django.db import transaction

from campaigns.advancement.dice import fair_die
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import try_steps
from campaigns.approvals.submission import submit
from campaigns.characters import ledger
from campaigns.characters.access import CharacterAccess
from campaigns.characters.models import Character, Entry
from campaigns.common.stale_forms import Stale
from campaigns.play.access import lock_to_play
from campaigns.play.entries import append_in_play
from campaigns.play.log import can_be_repeated, is_public, is_visible
from campaigns.play.marks import shown_marks
from campaigns.play.models import Roll
from campaigns.play.recording import NO_OPTIONS, RollOptions, record_roll
from campaigns.players.models import User
from rules.engine.draft import Offer
from rules.engine.drawn_cards import DrawnCards
from rules.engine.formulas.rolling import FaceSource
from rules.engine.play_dice import Attempt, ExtraDie, Rollable, Rolled
from rules.engine.refusals import Refusal
from rules.engine.roll_results import RollResult
from rules.engine.step import AnyStep

NO_DIE_FOR_THIS_ROLL = (
    "You can't add a die to that roll. Only some rolls allow it, and it is too late once you have "
    "rolled again or put the result on your sheet."
)


def find_stat(character: Character, name: str) -> Rollable:
    rolling = character.system.extras.rolling
    return rolling.find(character.sheet, character.ruleset.house, name, shown_marks(character))


def shown_stats(character: Character) -> list[Rollable]:
    """Return all that can be rolled from the character's sheet now."""
    rolling = character.system.extras.rolling
    return rolling.shown(character.sheet, character.ruleset.house, shown_marks(character))


def shown_stat(character: Character, key: str) -> Rollable | None:
    """Return what has this key, if it can be rolled from the character's sheet now."""
    stats = character.system.extras.rolling.rollables(character.sheet, character.ruleset.house)
    return next((each for each in stats if each.key == key and each.is_shown(shown_marks(character))), None)


def attempt_of(character: Character, options: RollOptions, die: FaceSource) -> Attempt:
    return Attempt(
        die, options.modifier, options.mode, DrawnCards(**character.drawn_cards), shown_marks(character)
    )


@transaction.atomic
def roll_stat(
    *,
    character: Character,
    actor: User,
    stat: str,
    options: RollOptions = NO_OPTIONS,
    die: FaceSource = fair_die,
) -> Roll:
    """Roll a stat, by its name or its key, with the sheet as it is now."""
    access = lock_to_play(character, actor)
    character = access.character
    found = find_stat(character, stat)
    rolled = character.system.extras.rolling.roll(found, attempt_of(character, options, die), options.answers)
    return record_with_effects(access, found.full_name, rolled, options, stat_key=found.key)


def record_with_effects(
    access: CharacterAccess, subject: str, rolled: Rolled, options: RollOptions, *, stat_key: str = ""
) -> Roll:
    """Record a character's roll, with the cards that it drew and the step that it earned."""
    character, result, proposal = access.character, rolled.result, None
    if rolled.drawn is not None:
        save_drawn_cards(character, rolled.drawn)
    if options.is_secret:
        result = _without_earned_entry(result)
    if rolled.earned and options.is_secret:
        result = result.with_note(
            "A secret draw earns nothing by itself, since the history would give it away."
        )
    elif rolled.earned:
        proposal, note = _submit_earned(access, rolled.earned)
        result = result.with_note(note)
    roll = record_roll(
        access.seat,
        character,
        subject,
        result,
        options,
        stat_key=stat_key,
        is_of_stat=bool(stat_key),
        is_kept=proposal is not None,
    )
    if proposal:
        proposal.roll_url = roll.get_absolute_url()
        proposal.save(update_fields=["roll_url"])
    elif rolled.earned:
        character.reload()
    return roll


def _without_earned_entry(result: RollResult) -> RollResult:
    """Return a secret roll's result, whose outcome can change marks but can't add to the history."""
    earnings = result.earnings
    if not (earnings and (earnings.award or earnings.tick)):
        return result
    result = result.replace(earnings=earnings.replace(award="", tick="") if earnings.marks else None)
    return result.with_note("A secret roll earns no award or tick, since the history would give it away.")


def save_drawn_cards(character: Character, drawn: DrawnCards) -> None:
    # Pages show the held cards, and not the discards.
    if drawn.held != DrawnCards(**character.drawn_cards).held:
        character.count_play_change()
    character.drawn_cards = drawn.to_json()
    character.save(update_fields=["drawn_cards"])


def _submit_earned(access: CharacterAccess, step: AnyStep) -> tuple[Proposal | None, str]:
    """Submit the step that a roll earned. Return its proposal, if it needs one, and a note for the log.

    A refusal goes in the note, since raising it would lose the roll.
    """
    character = access.character
    try:
        outcome = submit(
            character=character,
            author=access.seat.user,
            steps=[step],
            seen=character.version,
            # A player's proposal links to the roll. A GM's step has no proposal, so its story explains it.
            story="Drawn by the site." if access.acts_as_gm else "",
            idempotency_key=uuid4(),
        )
    except Refusal as refusal:
        return None, f"Not sent: {step.describe()}. {refusal}"
    if isinstance(outcome, Proposal):
        return outcome, f"Sent to the {character.system.presentation.gm_title}: {step.describe()}."
    return None, f"{'; '.join(outcome.summary['lines'])}."


def offer_before_roll(access: CharacterAccess, stat: Rollable) -> Offer | None:
    """Return the purchase to offer before this stat is rolled, if it can be made at once."""
    offer = stat.buy_first and try_steps(access, ()).offer(stat.buy_first)
    return offer if offer and offer.enabled and not offer.gated else None


@transaction.atomic
def buy_and_roll(
    *,
    character: Character,
    actor: User,
    stat: str,
    seen: str,
    options: RollOptions = NO_OPTIONS,
    die: FaceSource = fair_die,
) -> Roll:
    """Make the purchase that was offered before a roll, and roll with it. `seen` is the sheet's version."""
    access = lock_to_play(character, actor)
    purchase = find_stat(access.character, stat).buy_first
    if purchase is None or seen != access.character.version:
        raise Stale(ledger.STALE_SHEET)
    _pay(access, purchase, story="")
    return roll_stat(character=character, actor=actor, stat=stat, options=options, die=die)


def extra_die_for(roll: Roll, access: CharacterAccess) -> ExtraDie | None:
    """Return the die that can be bought for this roll: the character's latest, with nothing taken from it."""
    character = access.character
    on_sale = character.system.extras.rolling.extra_die
    if not (on_sale and roll.is_of_stat) or roll.taken:
        return None
    extra_die = on_sale(character.sheet, character.ruleset.house, roll.result)
    if not (extra_die and is_visible(roll, access.seat) and can_be_repeated(roll, character)):
        return None
    return None if roll.is_superseded else extra_die


@transaction.atomic
def add_die(*, character: Character, actor: User, roll_id: int, die: FaceSource = fair_die) -> Roll:
    """Pay for one more die, and record the roll anew with it.

    The earlier roll stays in the log, but what it earned can no longer be taken.
    """
    access = lock_to_play(character, actor)
    roll = access.character.logged_rolls.filter(pk=roll_id).first()
    if not (roll and (extra_die := extra_die_for(roll, access))):
        raise Refusal(NO_DIE_FOR_THIS_ROLL)
    result = extra_die.add(die)
    if roll.is_secret:
        result = _without_earned_entry(result)
    story = f"On a roll of {roll.subject}, which went from {roll.result.total} to {result.total}."
    _pay(access, extra_die.price, story=story if is_public(roll) else "")
    if roll.has_earnings_left:
        roll.taken = "A die was bought for this roll, so only its new result earns anything."
        roll.save(update_fields=["taken"])
    options = RollOptions(label=roll.label, is_secret=roll.is_secret)
    return record_roll(
        access.seat, access.character, roll.subject, result, options, stat_key=roll.stat_key, is_of_stat=True
    )


def _pay(access: CharacterAccess, step: AnyStep, story: str) -> None:
    """Append the purchase that a roll relies on. Its player can't take it back, having seen the dice."""
    append_in_play(access, [step], story=story, dice=Entry.Dice.PLAY)
