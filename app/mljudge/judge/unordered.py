"""Pairs the items of two collections whose order does not matter.

Closeness is not transitive, so this is a bipartite matching. Sorting finds nearly every pair, and tells the search for
the rest where to look, which keeps the cost near n log n for right and wrong answers alike.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import Any

from mljudge.domain.problem import Comparison

Key = tuple[Any, ...]

_LARGEST_FLOAT = 1e308
_NOISE = 1e-9
_BLUR = 1e-4  # the most that keeping five digits changes a number, relatively


def _key(value: Any, number: Callable[[float], object]) -> Key:
    """Orders values of any types."""
    if isinstance(value, int | float):
        return (0, number(value)) if value == value else (1,)
    if isinstance(value, list | tuple):
        return (2, *[_key(item, number) for item in value])
    if isinstance(value, complex):
        return (*_key(value.real, number), _key(value.imag, number))
    if isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return (3 + isinstance(value, dict), *sorted(_key(item, number) for item in items))
    return (5, repr(value))


def _blur(number: float) -> float:
    if abs(number) > _LARGEST_FLOAT:
        return number
    return float(f"{number:.5g}") if abs(number) > _NOISE else 0


def _exact(number: float) -> tuple[float, str]:
    return number, type(number).__name__  # an expected 1, 1.0 and True each accept different answers


def _sorted(items: Iterable[Any]) -> tuple[list[Key], list[Any]]:
    """By blurred numbers first, so that rounding error in a row's first number does not outweigh the others."""
    keyed = sorted((((_key(item, _blur), _key(item, _exact)), item) for item in items), key=itemgetter(0))
    return [key for key, _ in keyed], [item for _, item in keyed]


def _bound(key: Key, side: int, rules: Comparison) -> Key:
    """A key below (`side` -1) or above (1) that of every item whose first number is close to this one's."""
    match key:
        case (0, number) if abs(number) < _LARGEST_FLOAT:
            return (0, number + side * (rules.atol + _NOISE + rules.rtol * abs(number) + _BLUR * abs(number)) * 2)
        case (2, first, *_):
            return (2, _bound(first, side, rules))
    return (side * math.inf,)


def _outwards(low: int, centre: int, high: int) -> Iterator[int]:
    for distance in range(max(centre - low, high - centre)):
        if centre + distance < high:
            yield centre + distance
        if centre - distance > low:
            yield centre - distance - 1


class Pairing:
    def __init__(
        self, actual: Iterable[Any], expected: Iterable[Any], rules: Comparison, fits: Callable[[Any, Any], bool]
    ) -> None:
        self._rules = rules
        self._my_keys, self._mine = _sorted(actual)
        self._their_keys, self._theirs = _sorted(expected)
        self._fits = fits
        self._partner: dict[int, int] = {}  # from a place in `_mine` to one in `_theirs`

    def missing(self) -> Iterator[Any]:
        """The expected items that are left without a partner."""
        self._merge()
        for start in sorted(set(range(len(self._theirs))) - set(self._partner.values())):
            if not self._augment(start):
                yield self._theirs[start]

    def _merge(self) -> None:
        mine = theirs = 0
        while mine < len(self._mine) and theirs < len(self._theirs):
            if self._fits(self._mine[mine], self._theirs[theirs]):
                self._partner[mine] = theirs
                mine, theirs = mine + 1, theirs + 1
            elif self._my_keys[mine] < self._their_keys[theirs]:
                mine += 1
            else:
                theirs += 1

    def _augment(self, start: int) -> bool:
        """Finds a partner for the expected item at `start`, moving others along to free one."""
        partner = self._partner
        came_from: dict[int, int | None] = {}
        searched: set[Key] = set()  # an equal item would find nothing new
        queue: list[int | None] = [None]
        for previous in queue:
            wanting = start if previous is None else partner[previous]
            if (key := self._their_keys[wanting]) in searched:
                continue
            searched.add(key)
            low, high = ((_bound(key[0], side, self._rules),) for side in (-1, 1))
            for candidate in _outwards(*(bisect_left(self._my_keys, place) for place in (low, key, high))):
                if candidate in came_from or not self._fits(self._mine[candidate], self._theirs[wanting]):
                    continue
                came_from[candidate] = previous
                if candidate not in partner:
                    while (before := came_from[candidate]) is not None:
                        partner[candidate], candidate = partner[before], before
                    partner[candidate] = start
                    return True
                queue.append(candidate)
        return False
