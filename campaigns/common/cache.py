import pickle
from typing import Any

from django.core.cache.backends.locmem import LocMemCache


class SizeLimitedCache(LocMemCache):
    """A LocMemCache that skips values over MAX_VALUE_BYTES. Django's own limits only the entry count."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self.max_value_bytes: int = params["OPTIONS"]["MAX_VALUE_BYTES"]

    def add(self, key: str, value: object, *args: Any, **kwargs: Any) -> bool:
        return self._fits(value) and super().add(key, value, *args, **kwargs)

    def set(self, key: str, value: object, *args: Any, **kwargs: Any) -> None:
        if self._fits(value):
            super().set(key, value, *args, **kwargs)

    def _fits(self, value: object) -> bool:
        return len(pickle.dumps(value)) <= self.max_value_bytes
