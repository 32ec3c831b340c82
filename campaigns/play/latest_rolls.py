"""The box of the latest rolls, with its formula form, on the campaign's page and the GM's screen."""

from campaigns.campaign.models import Seat
from campaigns.play.forms import FormulaForm
from campaigns.play.log import visible_rolls

LATEST_ROLLS = 5


def latest_rolls_context(seat: Seat, form: FormulaForm) -> dict[str, object]:
    """Return the context for play/latest_rolls.html."""
    return {"rolls": visible_rolls(seat)[:LATEST_ROLLS], "most": LATEST_ROLLS, "formula_form": form}
