"""Content digests, for cache keys and for detecting that a form is out of date."""

import hashlib
import json


def fingerprint(content: object) -> str:
    """Return a digest of JSON values, which is the same only for the same content."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
