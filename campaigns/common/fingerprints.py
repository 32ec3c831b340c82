"""A short stand-in for some content: for a form to say what it showed, or for a cache's key."""

import hashlib
import json


def fingerprint(content: object) -> str:
    """Return a digest of JSON values, which is the same only for the same content."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
