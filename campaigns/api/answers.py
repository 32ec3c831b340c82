"""The API's response schemas. Each field is listed, so that no new column is exposed by accident."""

from datetime import date, datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.model import Json

Price = Annotated[dict[str, int], Field(description="What it takes from each balance.")]
Lines = Annotated[
    list[str], Field(description="The steps in words, for people to read. An entry's say what happened.")
]
Version = Annotated[str, Field(description="Send it back with a change. It means nothing else.")]
Gated = Annotated[bool, Field(description="Whether it would wait for the GM.")]
Questions = Annotated[list[str], Field(description="A question for each name that may be a typo.")]


class Answer(BaseModel):
    # A nested answer can be given as any object that has its fields.
    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def of(cls, source: object, **values: object) -> Self:
        """Return an answer with these values. Its other required fields are `source`'s of the same name."""
        required = {name for name, field in cls.model_fields.items() if field.is_required()}
        return cls(**{name: getattr(source, name) for name in required - values.keys()}, **values)


class Campaign(Answer):
    id: int
    name: str
    system: str = Field(description="The game's key, as in a character file.")
    role: str = Field(description="Your seat: `gm` or `player`.")
    archived: bool = Field(description="If so it can be read, and every change is `forbidden`.")


class Campaigns(Answer):
    campaigns: list[Campaign]


class Character(Answer):
    id: int
    campaign_id: int
    name: str
    shown_name: str = Field(description="The name, told from any namesake's, such as `Guard (sam, 2)`.")
    player: str | None = Field(description="A username. A guest's character and a shared sheet have none.")
    status: str = Field(description="`new` until it is made and accepted, then `active` or `retired`.")
    summary: str = Field(description="A few words, such as a rank.")
    shared_as: str | None = Field(default=None, description="A shared sheet's kind, such as `Crew`.")


class AddedCharacter(Character):
    version: Version
    sheet: Json
    proposal_id: int | None = Field(description="The proposal as which it waits for the GM, if it does.")


class SharedKind(Answer):
    name: str = Field(description="Send it as `shared_as`.")
    house_rules: Json = Field(description="The whole game that sheets of this kind play by.")


class CampaignDetail(Campaign):
    house_rules: Json
    characters: list[Character] = Field(description="Those that you can see, without the shared sheets.")
    shared_sheets: list[Character] = Field(description="Those that you can see.")
    shared_kinds: list[SharedKind] = Field(description="The kinds of shared sheet that the game has.")


class LibraryRow(Answer):
    kind: str
    name: str
    description: str = Field(description="Markdown.")
    points: str = Field(description="Such as `2`, `1-3` or `1, 3`. Empty is any.")
    under: str = Field(description="A skill's or a detail's attribute.")
    requires: str = Field(description="As a rulebook prints it. A player's leaves out what is secret.")
    availability: str = Field(description="`usual`, `open`, `ask`, `creation` or `secret`.")


class Library(Answer):
    items: list[LibraryRow]


class ImportedLibrary(Library):
    ignored_columns: list[str] = Field(description="The headings of the file's columns that weren't read.")
    ignored_sheets: list[str] = Field(description="The names of a workbook's other visible sheets.")


class SheetItem(Answer):
    kind: str
    name: str
    description: str = Field(description="Markdown.")
    line: str = Field(description="The character's own line about it.")
    line_by_gm: bool


class MarkValue(Answer):
    name: str
    value: int = Field(description="As the sheet shows it: what is left of hit points, or the boxes ticked.")
    maximum: int | None
    text: str = Field(description="Such as `8/20`, or `d10` for a choice.")
    show: str = Field(description="`count`, `remaining`, `boxes`, `single boxes` or `clock`.")
    ticked: list[int] | None = Field(description="For single boxes: the numbers of those ticked, from 1.")


class Mark(MarkValue):
    harm: bool = Field(description="Whether a character who has marked some of it is hurt.")
    copies: list[MarkValue] = Field(description="Those that its player has added and named.")


class Clock(MarkValue):
    audience: str = Field(description="`secret`, `shown` to players, or `open` for them to change.")


class Page(Answer):
    id: UUID
    campaign_id: int
    title: str
    text: str = Field(description="Markdown, as it was typed.")
    tags: list[str]
    secret: bool = Field(description="Whether only GMs know of the page.")
    secret_text: str | None = Field(description="The page's secret part. For a player it is always null.")
    author: str | None = Field(description="The username of the person who began it.")


class Pages(Answer):
    pages: list[Page]
    next_after: str | None = Field(description="Send it as `after` for the next pages. Null after the last.")


