"""What every game's sheet has in common."""

from typing import Annotated, ClassVar, Generic, Never, Self, TypeVar

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from rules.engine.house_rules import BaseHouseRules
from rules.engine.model import Json, Model
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.words import join_words, pluralize

H = TypeVar("H", bound=BaseHouseRules)
T = TypeVar("T")


def _reject_input(value: object) -> Never:
    raise InvalidValue("is not a known key")


# State that a sheet holds only during one entry. It is never read from JSON or written to it.
Transient = Annotated[SkipJsonSchema[T], BeforeValidator(_reject_input), Field(exclude=True)]


class BaseSheet(Model, Generic[H]):
    """A character's numbers at one moment."""

    # What can be spent: each balance's key, with its singular and plural names. See `Rules.balances`.
    BALANCES: ClassVar[dict[str, tuple[str, str]]] = {}
    # Output keys that `derived` computes. They are ignored in input.
    DERIVED: ClassVar[tuple[str, ...]] = ()
    # Room beyond the usual limits on a sheet: for items, by key, and for characters as JSON.
    EXTRA_ITEMS: ClassVar[dict[str, int]] = {}
    EXTRA_CHARACTERS: ClassVar[int] = 0

    @classmethod
    def from_json(cls, data: object, *, stored: bool = False) -> Self:
        if isinstance(data, dict):
            data = {key: value for key, value in data.items() if key not in cls.DERIVED}
        return cls.read(data, "The sheet isn't well-formed", stored=stored)

    @classmethod
    def read_start(cls, data: object, house: H) -> Self:
        """Return a starting sheet, which must be well-formed under these house rules."""
        return cls.from_json(data)

    @classmethod
    def for_new_character(cls, house: H) -> Self:
        """Return the sheet that a new character starts from, before it is fitted to the house rules."""
        return cls()

    @property
    def is_creating(self) -> bool:
        """Whether the character is still to be made by steps, which end with `finish`."""
        return False

    def fitted_to(self, house: H) -> Self:
        """Return the sheet as these house rules have it, for a game in which they say what is on a sheet."""
        return self

    def corrected(self, keys: Json, house: H) -> Self:
        """Return the sheet with these top-level keys replaced, or raise Refusal if it isn't well-formed."""
        return self.from_json(self.finish_entry(house).to_json() | keys)

    def to_full_json(self, house: H) -> Json:
        return self.fitted_to(house).to_json() | self.derived(house)

    def derived(self, house: H) -> Json:
        return {}

    def balances(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in self.BALANCES}

    def shows_balance(self, key: str) -> bool:
        """Return whether to display a balance. One that is computed, not stored, is hidden while it is 0."""
        return key in type(self).model_fields or bool(self.balances()[key])

    def with_empty_balances(self) -> Self:
        """Return a copy with every stored balance at 0."""
        return self.replace(**{key: 0 for key in self.BALANCES if key in type(self).model_fields})

    @classmethod
    def amount(cls, number: int, balance: str) -> str:
        return pluralize(number, *cls.BALANCES[balance])

    def pay(self, price: int, balance: str, what: str) -> Self:
        """Return a copy with `price` taken from a balance. `what` begins the refusal: "A third path"."""
        held = getattr(self, balance)
        if price > held:
            raise Refusal(f"{what} costs {self.amount(price, balance)}, and you have {held}.")
        return self.replace(**{balance: held - price})

    def left_to_pick(self, house: H) -> list[str]:
        """Return what the current entry still needs, as phrases that can follow "pick"."""
        return []

    def without_transient_state(self) -> Self:
        return self

    def finish_entry(self, house: H) -> Self:
        """Return the sheet with the current entry ended, or raise Refusal if it is incomplete."""
        if left := self.left_to_pick(house):
            raise Refusal(f"This isn't complete yet: pick {join_words(left)}.")
        return self.without_transient_state()


S = TypeVar("S", bound=BaseSheet)  # type: ignore[type-arg]  # A bound can't name the variable H.
