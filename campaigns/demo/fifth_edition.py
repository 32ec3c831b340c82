"""The demo's campaign from the fifth edition's starter: a party that begins at level 4, and reaches 5."""

from campaigns.characters.models import Character
from campaigns.demo.between_evenings import plan_weekly_evening, write_page
from campaigns.demo.table import Table, picks, step
from campaigns.schedule.models import Reply
from rules.engine.model import Json

DESCRIPTION = "Hallow Fen lost its church to the marsh a century ago. Last month, the bell began to ring."


def abilities(**values: int) -> Json:
    return step("assign", stage="Abilities", values=values)


def levels(*classes: str) -> list[Json]:
    return picks("Class levels", *classes)


def improve(*names: str) -> list[Json]:
    return [*picks("Feats", "Ability Score Improvement"), *picks("Ability increases", *names)]


MAKE_A_CLERIC = [
    *picks("First class", "Cleric"),
    *picks("Divine Order", "Protector"),
    *picks("Species", "Dwarf"),
    *picks("Background", "Acolyte"),
    abilities(STR=13, DEX=12, CON=14, INT=8, WIS=15, CHA=10),
    *picks("Background abilities", "WIS", "WIS", "CHA"),
    *picks("Cleric skills", "Medicine", "Persuasion"),
    *picks("Cleric cantrips", "Sacred Flame", "Guidance", "Spare the Dying"),
    *picks("Cleric spells", "Guiding Bolt", "Healing Word", "Shield of Faith", "Command"),
    *picks("Magic Initiate: Cleric cantrips", "Light", "Thaumaturgy"),
    *picks("Magic Initiate: Cleric spell", "Sanctuary"),
    *picks("Starting armor", "Chain Shirt"),
    *picks("Starting weapons", "Mace", "Carried Shield"),
]


def play(table: Table) -> None:
    table.describe(DESCRIPTION)
    party = orla, corvin, tansy = [_cleric(table), _fighter(table), _rogue(table)]
    table.award(party, step("award", name="XP", times=2700), story="We begin at level 4.")
    _reach_level_4(table, orla, corvin, tansy)

    table.calendar.begin_evening()
    table.roll_in_play(tansy, "Stealth", "Past the toll-keeper's geese")
    table.roll_in_play(orla, "Religion", "Whose bell is that?")
    table.stash("Gold pieces", 340)
    table.stash("Potion of Healing", 3, rolls="2d4 + 2 # Drink")
    recap = (
        "The causeway ends at [[The Belfry|a belfry]] in black water. Its rope is wet, and still swinging."
    )
    table.close_out("The Causeway", recap, party, milestone=1)
    table.calendar.skip_to(days_after=1, hour=12)
    table.take(orla, *levels("Cleric"), *picks("Cleric spells", "Spirit Guardians", "Dispel Magic"))
    table.calendar.skip_to(days_after=2, hour=20)
    table.take(tansy, *levels("Rogue"), story="After the geese, nothing takes her by surprise.")
    table.take(corvin, *levels("Fighter"), *picks("Weapon masteries", "Longsword"))

    table.calendar.begin_evening()
    table.roll_in_play(corvin, "Greatsword", "The drowned sexton")
    table.take_earnings(table.roll_in_play(orla, "Spirit Guardians", "The choir rises"))
    table.roll_in_play(tansy, "Shortbow", "From the organ loft", Edge="Advantage")
    table.roll_in_play(tansy, "Sneak Attack")
    table.take_earnings(table.roll_in_play(orla, "Cure Wounds", "For Corvin"))
    table.add_clock("The thirteenth toll", 4, of=6)
    recap = "[[The Sexton]] is at rest, and the choir is not. The party has barred itself in the vestry."
    table.close_out("Evensong", recap, party, notes="The bell keeps something asleep.", xp=1100)
    for character, hit_points in ((orla, 35), (corvin, 21), (tansy, 30)):
        table.set_mark(character, "hit_points", hit_points)
    table.set_mark(orla, "concentrating", 1)
    table.set_mark(corvin, "action_surges_used", 1)
    table.set_mark(corvin, "level_1_slots_used", 1)
    table.pack(orla, "Holy symbol")
    table.pack(corvin, "Spellbook", note="Most of it is in his late captain's writing.")
    table.pack(tansy, "Arrows", 17)
    table.pack(tansy, "Thieves' Tools")
    table.calendar.skip_to(days_after=1, hour=21)
    grappler = table.propose(
        corvin,
        *picks("Feats", "Grappler"),
        *picks("Grappler's increase", "STR"),
        story="I had saved this feat. In #2 he held the sexton off the bell rope for three rounds.",
    )
    table.comment(grappler, table.players[1], "It also takes his STR to 18.")
    table.wish(corvin, "Features", "Extra Attack")
    table.wish(corvin, "Level 3 spells", "Fireball")
    table.wish(orla, "Abilities", "WIS", 20)
    _write_pages(table)
    plan_weekly_evening(
        table,
        Reply.YES,
        Reply.YES,
        Reply.MAYBE,
        place="The back room at the Heron",
        gm_notes="If the bell tolls twice more, reveal [[The Sleeper]].",
    )


