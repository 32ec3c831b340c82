"""Sixteen clients who buy, propose, approve and undo at once, on the same two characters of the demo."""

import json
from collections import Counter
from http.client import HTTPException
from random import Random
from threading import Event, Thread
from uuid import uuid4

from tests.receivers import eventually
from tests.remote import Remote
from tests.server import levelbook
from tests.steps import spend, step

CLIENTS = 16
MAKE_TOKENS = """
import json
from campaigns.api.tokens import create_token
party = Character.objects.filter(campaign__game="ron-d6", status="active").exclude(player=None).order_by("pk")
token = lambda user: create_token(user=user, name="race", can_write=True)
players = [(each.pk, token(each.player)) for each in party[:2]]
print(json.dumps([token(User.objects.get(username="gm")), players]))
"""


class Crowd:
    """The racing clients. Each change has a unique story, so that it can be found in the history."""

    def __init__(self, folder, *servers):
        self.servers = servers
        self.gm_token, self.players = json.loads(
            levelbook(folder, "shell", "-c", MAKE_TOKENS).splitlines()[-1]
        )
        self.gm = Remote(servers[0], "gm")
        self.acknowledged, self.statuses, self.errors = [], Counter(), []
        self.stopping = Event()
        self.threads = [Thread(target=self._play, args=[number]) for number in range(CLIENTS)]

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        for thread in self.threads:
            thread.join()
        assert not self.errors
        assert set(self.statuses) <= {200, 409, 422}, self.statuses

    def wait_for(self, changes):
        for wanted in range(len(self.acknowledged) + 1, len(self.acknowledged) + changes + 1):
            eventually(lambda wanted=wanted: self.errors or len(self.acknowledged) >= wanted)

    def stories(self, server):
        """Count the entries that have each of the crowd's stories."""
        stories = Counter()
        for character, token in self.players:
            file = Remote(server).call(token, f"/characters/{character}/export").json
            stories.update(entry.get("story", "") for entry in file["entries"])
        return {story: times for story, times in stories.items() if story.startswith("race ")}

    def _play(self, number):
        random, client = Random(number), Remote(self.servers[number % len(self.servers)])
        client.opener = self.gm.opener
        actions = [self._buy, self._buy, self._award, self._propose, self._approve, self._undo]
        while not self.stopping.is_set():
            action = random.choice(actions)
            try:
                action(client, *random.choice(self.players), f"race {action.__name__} {uuid4()}")
            except (OSError, HTTPException):
                # The server was killed.
                self.stopping.wait(0.1)
            except Exception as error:
                self.errors.append(error)

    def _call(self, client, *request):
        answer = client.call(*request)
        self.statuses[answer.status] += 1
        return answer.json if answer.status == 200 else None

    def _submit(self, client, character, token, story, pick):
        """Submit a step twice, as a client would if the first response were lost."""
        seen = self._call(client, token, f"/characters/{character}")
        body = {"steps": [pick(seen["sheet"])], "version": seen["version"], "story": story}
        return [self._call(client, token, f"/characters/{character}/submit", body, story) for _ in range(2)]

    def _buy(self, client, character, token, story):
        """Spend more than half of the balance, so that two at once would overspend."""
        if any(
            self._submit(client, character, token, story, lambda had: spend(had["character_points"] // 2 + 1))
        ):
            self.acknowledged.append(story)

    def _award(self, client, character, token, story, award=None):
        body = {"characters": [character], "step": award or step("award_points", points=2), "story": story}
        if self._call(client, self.gm_token, "/campaigns/1/award", body):
            self.acknowledged.append(story)

    def _propose(self, client, character, token, story):
        debt = step("grant_trait", kind="drawback", name=story[-12:], points=1)
        self._award(client, character, token, f"race _debt {uuid4()}", debt)
        self._submit(client, character, token, story, lambda _: step("remove_drawback", name=debt["name"]))

    def _approve(self, client, character, token, story):
        for proposal in self._call(client, self.gm_token, "/queue")["proposals"]:
            if proposal["story"].startswith("race "):
                path, body = f"/proposals/{proposal['id']}/approve", {"revision": proposal["revision"]}
                if self._call(client, self.gm_token, path, body):
                    self.acknowledged.append(proposal["story"])

    def _undo(self, client, character, token, story):
        latest = self._call(client, token, f"/characters/{character}/history")["entries"][0]
        page = client.open(f"/characters/{character}/history/{latest['number']}/undo/")
        self.statuses[page.status] += 1
        if page.soup.select("button[name=record]"):
            answer = client.press(page, "Undo", reason=story)
            self.statuses[answer.status] += 1
            if answer.status == 200 and "/undo/" not in answer.url:
                self.acknowledged.append(story)
