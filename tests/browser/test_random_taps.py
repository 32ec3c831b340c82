"""Seeded taps and typing end the same on a network that delays, drops and reloads as on a good one."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from campaigns.play.gear import add_gear
from tests.browser.person import LAPTOP, SLOW_TAP_MILLISECONDS
from tests.site.table import Table

pytestmark = pytest.mark.slow

WORDS = ("amber", "birch", "cinder", "dune", "ember", "flint", "gale", "heron", "iris", "jade")


class RandomNetwork:
    """Holds every POST. Between two of a person's actions, it lets some through or does worse."""

    def __init__(self, person, chance):
        self.person, self.page, self.chance = person, person.page, chance
        # Each request that is held, with the server's answer if it has had one.
        self.held = []
        self.page.route("**/*", self._hold)

    def _hold(self, route):
        if route.request.method == "POST":
            self.held.append((route, None))
        else:
            route.fallback()

    def _has_request(self):
        """Wait until the page sends a request or has nothing left to send, and return which."""
        while not self.held:
            with suppress(Error):  # The page may be loading.
                if self.page.evaluate(
                    "dispatchEvent(new Event('online')) && document.readyState === 'complete'"
                    " && !document.querySelector('[data-sending]')"
                ):
                    return False
            self.page.wait_for_timeout(20)
        return True

    def _treat(self, fate):
        route, answer = self.held.pop(0)
        if fate != "cut":
            answer = answer or route.fetch(max_redirects=0)
        if fate == "delay":
            self.held.append((route, answer))
        elif fate == "deliver":
            route.fulfill(response=answer)
        else:
            route.abort("connectionreset")

    def misbehave(self):
        while self.chance.random() < 0.5 and self._has_request():
            self._treat(self.chance.choice(["deliver", "deliver", "delay", "cut", "lose the answer"]))
        if self._has_request() and self.chance.random() < 0.15:
            self.held.clear()
            self.page.reload()
            # Until its answer, the page can't know whether the server has had the tap that was on its way.
            if self._has_request():
                self._treat("deliver")
            self._has_request()

    def deliver_all(self):
        while self._has_request():
            self._treat("deliver")


def play(person, actions, chance=None):
    """Do the actions on a good network or, with a source of chance, on a bad one."""
    network = person.network = RandomNetwork(person, chance)
    for action in actions:
        action(person)
        network.misbehave() if chance else network.deliver_all()
    network.deliver_all()
    expect(person.page.locator("#failure")).to_be_hidden()
    expect(person.main.locator(".error")).to_have_count(0)


def unfold(field):
    field.evaluate(
        "field => { while (field = field.parentNode.closest('details')) field.open = true; }",
    )
    return field


def tap(name, **options):
    def action(person):
        person.page.wait_for_timeout(SLOW_TAP_MILLISECONDS)
        unfold(person.page.get_by_role("button", name=name, include_hidden=True).first).click(**options)

    return action


def fetching(link_id, action):
    """Return the action, after a tap on the link that fetches its form if the page doesn't have that yet."""

    def fetch_and_act(person):
        if (link := person.page.locator(f"a#{link_id}")).count():
            link.click()
            person.network.deliver_all()
            # A purchase that was waiting loads the page again.
            return fetch_and_act(person)
        return action(person)

    return fetch_and_act


def write(selector, text):
    return lambda person: unfold(person.page.locator(selector)).fill(text)


def append(selector, text):
    return lambda person: write(selector, person.page.locator(selector).input_value() + text)(person)


def on_page(key, action):
    def turn_and_act(person):
        person.page.locator(f"#tab-{key}").click()
        action(person)

    return turn_and_act


def interleave(chance, *tasks):
    """Return the tasks' actions mixed at random, with each task's own in order."""
    turns = [task for task in map(list, tasks) for _ in task]
    chance.shuffle(turns)
    return [task.pop(0) for task in turns]


def level_up_actions(chance):
    box = "[name='learn_power.name']"
    attributes = chance.choices(["Agility", "Strength", "Stamina"], k=5)
    pips = [on_page("attributes", tap(f"+1 pip: {name}")) for name in attributes]
    powers = [
        on_page("powers", action)
        for word in chance.sample(WORDS, 3)
        for action in (write(box, word[:2]), append(box, word[2:]), tap("Learn this power"))
    ]
    story = [append("#story", f"{word} ") for word in chance.sample(WORDS, 4)]
    return [*interleave(chance, pips, powers, story), tap("Apply now", force=True)]


@pytest.mark.parametrize("seed", range(3))
def test_a_level_up(lossy_site, seed):
    table = Table("ron-d6")
    table.gm.change_house_rules(attribute_pips=5, powers_per_advancement=3)
    results = []
    for member, chance in ((table.player, None), (table.other, random.Random(seed))):
        table.accept(member, member.user.username, advancements=1)
        person = lossy_site.open_as(member, member.page("level_up").press("Advance to").url, LAPTOP)

        play(person, level_up_actions(random.Random(seed)), chance)

        entries = member.character.entries.order_by("number")
        results.append((member.character.sheet_json, [(entry.steps, entry.story) for entry in entries]))
        assert len(member.sheet.powers) == 3
    assert results[1] == results[0]


def sheet_actions(chance):
    boxes = [tap(f"Stress, box {chance.randint(1, 6)}") for _ in range(4)]
    coins = [
        write("[aria-label='Coins: how much']", str(chance.randint(20, 30))),
        tap("Coins: add"),
        tap("Coins: add", click_count=2),
        write("[aria-label='Coins: how much']", str(chance.randint(2, 9))),
        tap("Coins: subtract", click_count=2),
    ]
    gear = [
        fetching("add-gear", action)
        for word in chance.sample(WORDS, 2)
        for action in (write("#new-gear [name=name]", word), tap("Add to the list"))
    ]
    counts = [tap(f"Rope: one {chance.choice(['more', 'less'])}") for _ in range(2)]
    notes = [
        fetching("edit-notes", action)
        for word in chance.sample(WORDS, 2)
        for action in (append("#notes textarea", f"{word}."), tap("Save the notes"))
    ]
    purchases = [
        fetching(f"buy-{track}", action)
        for track in ("equipment", "mana_burnout")
        for action in purchase(track, chance.choice(WORDS))
    ]
    return interleave(chance, boxes, coins, gear, counts, notes, purchases)


def purchase(track, story):
    form = f"#buy-{track}-form"
    return write(f"{form} [name=story]", story), lambda person: unfold(
        person.page.locator(f"{form} button")
    ).click()


@pytest.mark.parametrize("seed", range(3))
def test_playing_from_a_sheet(lossy_site, seed):
    table = Table("fallen-empire")
    results = []
    for member, chance in ((table.player, None), (table.other, random.Random(seed))):
        character = table.accept(member, member.user.username, boxes={"stress": 6})
        add_gear(character=character, actor=member.user, name="Rope", count=5)

        play(lossy_site.open_as(member, character, LAPTOP), sheet_actions(random.Random(seed)), chance)

        character = member.character
        stories = [entry.story for entry in character.entries.order_by("number")]
        gear = list(character.gear.values_list("name", "count"))
        results.append((character.sheet_json, character.marks, character.notes, stories, gear))
        assert (len(stories), len(gear)) == (3, 3)
    assert results[1] == results[0]
