"""Reading the demo in every way that also tries a small write."""

from io import BytesIO
from zipfile import ZipFile

PAGES = ("/characters/1/", "/characters/1/level-up/", "/characters/1/export/", "/queue/", "/notices/")


def assert_everything_can_be_read(gm, token):
    assert {gm.open(path).status for path in PAGES} == {200}
    with gm.listen("/campaigns/1/") as stream:
        assert stream.status == 200
        assert b"changed" not in stream.readline()
    for path in ("/campaigns/1/export/", "/accounts/export/"):
        assert ZipFile(BytesIO(gm.open(path).body)).testzip() is None
    assert gm.open("/join/wrong/").status == 404
    assert gm.call(token, "/characters/1").status == 200
    assert gm.call(token, "/characters/1/preview", {"steps": []}).status == 200
    assert gm.call(token, "/characters/1/plan", {"goal": {}}).status == 200
    assert gm.call("wrong", "/characters/1").status == 401
