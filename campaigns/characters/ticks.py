"""The list of characters to tick, which every form for several characters has. See characters/ticks.html."""

from collections.abc import Callable, Collection

from django.http import QueryDict

from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.characters.roster import Roster
from campaigns.common.forms import read_id
from rules.engine.names import MAX_NAME
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order


class CharacterTicks:
    """Who is listed, and who is ticked. Its buttons post the whole form, which comes back with the change.

    A small party is all listed. Of a large one, only those who are ticked, found or the form's `own` are
    listed, and no other sheet is loaded.
    """

    def __init__(
        self,
        characters: CharacterQuerySet,
        data: QueryDict | None,
        *,
        name: str = "characters",
        own: Collection[int] = (),
        at_first: Collection[int] | None = None,
        suits: Callable[[Character], bool] = lambda character: True,
        scope: str = "in play",
    ) -> None:
        """Read the checkboxes called `name`. Unless `at_first` says who, a small party begins all ticked.

        A character that `suits` refuses is listed only if it was sent, so that the form can say why.
        `scope` says whom the list offers. A search that finds none of them answers "Nobody in play matches".
        """
        ids, posted = set(characters.values_list("pk", flat=True)), data or QueryDict()
        self.name, self.own, self.is_large = name, set(own), len(ids) > LARGE_PARTY
        self.scope = scope
        self.search, self.pressed = posted.get("who", "")[:MAX_NAME], posted.get("redraw")
        # Without JavaScript, Enter in the search box presses the form's first button.
        self.is_redraw = self.pressed is not None or self.search != posted.get("who_searched", self.search)
        self._sent = set(map(read_id, posted.getlist(name)))
        was_listed = set(map(read_id, posted.get("listed", "").split()))

        if data is None:
            ticked = (set() if self.is_large else ids) if at_first is None else set(at_first)
        else:
            ticked = {"all": self._sent | was_listed, "none": set()}.get(self.pressed or "", self._sent)
        found, self.has_more_matches = self._find(characters)
        wanted = {*found, *ticked, *self.own} if self.is_large and self.pressed != "everyone" else ids
        rows = characters.filter(pk__in=(wanted | was_listed) & ids).defer("start_json")
        loaded = [each for each in in_dictionary_order(rows) if each.pk in self._sent or suits(each)]

        self.listed = sorted((each for each in loaded if each.pk in wanted), key=lambda c: c.pk not in found)
        # Those who were listed for an earlier search. A form can `keep` one whose row was filled in.
        self.dropped = [each for each in loaded if each.pk not in wanted]
        self.ticked = [each for each in self.listed if each.pk in ticked]
        self.found_count = sum(each.pk in found for each in self.listed)
        self.unlisted_count = len(ids - wanted)

    def _find(self, characters: CharacterQuerySet) -> tuple[list[int], bool]:
        """Return the ids of the first few that match the search, and whether more do."""
        if not (self.is_large and self.search.strip()):
            return [], False
        page = Roster(characters, reader_id=0).page_for({"search": self.search}).page
        return list(page), page.has_next()

    def keep(self, character: Character) -> None:
        """List one of the dropped characters after all."""
        self.listed.append(character)
        self.unlisted_count -= 1

    @property
    def listed_ids(self) -> str:
        return " ".join(str(each.pk) for each in self.listed)

    def chosen(self) -> list[Character]:
        """Return the ticked characters. Refuse if there are none, or if one has left play meanwhile."""
        if self._sent - {each.pk for each in self.ticked}:
            raise Refusal("Someone who was ticked is no longer in play. Check the list, then try again.")
        if not self.ticked:
            raise Refusal("Choose at least one character.")
        return self.ticked
