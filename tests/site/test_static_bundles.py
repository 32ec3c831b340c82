from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from campaigns.server.static_files import BUNDLES


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_has_its_parts_in_order_and_is_cached_under_its_version_with_no_database(client, name):
    response = client.get(static(name))

    parts = [Path(finders.find(f"levelbook/{part}")).read_bytes() for part in BUNDLES[name]]
    assert response.content == b"\n".join(parts)
    assert "?v=" in static(name)
    assert response["Cache-Control"] == "public, max-age=31536000"
