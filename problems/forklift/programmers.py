"""지게차와 크레인 (Programmers 388353), in O(n × m + requests).

The outside only grows, so one flood, paused between requests, serves them all.
"""

from __future__ import annotations

from collections import defaultdict


def solution(storage: list[str], requests: list[str]) -> int:
    rows = len(storage)
    columns = len(storage[0])
    standing = {(r, c) for r in range(rows) for c in range(columns)}
    hidden = {(r, c) for r in range(1, rows - 1) for c in range(1, columns - 1)}
    # For each letter, its containers that touch the outside.
    exposed = defaultdict(list)
    for r, c in standing - hidden:
        exposed[storage[r][c]].append((r, c))

    # The letters that the crane took. They are holes, which the flood runs through.
    lifted = set()
    for request in requests:
        wanted = request[0]
        if len(request) == 2:
            lifted.add(wanted)
        flood = exposed.pop(wanted, [])
        while flood:
            r, c = flood.pop()
            standing.remove((r, c))
            for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if (y, x) not in hidden:
                    continue
                hidden.remove((y, x))
                found = storage[y][x]
                if found in lifted:
                    flood.append((y, x))
                else:
                    exposed[found].append((y, x))

    return sum(storage[r][c] not in lifted for r, c in standing)
