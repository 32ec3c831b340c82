"""The names that other apps import from here."""

from campaigns.common.pictures import check_size, to_webp

__all__ = ["check_size", "to_webp"]
