"""The assignment problem: pairing rows with columns at the least total cost."""

from collections import deque
from collections.abc import Sequence

Costs = Sequence[Sequence[int]]


def cheapest_matching(costs: Costs) -> list[tuple[int, int]]:
    """Return a (row, column) pair for each column of a square matrix, by successive shortest paths."""
    row_of: dict[int, int] = {}
    for row in range(len(costs)):
        row_of |= _augmenting_path(row, costs, row_of)
    return [(row_of[column], column) for column in range(len(costs))]


def _augmenting_path(row: int, costs: Costs, row_of: dict[int, int]) -> dict[int, int]:
    """Return the reassigned columns: `row` takes one, its old row another, and so on to a free one."""
    distance = list(costs[row])
    previous: dict[int, int] = {}
    # Bellman-Ford, which ends because the rows so far are matched as cheaply as they can be.
    queue = deque(row_of)
    while queue:
        taken = queue.popleft()
        row_costs = costs[row_of[taken]]
        for column, cost in enumerate(row_costs):
            if (candidate := distance[taken] - row_costs[taken] + cost) < distance[column]:
                distance[column], previous[column] = candidate, taken
                if column in row_of and column not in queue:
                    queue.append(column)

    column = min((column for column in range(len(costs)) if column not in row_of), key=distance.__getitem__)
    changes = {}
    while column in previous:
        changes[column] = row_of[previous[column]]
        column = previous[column]
    return changes | {column: row}