class Clocks(Answer):
    clocks: list[Clock] = Field(description="In the GM's order.")


class GearRoll(Answer):
    formula: str = Field(description="Send it to the character's `/dice`.")
    label: str


class GearItem(Answer):
    name: str
    count: int
    note: str
    rolls: list[GearRoll]


class Stash(Answer):
    gear: list[GearItem]


class StashChange(Answer):
    id: int
    created_at: datetime
    author: str | None
    action: str = Field(description="`added`, `reduced`, `removed`, `edited`, `handed_in` or `handed_out`.")
    name: str = Field(description="The gear's.")
    count: int = Field(description="How many moved. For an edit, how many there were.")
    text: str = Field(description="The change in words. It names a character only if you may know of them.")


class StashLog(Answer):
    changes: list[StashChange] = Field(description="Newest first.")
    next_before: int | None = Field(description="The `before` of the next page. Null on the last.")


class NamedCharacter(Answer):
    id: int
    name: str


class Reply(Answer):
    player: str | None = Field(description="A username. Null for a character that a GM added by itself.")
    character: NamedCharacter | None = Field(description="Null if they bring none that you can see.")
    reply: str = Field(description="`yes`, `waiting` for a place, `maybe` or `no`.")


class OfferedDate(Answer):
    starts_at: datetime
    ticked_by: list[str] = Field(description="The usernames of those who can make it.")


class GameSession(Answer):
    id: int | None = Field(default=None, description="Null for one that was played without being planned.")
    campaign_id: int
    state: str = Field(description="`planned`, `over` but not closed out, `played` or `cancelled`.")
    title: str
    gm: str | None = Field(description="The username of who runs it, if that is known.")
    starts_at: datetime | None = Field(default=None, description="Null until its plan has one date.")
    ends_at: datetime | None = None
    offered_dates: list[OfferedDate] = Field(default=[], description="Until the GM chooses one.")
    place: str = ""
    pitch: str = Field(default="", description="Markdown.")
    places: int | None = Field(default=None, description="How many can come. Null if everyone can.")
    answers: list[Reply] = Field(default=[], description="Oldest first, as the waiting list is.")
    number: int | None = Field(default=None, description="Its number in the journal, once it is played.")
    played_on: date | None = None
    recap: str = Field(default="", description="Markdown.")
    present: list[NamedCharacter] = Field(default=[], description="Those who were there, that you can see.")
    gm_notes: str | None = Field(description="Null unless you are a GM.")


class GameSessions(Answer):
    game_sessions: list[GameSession]
    next_offset: int | None = Field(description="The `offset` of the next page. Null on the last.")


class DiceRoll(Answer):
    id: int
    character_id: int
    subject: str = Field(description="The stat or the formula.")
    total: int = Field(description="With any modifier. In a pool where one die counts, that die.")
    faces: list[int] | list[str] = Field(description="Every face of every die, or the cards drawn.")
    outcome: str = Field(description="The outcome's name. Empty where the rules leave it to the table.")
    text: str = Field(description="The whole roll in words.")
    earns: list[str] = Field(description="What the character's `/take` would do with this roll.")


class Ask(Answer):
    name: str
    kind: str = Field(description="`number`, `switch` or `menu`.")
    options: list[str] = Field(description="A menu's words, or the names of its stats.")
    usual: int | str = Field(description="The answer if none is sent.")


class Rollable(Answer):
    key: str = Field(description="Send it as `stat`.")
    name: str
    rating: str
    asks: list[Ask] = Field(description="A roll that has any takes no `modifier`.")


class Rollables(Answer):
    rolls: list[Rollable]
    awards: list[str] = Field(description="Those that players can mark, at the character's `/take`.")


class Taken(Answer):
    character_id: int
    text: str = Field(description="What was done, in words.")


class CharacterDetail(Character):
    system: str
    players: list[str] = Field(description="The usernames of those who play it. A guest's has none.")
    description: str
    version: Version
    sheet: Json
    texts: dict[str, str] = Field(description="The free texts that the game asks for, by title.")
    items: list[SheetItem] = Field(description="The things on the sheet that have a description or a line.")
    marks: list[Mark] = Field(description="The counters and tracks of play.")
    gear: list[GearItem]
    notes: str | None = Field(description="Null unless you are its player or a GM.")


class Change(Answer):
    """One line of a sheet that differs, in a player's words."""

    group: str
    name: str
    before: str | None = Field(description="Null for a line that is new.")
    after: str | None = Field(description="Null for a line that is gone.")


