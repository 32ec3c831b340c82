"""Rolling from a sheet. The answer is the dice tray, or without JavaScript the whole sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.characters.access import CharacterAccess, character_for
from campaigns.common.forms import read_id
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.play import cards, earnings, rolls, typed_rolls
from campaigns.play.forms.rolls import RollForm
from campaigns.play.log import visible_rolls
from campaigns.play.models import Roll
from campaigns.play.roll_boxes import DiceTray, own_latest_roll, remember_asking, remember_secrecy
from campaigns.play.templatetags.dice import roll_button_id
from campaigns.players.requests import Request
from rules.engine.play_dice import Rollable
from rules.engine.refusals import Refusal

# The buttons whose value is a stat's key: one on the sheet, the answers to an offer or to its asks, and the
# one that shows its asks again.
STAT_BUTTONS = ("stat", "buy_and_roll", "just_roll", "ask")
# The buttons that roll something else.
OTHER_BUTTONS = ("add_die", "draw", "shuffle", "written")


@require_POST
def dice(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    form = RollForm(access.character, request.POST)
    remember_secrecy(request, access.character, form)
    remember_asking(request, access.character)
    tray = DiceTray(access, form, asks_first="ask_first" in request.POST)
    if "cancel" in request.POST:
        return _show(request, access, None)
    return _take(request, tray) if "take" in request.POST or "award" in request.POST else _roll(request, tray)


def _roll(request: Request, tray: DiceTray) -> HttpResponse:
    """Roll, or else show what must be answered first."""
    access, form, data = tray.access, tray.form, request.POST
    key, is_valid = form.roll_with.get("stat") or _stat_key(data), form.is_valid()
    try:
        if stat := None if key is None else rolls.find_stat(access.character, key):
            tray = replace(tray, stat=stat, answers=form.answers_for(stat.key))
        if stat and "ask" in data:
            return _render(request, replace(tray, answers=_latest_answers(access, stat)))
        if not is_valid:
            return _render(request, tray)
        if stat and (moved := stat.answers_from(form.cleaned_data["modifier"])):
            return _render(request, _asking_instead(tray, data, moved))
        if stat and "stat" in data:
            offer = rolls.offer_before_roll(access, stat)
            if offer or (stat.asks and (stat.asks_first or tray.asks_first)):
                return _render(request, replace(tray, offer=offer))
        operation = _operation(tray, data)
        made = run_once(request, operation, character=access.character, actor=request.user)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _render(request, tray)
    # A repeated request makes no roll, so it shows its author's latest.
    return _show(request, access, made or own_latest_roll(access), roll_button_id(stat.key) if stat else None)


def _stat_key(data: QueryDict) -> str | None:
    """Return the key of the stat to roll. With no formula, Enter rolls the one that is being asked about."""
    if name := next((name for name in STAT_BUTTONS if name in data), None):
        return data.get(name)
    return None if data.get("formula") or any(name in data for name in OTHER_BUTTONS) else data.get("asked")


def _asking_instead(tray: DiceTray, data: QueryDict, answers: dict[str, int]) -> DiceTray:
    """Return a tray whose modifier has become these answers, for the player to confirm."""
    data = data.copy()
    data["modifier"] = ""
    return replace(tray, form=RollForm(tray.access.character, data), answers={**tray.answers, **answers})


def _latest_answers(access: CharacterAccess, stat: Rollable) -> dict[str, str | int]:
    roll = own_latest_roll(access)
    return (
        {each.name: each.given for each in roll.result.answers} if roll and roll.stat_key == stat.key else {}
    )


def _take(request: Request, tray: DiceTray) -> HttpResponse:
    """Take what a roll earned, or mark an award. Whatever was typed for the next roll stays."""
    access, data, done = tray.access, request.POST, ""
    who: dict[str, Any] = {"character": access.character, "actor": request.user}
    roll_id = read_id(data.get("take"))
    try:
        if "take" in data:
            run_once(request, earnings.take_earnings, roll_id=roll_id, **who)
        else:
            done = run_once(request, earnings.mark_award, name=data.get("award", ""), **who) or ""
    except Refusal as refusal:
        tray.form.is_valid()
        tray.form.add_error(None, str(refusal))
    access.character.reload()
    roll = (
        visible_rolls(access.seat).filter(character=access.character, pk=roll_id).first() if roll_id else None
    )
    if request.htmx or tray.form.non_field_errors():
        return _render(
            request, replace(tray, roll=roll or own_latest_roll(access), is_folded=not roll, done=done)
        )
    # The sheet tells a player of an entry that they can take back.
    if done and not access.character.is_played_by(request.user.pk):
        messages.success(request, done)
    return _show(request, access, roll)


def _show(
    request: Request, access: CharacterAccess, roll: Roll | None, fragment: str | None = None
) -> HttpResponse:
    """Answer with the tray showing this roll, or without JavaScript go back to the sheet."""
    if not request.htmx:
        query = {"roll": roll.pk} if roll else None
        return redirect(reverse("character", args=[access.character.pk], query=query, fragment=fragment))
    if roll and roll.character and roll.character.entry_count != access.character.entry_count:
        access.character.reload()
    return _render(request, DiceTray.showing(request, access, roll))


def _operation(tray: DiceTray, data: QueryDict) -> Callable[..., Roll]:
    """Return the operation of the button that was pressed. Enter in a field rolls the formula."""
    access, form = tray.access, tray.form
    options = replace(form.options(), answers=tray.answers)
    if "buy_and_roll" in data:
        return partial(
            rolls.buy_and_roll, stat=data.get("buy_and_roll", ""), seen=data.get("seen", ""), options=options
        )
    if tray.stat:
        return partial(rolls.roll_stat, stat=tray.stat.key, options=options)
    if "add_die" in data:
        return partial(rolls.add_die, roll_id=read_id(data.get("add_die")))
    if "draw" in data:
        return partial(cards.draw_card, options=options)
    if "shuffle" in data:
        return partial(cards.shuffle, options=options)
    if formula := data.get("written") or form.cleaned_data["formula"]:
        return partial(
            typed_rolls.roll_formula, campaign=access.seat.campaign, formula=formula, options=options
        )
    raise Refusal("Tap a stat on the sheet to roll it, or type a formula.")


def _render(request: Request, tray: DiceTray) -> HttpResponse:
    template = "play/tray.html#dice" if request.htmx else "play/dice.html"
    return render(request, template, tray.access.context() | {"tray": tray})


@require_POST
def discard(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character, code = access.character, request.POST.get("card", "")
    with refusal_as_message(request):
        run_once(request, cards.discard, character=character, actor=request.user, code=code)
        if request.htmx:
            character.reload()
            context = {"held_cards": cards.held_cards(character), "can_play": True}
            return render(request, "play/held_cards.html", access.context() | context)
    return redirect(reverse("character", args=[character.pk], fragment="held-cards"))
