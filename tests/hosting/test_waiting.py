"""On a real server, nobody waits for somebody else. Nothing is timed: the other request is held."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlencode

import pytest

from campaigns.server.asgi import THREADS
from harness.long_histories import long_character_file
from harness.processes import children_of
from harness.stalled_requests import FORM, begin_request, stalled_upload
from tests.hosting.reads import assert_everything_can_be_read
from tests.receivers import eventually
from tests.remote import Remote
from tests.server import ON_POSTGRES
from tests.site.pages import Page

pytestmark = pytest.mark.slow

MORE_THAN_ALL_THREADS = sum(THREADS.values()) + 1
AWARD = "/campaigns/1/award/award_points/"
DETAILS = "/characters/1/details/"
IMPORT = "/campaigns/1/characters/import/"


@pytest.fixture(scope="module")
def gm(demo):
    return Remote(demo, "gm")


def answer_on(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, response.read().decode()


def assert_the_site_works(gm, story):
    assert gm.open("/healthz").status == 200
    gm.press(AWARD, "Award", **{"award_points.points": 1, "story": story})
    assert story in gm.open("/campaigns/1/")
    assert "The file is empty" in gm.upload(IMPORT, "Import", file=b"")


def test_stalled_uploads_and_sign_ins_hold_up_nobody(demo, gm):
    no_body = {"Cookie": f"csrftoken={'a' * 32}", "Content-Type": FORM, "Content-Length": 100}
    with ExitStack() as stalled:
        for _ in range(50):
            stalled.enter_context(stalled_upload(demo.port, DETAILS, gm.headers))
            stalled.enter_context(begin_request(demo.port, "POST /accounts/login/", no_body))

        assert_the_site_works(gm, "Past the uploads.")


def test_downloads_that_nobody_reads_hold_up_nobody(demo, gm):
    long = gm.upload(IMPORT, "Import", file=long_character_file(10_000, story="x" * 800))
    export = long.soup.select_one(".tabs a")["href"] + "export/"
    with ExitStack() as stalled:
        for _ in range(max(THREADS.values()) + 1):
            client = stalled.enter_context(begin_request(demo.port, f"GET {export}", gm.headers))
            assert client.recv(12) == b"HTTP/1.1 200"

        assert_the_site_works(gm, "Past the downloads.")


def test_a_stalled_request_is_dropped(demo, gm):
    with (
        socket.create_connection(("127.0.0.1", demo.port), timeout=60) as half_of_the_headers,
        stalled_upload(demo.port, DETAILS, gm.headers) as half_of_the_body,
    ):
        half_of_the_headers.sendall(b"GET / HTTP/1.1\r\n")
        status, text = answer_on(half_of_the_body)

        assert (status, "silent for 30 seconds" in text) == (408, True)
        assert half_of_the_body.recv(1) == half_of_the_headers.recv(1) == b""


def award_form(gm, story):
    key = gm.open(AWARD).soup.select_one("[name=idempotency_key]")["value"]
    return urlencode(
        {"idempotency_key": key, "characters": 1, "award_points.points": 1, "story": story}
    ).encode()


def test_a_chunked_body_is_read(gm):
    form = award_form(gm, "In chunks.")

    gm.open(AWARD, iter([form[:9], form[9:]]), gm.headers)

    assert "In chunks." in gm.open("/characters/1/history/")

    headers = {"Authorization": f"Bearer {gm.make_token()}"}
    assert gm.open("/api/characters/1/preview", iter([b'{"steps"', b": []}"]), headers).status == 200


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_form_that_is_cut_off_changes_nothing(demo, gm, is_chunked):
    form = award_form(gm, "Cut off")
    framing = {"Transfer-Encoding": "chunked"} if is_chunked else {"Content-Length": len(form) + 9}
    sent = b"%x\r\n%s\r\n" % (len(form), form) if is_chunked else form

    with begin_request(
        demo.port, f"POST {AWARD}", gm.headers | framing | {"Content-Type": FORM}, sent
    ) as client:
        assert gm.open("/healthz").status == 200
        client.shutdown(socket.SHUT_WR)
        assert not client.recv(12).endswith(b"302")

    assert_the_site_works(gm, f"After the cut {is_chunked}.")
    assert "Cut off" not in gm.open("/campaigns/1/")


@pytest.mark.parametrize(
    ("framing", "sent"),
    [
        ({"Content-Length": 2_000_001}, b""),
        ({"Transfer-Encoding": "chunked"}, b"fffffff\r\n" + bytes(2_000_001)),
    ],
    ids=["declared", "chunked"],
)
def test_a_body_past_its_limit_is_refused_before_it_ends(demo, framing, sent):
    with begin_request(demo.port, "POST /accounts/login/", framing, sent) as client:
        status, text = answer_on(client)

    assert (status, "may have at most 2 MB" in text) == (413, True)


@contextmanager
def writing(server):
    """Hold every lock that a writer could."""
    with server.connect_to_database() as database:
        if ON_POSTGRES:
            database.execute("LOCK TABLE campaign_campaign, api_token, notices_notice IN EXCLUSIVE MODE")
        else:
            database.execute("BEGIN IMMEDIATE")
        yield
        database.rollback()


def post(server, person, path, form):
    """Send a whole form, and return the socket without waiting for the answer."""
    headers = person.headers | {"Content-Type": FORM, "Content-Length": len(form)}
    return begin_request(server.port, f"POST {path}", headers, form)


@pytest.mark.postgres
def test_no_read_waits_behind_writers(demo, gm):
    token = gm.make_token()
    awards = [(AWARD, award_form(gm, f"Waited {number}.")) for number in range(MORE_THAN_ALL_THREADS)]
    saved = Page.form_data(gm.open(DETAILS).soup.select_one("main form"))
    forms = [saved | {"tab": number} for number in range(MORE_THAN_ALL_THREADS)]
    details = [(DETAILS, urlencode(form, doseq=True).encode()) for form in forms]
    with ExitStack() as clients:
        with writing(demo):
            writers = [clients.enter_context(post(demo, gm, *each)) for each in awards + details]
            assert gm.open("/healthz").status == 200
            assert_everything_can_be_read(gm, token)

        assert {answer_on(writer)[0] for writer in writers} == {302}


def importers(server):
    """Return the ids of the worker's children, but for the one that tracks Python's semaphores."""
    children = [child for worker in server.worker_ids for child in children_of(worker)]
    return [child for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()]


def test_an_import_has_a_process_of_its_own_whose_death_is_a_refusal(demo, gm):
    file = long_character_file(6000)
    with ThreadPoolExecutor() as threads:
        killed = threads.submit(gm.upload, IMPORT, "Import", file=file)
        eventually(lambda: importers(demo))
        os.kill(importers(demo)[0], signal.SIGKILL)
        assert "couldn't finish with this file" in killed.result()

    assert "A character from a file" in gm.upload(IMPORT, "Import", file=file)
    assert importers(demo) == []


def test_a_refusal_comes_back_from_that_process(gm):
    assert "ranks must be" in gm.upload(
        IMPORT, "Import", file=b'{"system": "ron-d6", "start": {"skills": {"Dodge": {"ranks": "x"}}}}'
    )
    assert "500,000 is the most" in gm.upload(IMPORT, "Import", file=b"[" + b"[]," * 3_300_000 + b"[]]")
