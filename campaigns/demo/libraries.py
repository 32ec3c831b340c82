"""The demo campaigns' libraries, by game, as a GM would paste them."""

RON_D6 = """\
Kind|Name|Points|Requires|Availability|Under|Description
talent|Steady Hands|1||open||Reroll one die when you do delicate work under fire.
talent|Brawny|1-2|Strength 3D|||You carry twice what others can, and don't slow down.
talent|Dockside Contacts|1-3||||In any port, someone owes you a drink and an answer.
talent|Patron|1-3||ask||Someone powerful pays your debts, and will want something for it.
talent|Dead Eye|2|Ranged Weapons 4, not Shakes|open||+1D to your first shot in a fight.
talent|Noble Birth|2||creation||Your name opens doors in the inner worlds.
talent|Void Walker|3|Willpower 3D, must have survived a hull breach|||Vacuum takes a full minute to harm you.
drawback|Indentured|1-3||||A company owns your contract, and may call it in.
drawback|Shakes|1, 2||||-1D to fine work for each point, until you have slept.
drawback|Wanted in Karth|1-3||||Every customs officer in Karth has your picture.
drawback|Heard the Signal|2||secret||You dream in a language that the ship's computer answers.
power|Second Sight||Magic 1D|||Touch a thing to glimpse its last owner.
power|Far Hearing||Perception 3D or Magic 2D|||Listen at any place that you can see.
skill|Astrogation||||Intellect|Plot a jump that comes out where you meant it to.
"""

C22 = """\
Kind|Name|Requires|Availability|Under|Description
skill|Gambling|||Charisma|Read a table, and leave it with more than you brought.
skill|Boatcraft|||Finesse|Steer, sound and patch anything that floats.
skill|Stealth|||Finesse|Get past someone who is paid to notice.
style|River||||You ask the water, and it mostly agrees.
style|Lantern|Willpower 4|||Light that shows things as they were.
style|Cardsharp|Gambling 2|ask||Your luck is a thing that you carry in a sleeve.
style|Ferryman's Own||secret||The boat answers to you, and so do its dead.
effect|Drag Under|River|||Water takes hold of one target's legs.
effect|Fog|River|||Nobody sees further than an arm's length.
effect|Whisper||||Your voice comes from any water nearby.
effect|Flare|Lantern|open||Everyone who faces you is dazzled.
effect|Undertow|Drag Under 2, Level 4|||The current takes everyone in the shallows.
"""

FOUR_COLOR_HACK = """\
Kind|Name|Requires|Availability|Under|Description
power|Flight||open||You fly as fast as a car drives.
power|Riptide||||A wall of water sweeps a street clear.
power|Rivet Gun||||Pin a villain's cape, or a falling girder, at forty paces.
power|Commanding Voice||||A crowd does the one simple thing that you shout.
power|Beam||||A lance of light that cuts steel.
power|Dazzle||||Whoever looks at you sees spots for a round.
power|Mirage|Dazzle|||A picture made of light, good until it is touched.
power|Sonic Boom|Flight d10, Level 3|||Pass overhead, and every window on the block breaks.
power|Second Shadow||secret||Your shadow goes out alone while you sleep.
skill|Welding|||INT|Join or cut any metal, given a minute.
skill|Swimming|||STR|Cross the harbour in a storm, towing someone.
skill|Aerobatics|||DEX|Turn on a wingtip between the chimneys.
"""

FALLEN_EMPIRE = """\
Kind|Name|Requires|Availability|Under|Description
trait|Knows Every Road||||You can say where any old highway leads, and what fell on it.
trait|Raised by Archivists||||You read the imperial script, and its forgeries.
trait|Light Sleeper||open||Nobody comes upon your camp unheard.
trait|Legion Veteran|Physical 2, melee combat|||Old soldiers take your orders before they think.
trait|Oathbound|must have sworn before a witness|||While you keep your word, fear has no hold on you.
trait|Old Blood||creation||The empire's doors still know your family.
trait|The Last Heir||secret||The milestones light up as you pass.
path|Fire|Magical 1|||Kindle, feed and quiet flames.
path|Stone|Magical 1|||Mend a wall, or hear what it has heard.
path|Dreams|Magical 2|ask||Walk in a sleeper's mind, and leave something there.
detail|climbing|||physical|Ruins are mostly up.
detail|haggling|||social|You have never paid the first price.
"""

CUSTOM = """\
Kind|Name|Points|Requires|Availability|Under|Description
talent|Cat's Feet|1|Grace 2|||You land on your feet from any roof that you meant to leave.
talent|Fog Reader|1-3|Lore 1|||You can tell what has passed through a fog, and how long ago.
talent|Iron Wrist|1|Might 2|open||Nothing knocks a lamp out of your hand.
talent|Lamplighter's Oath|2|must have kept a lamp lit all night|||While it burns, your friends have no fear.
talent|One of the Drowned|1||secret||You don't need to breathe while the fog is up.
talent|Ladder Fighter|1-2|Brawling 2 or Fencing 2|||A ladder is a weapon, and a narrow ledge is good ground.
talent|Knows the Night Watch|1-3||||A constable looks the other way, once for each point.
talent|Moth-Touched|1|not Iron Wrist|ask||You know where the nearest flame is, even through walls.
talent|Born in Gallowgate|1||creation||No alley here can lose you.
skill|Stealth|||||Cross a lit street without being seen.
skill|Tinkering||||Wits|Mend a lamp, a clock or a pump with what is in your pockets.
skill|Locks||||Grace|Open a door without its owner's help.
"""

LIBRARIES = {
    "ron-d6": RON_D6,
    "c22": C22,
    "four-color-hack": FOUR_COLOR_HACK,
    "fallen-empire": FALLEN_EMPIRE,
    "custom": CUSTOM,
}