def _write_pages(table: Table) -> None:
    belfry = "All that still stands above water of the old parish. [[Orla Flint]]'s order cast its bell."
    write_page(table, table.players[0], "The Belfry", belfry, tags=["place"])
    write_page(
        table,
        table.gm,
        "The Sexton",
        "He drowned with his parish, and went on ringing the hours in [[The Belfry]].",
        secret_text="Nobody else knew which hours must never be rung.",
        tags=["person"],
    )
    sleeper = "It lies under [[The Belfry]], and counts the tolls."
    write_page(table, table.gm, "The Sleeper", sleeper, tags=["person"], is_secret=True)


def _cleric(table: Table) -> Character:
    orla = table.make_character(
        table.players[0],
        "Orla Flint",
        "Her order cast the bell, and would like to know who is ringing it.",
        *MAKE_A_CLERIC,
    )
    table.write_text(orla, "Languages", "Common, Dwarvish and Giant")
    return orla


def _fighter(table: Table) -> Character:
    return table.make_character(
        table.players[1],
        "Corvin Ashby",
        "Came home from the war with his captain's spellbook, and is up to page nine.",
        *picks("First class", "Fighter"),
        *picks("Fighting Style", "Defense"),
        *picks("Species", "Human"),
        *picks("Background", "Soldier"),
        *picks("Origin feat", "Alert"),
        abilities(STR=15, DEX=10, CON=13, INT=14, WIS=12, CHA=8),
        *picks("Background abilities", "STR", "STR", "CON"),
        *picks("Fighter skills", "Perception", "Survival"),
        *picks("Extra skills", "Arcana"),
        *picks("Starting armor", "Chain Mail"),
        *picks("Starting weapons", "Greatsword", "Flail", "Javelin"),
        *picks("Weapon masteries", "Greatsword", "Flail", "Javelin"),
    )


def _rogue(table: Table) -> Character:
    return table.make_character(
        table.players[2],
        "Tansy Underbough",
        "Has already found a buyer for the bell.",
        *picks("First class", "Rogue"),
        *picks("Species", "Halfling"),
        *picks("Background", "Criminal"),
        abilities(STR=8, DEX=15, CON=13, INT=12, WIS=10, CHA=14),
        *picks("Background abilities", "DEX", "DEX", "CON"),
        *picks("Rogue skills", "Acrobatics", "Deception", "Investigation", "Perception"),
        *picks("Expertise", "Stealth", "Sleight of Hand"),
        *picks("Starting armor", "Leather Armor"),
        *picks("Starting weapons", "Shortsword", "Shortbow", "Dagger"),
        *picks("Weapon masteries", "Shortsword", "Shortbow"),
    )


def _reach_level_4(table: Table, orla: Character, corvin: Character, tansy: Character) -> None:
    table.take(
        orla,
        *levels("Cleric", "Cleric", "Cleric"),
        *picks("Cleric subclass", "Life Domain"),
        *improve("WIS", "CHA"),
        *picks("Cleric cantrips", "Mending"),
        *picks("Cleric spells", "Detect Magic", "Spiritual Weapon", "Hold Person"),
    )
    prepared = "Shield", "Magic Missile", "Thunderwave", "Feather Fall"
    table.take(
        corvin,
        *levels("Fighter", "Fighter", "Wizard"),
        *picks("Fighter subclass", "Champion"),
        *picks("Wizard cantrips", "Fire Bolt", "Mage Hand", "Message"),
        *picks("Spellbook", *prepared, "Find Familiar", "Identify"),
        *picks("Prepared Wizard spells", *prepared),
    )
    table.take(
        tansy, *levels("Rogue", "Rogue", "Rogue"), *picks("Rogue subclass", "Thief"), *improve("DEX", "DEX")
    )
