"""Times icepool on one of the questions of `benches/odds.rs`, and prints the seconds and the exact mean.

icepool remembers what it has worked out, so each run takes a process of its own.
"""

import sys
import time
from collections.abc import Callable

from icepool import Die, d


def attack(roll: int) -> Die[int] | int:
    if roll == 20:
        return 8 @ d(6) + 5
    return 4 @ d(6) + 5 if roll >= 8 else 0


QUESTIONS: list[Callable[[], Die[int]]] = [
    lambda: d(10).highest(100, 50),
    lambda: d(20).lowest(60, 30),
    lambda: 20 @ d(10).explode(depth=9),
    lambda: d(10).explode(depth=9).highest(10, 5),
    lambda: 40 @ d(20).map(attack),
]

if __name__ == "__main__":
    start = time.perf_counter()
    die = QUESTIONS[int(sys.argv[1])]()
    print(time.perf_counter() - start, die.mean())
