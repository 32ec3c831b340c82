"""The names that a page, a character or a library row once had. Links follow them, and nothing shows them."""


def with_former_name(former_names: list[str], was: str, now: str) -> list[str]:
    """Return the former names of something that was called `was`, and is called `now`."""
    return former_names if was == now else sorted({*former_names, was})
