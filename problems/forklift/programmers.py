"""지게차와 크레인 (Programmers 388353), in O(n × m + requests).

The outside only grows, so one flood, paused between requests, serves them all.
"""

from __future__ import annotations

from collections import defaultdict


def solution(storage: list[str], requests: list[str]) -> int:
    n, m = len(storage), len(storage[0])
    standing = {(r, c) for r in range(n) for c in range(m)}
    hidden = {(r, c) for r, c in standing if 0 < r < n - 1 and 0 < c < m - 1}
    exposed = defaultdict(list)  # letter -> its containers that touch the outside
    for r, c in standing - hidden:
        exposed[storage[r][c]].append((r, c))

    lifted = set()  # letters that the crane took: holes, which the flood runs through
    for request in requests:
        if len(request) == 2:
            lifted.add(request[0])
        flood = exposed.pop(request[0], [])
        while flood:
            r, c = flood.pop()
            standing.remove((r, c))
            for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if (y, x) in hidden:
                    hidden.remove((y, x))
                    letter = storage[y][x]
                    (flood if letter in lifted else exposed[letter]).append((y, x))

    return sum(storage[r][c] not in lifted for r, c in standing)
