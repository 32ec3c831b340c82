"""A script that calls the API with a token."""

import json
from uuid import uuid4

from django.test import Client

from campaigns.api.tokens import create_token


class ApiResponse(dict):
    def __init__(self, response):
        assert response["Content-Type"].startswith("application/json")
        super().__init__(response.json())
        self.response, self.status = response, response.status_code
        if self.status != 200:
            assert set(self) - {"rows"} == {"code", "message"}
            assert self.get("rows") != []

    @property
    def error(self):
        return self.status, self.get("code")


class Script:
    def __init__(self, secret=None, client=None):
        self.client = client or Client(enforce_csrf_checks=True)
        self.headers = {"Authorization": f"Bearer {secret}"} if secret else {}

    @classmethod
    def of(cls, person, *, can_write=True):
        return cls(create_token(user=person.user, name=str(uuid4()), can_write=can_write))

    def send(self, method, path, body=None, key=uuid4):
        """Send `body` as JSON, or as it is if it is bytes. The idempotency key is new unless given."""
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        keyed = {} if key is None else {"Idempotency-Key": str(key() if callable(key) else key)}
        return ApiResponse(
            self.client.generic(
                method.upper(), f"/api{path}", data, "application/json", headers=self.headers | keyed
            )
        )

    def get(self, path):
        return self.send("get", path)

    def post(self, path, key=uuid4, **body):
        return self.send("post", path, body, key)

    def submit(self, character, *steps, **more):
        body = {"steps": steps, "version": character.version} | more
        return self.post(f"/characters/{character.pk}/submit", **body)

    def award(self, character, step, **more):
        body = {"characters": [character.pk], "step": step} | more
        return self.post(f"/campaigns/{character.campaign_id}/award", **body)
