"""Moving characters from one running site to another."""

import json
from io import BytesIO
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

from bs4 import BeautifulSoup

from rules import replay
from rules.systems import SYSTEMS
from tests.server import DEMO_PASSWORD, Server
from tests.site.pages import Page, words


class GM:
    """The demo's, over HTTP."""

    def __init__(self, server):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.url = server.url
        self.open("/accounts/login/")
        self.press("Sign in", login="gm", password=DEMO_PASSWORD)

    def download(self, path):
        return self.opener.open(urljoin(self.url, path)).read()

    def open(self, path, data=None):
        response = self.opener.open(urljoin(self.url, path), data)
        self.url, self.page = response.url, BeautifulSoup(response.read(), "html.parser")
        return self.page

    def press(self, label, **typed):
        [button] = [each for each in self.page.select("main button") if words(each) == label]
        data = Page.form_data(button.find_parent("form")) | typed
        return self.open(button.get("formaction", ""), urlencode(data, doseq=True).encode())

    def history(self, character):
        """What each entry did, as its pages tell it, oldest first."""
        told, older = [], {"href": f"{character}history/"}
        while older:
            page = self.open(older["href"])
            for entry in page.select("main li[id^=entry-]"):
                told.insert(0, [words(part) for part in entry.select("blockquote, .changes, .price, a.tag")])
                told[0] += [words(line) for line in entry.select(".steps li") if entry["id"] != "entry-0"]
            older = page.find("a", string="Older")
        return told


def test_each_demo_character_moves_to_a_second_site_with_the_same_sheet_and_history(tmp_path):
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
    games = set()

    with Server(tmp_path / "first", "--demo") as first, Server(tmp_path / "second", "--demo") as second:
        here, there = GM(first), GM(second)
        for campaign in (f"/campaigns/{number + 1}/" for number in range(len(SYSTEMS))):
            archive = ZipFile(BytesIO(here.download(f"{campaign}export/")))
            for name in (each for each in archive.namelist() if each.endswith(".json")):
                original = f"/characters/{name.removesuffix('.json').rpartition('-')[2]}/"
                text = here.download(f"{original}export/")
                assert text == archive.read(name)

                there.open(f"{campaign}characters/import/")
                copy = there.press("Import", text=text).select_one(".proposal h2 a")["href"]
                there.press("Accept")

                file, again = json.loads(text), json.loads(there.download(f"{copy}export/"))
                assert list(replay(again)) == ["sheet"]
                assert replay(again) == replay(file)
                assert again | {"entries": []} == file | {"entries": []}
                moved = again["entries"][: len(file["entries"])]
                assert moved == [entry | {"imported": True} for entry in file["entries"]]
                history, copied = here.history(original), there.history(copy)
                assert copied[: len(history)] == history
                assert copied[-1] == ["Joined the campaign, with a history from a file"]
                games.add(file["system"])

    assert games == set(SYSTEMS)
