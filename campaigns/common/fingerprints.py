"""Content digests, for cache keys and for detecting that a form is out of date."""

import hashlib
import json


def fingerprint(content: object) -> str:
    """Return the SHA-256 of a value's JSON, in hex."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
