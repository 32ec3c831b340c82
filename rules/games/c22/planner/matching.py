"""The assignment problem: pairing rows with columns at the least total cost."""

from collections import deque
from collections.abc import Sequence

Costs = Sequence[Sequence[int]]


def cheapest_matching(costs: Costs) -> list[tuple[int, int]]:
    """A (row, column) pair for each column of a square table, by successive shortest paths."""
    owners: dict[int, int] = {}
    for row in range(len(costs)):
        owners |= _make_room(row, costs, owners)
    return [(owners[column], column) for column in range(len(costs))]


def _make_room(row: int, costs: Costs, owners: dict[int, int]) -> dict[int, int]:
    """The columns that change hands: `row` takes one, its owner another, and so on to a free one."""
    price = list(costs[row])
    vacated: dict[int, int] = {}
    # Bellman-Ford, which ends because the rows so far are matched as cheaply as they can be.
    queue = deque(owners)
    while queue:
        taken = queue.popleft()
        owners_costs = costs[owners[taken]]
        for column, cost in enumerate(owners_costs):
            if (offer := price[taken] - owners_costs[taken] + cost) < price[column]:
                price[column], vacated[column] = offer, taken
                if column in owners and column not in queue:
                    queue.append(column)

    column = min((column for column in range(len(costs)) if column not in owners), key=price.__getitem__)
    changes = {}
    while column in vacated:
        changes[column] = owners[vacated[column]]
        column = vacated[column]
    return changes | {column: row}
