"""The path from which the released migrations import the JSON field."""

from campaigns.common.json_field import OrderedJSONField

__all__ = ["OrderedJSONField"]
