"""The thread pools in which `serve` runs views. A busy pool never delays the others."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

View = TypeVar("View", bound=Callable[..., object])


class Pool(Enum):
    # These never wait for a lock.
    READS = auto()
    # These may all be waiting for the database's lock.
    WRITES = auto()
    # The writes and the reads that can take seconds.
    UPLOADS = auto()
    DOWNLOADS = auto()


def use_pool(pool: Pool, *, method: str) -> Callable[[View], View]:
    """Run a view's requests of one method in this pool."""

    def decorator(view: View) -> View:
        vars(view)["pools"] = {method: pool}
        return view

    return decorator


def pool_for(view: object, method: str) -> Pool:
    """Return the pool that the view asked for, or else the one that the method implies."""
    pools: dict[str, Pool] = getattr(view, "pools", {})
    return pools.get(method, Pool.READS if method in ("GET", "HEAD") else Pool.WRITES)
