"""Finding the processes that a server has started."""

from pathlib import Path


def children_of(pid: int) -> list[int]:
    """Return the ids of a process's children. It needs Linux."""
    files = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in files for child in file.read_text().split()]