class Entry(Answer):
    character_id: int
    number: int = Field(description="Entry 0 has the steps of creation, or else none.")
    created_at: datetime = Field(description="When it reached this site.")
    author: str | None = Field(
        description="A username here. An imported entry's names are only in the export."
    )
    approver: str | None
    imported: bool = Field(description="Whether it came in a file, and was not made on this site.")
    steps: list[Json]
    lines: Lines
    changes: list[Change]
    story: str
    undo: list[int] = Field(
        description="The numbers of the entries that this one takes back. Any steps replace the first."
    )
    undone_by: int | None = Field(description="The number of the entry that took this one back.")
    game_session: int | None = Field(description="The number of the game session that it was for, or after.")
    did_you_mean: list[str] = Field(
        default=[], description="In the answer to a roll: names that may be typos."
    )


class History(Answer):
    entries: list[Entry] = Field(description="Newest first.")
    next_before: int | None = Field(description="The `before` of the next page. Null on the last.")


class Offer(Answer):
    step: Json
    line: str = Field(description="The step in words.")
    price: Price
    gated: Gated
    needs_dice: bool = Field(description="Whether it is sent to /roll, and not to /submit.")
    refusal: str | None = Field(description="Why it can't be taken. Null if it can.")


class Offers(Answer):
    version: Version
    offers: list[Offer]


class Preview(Answer):
    version: Version
    sheet: Json = Field(description="After the steps. Gated ones come after the proposals that wait.")
    changes: list[Change]
    price: Price
    gated: Gated
    left_to_pick: list[str]
    refusal: str | None = Field(description="Why the steps can't be submitted as they are. Null if they can.")
    offers: list[Offer] = Field(description="What could be picked next.")
    did_you_mean: Questions


class Requirement(Answer):
    text: str
    status: str = Field(description="`met`, `unmet`, or `condition` if it is left to the GM.")


class ProposedItem(Answer):
    kind: str
    name: str
    description: str
    in_library: bool
    requirements: list[Requirement]
    objection: str | None = Field(description="Why the library wouldn't let a player take it now.")


class Proposal(Answer):
    id: int
    character: Character
    status: str = Field(description="`waiting`, `returned`, `approved`, `rejected` or `withdrawn`.")
    revision: int = Field(description="Send it back with an approval or a rejection.")
    author: str | None
    claimed_by: str | None = Field(description="The username of the GM who has claimed it, if any.")
    sent_at: datetime
    steps: list[Json] = Field(description="Empty if it asks the GM to accept a starting sheet.")
    lines: Lines
    story: str
    price: dict[str, int] = Field(description="The most that its author agreed to pay from each balance.")
    changes: list[Change] = Field(description="While it waits: what approving it now would change.")
    refusal: str | None = Field(description="While it waits: why it can't be approved now, if it can't.")
    items: list[ProposedItem] = Field(description="While it waits: the things that it would add.")
    reason: str = Field(description="What the GM said on returning or rejecting it.")
    entry_number: int | None = Field(description="The entry that it became.")


class Queue(Answer):
    proposals: list[Proposal] = Field(description="Oldest first.")


class Outcome(Answer):
    result: Literal["recorded", "proposed"]
    entry: Entry | None = Field(description="If it was recorded.")
    proposal: Proposal | None = Field(description="If it waits for the GM.")
    did_you_mean: Questions


class KeptDice(Answer):
    step: Json = Field(description="The step with its `rolls`, to be submitted among the others.")
    line: str = Field(description="In words.")


class Awarded(Answer):
    entries: list[Entry]
    did_you_mean: Questions


class Route(Answer):
    entries: list[list[Json]] = Field(
        description="The steps of each entry on the way, the GM's included. "
        "If the library's requirements changed their order, free choices may be left out."
    )
    cost: str = Field(description="In words.")
    is_cheapest: bool = Field(description="Whether no cheaper route can exist.")
    notes: list[str]


class Odds(Answer):
    what: str
    by: str = Field(description="A moment, such as a level.")
    chance: float = Field(description="From 0 to 1.")


class Plan(Answer):
    wants: list[Change] = Field(description="What the sheet still lacks. Empty if the goal is reached.")
    impossible: str | None = Field(description="Why no route reaches the goal, if none does.")
    route: Route | None
    next_steps: list[Json] = Field(
        description="What one request can take now. If that must wait, the notes say why."
    )
    free_choice: str | None = Field(description="What you must add to `next_steps` to complete the entry.")
    odds: list[Odds] = Field(description="For what only dice can give, which the route leaves out.")
