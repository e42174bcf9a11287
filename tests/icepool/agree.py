"""Asks rulec and icepool the same generated questions, and fails unless every chance is the same fraction."""

import json
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import icepool

QUESTIONS = 300
MOST_OUTCOMES = 150


@dataclass(frozen=True)
class Question:
    formula: str
    die: icepool.Die[Any]


def plain_die(pick: random.Random) -> Question:
    faces = pick.choice([2, 3, 4, 6, 8, 10, 12, 20])
    return Question(f"1d{faces}", icepool.d(faces))


def notation(pick: random.Random) -> Question:
    count, faces = pick.randint(1, 12), pick.choice([2, 4, 6, 8, 10, 20])
    some, die = pick.randint(1, count), icepool.d(faces)
    dice = f"{count}d{faces}"
    forms: list[tuple[str, Callable[[], icepool.Die[int]]]] = [
        (dice, lambda: count @ die),
        (f"{dice}kh{some}", lambda: die.highest(count, some)),
        (f"{dice}kl{some}", lambda: die.lowest(count, some)),
        (f"{dice}dl{some - 1}", lambda: die.highest(count, drop=0, keep=count - some + 1)),
        (f"{dice}dh{some - 1}", lambda: die.lowest(count, drop=0, keep=count - some + 1)),
        (f"{1 + count % 3}d{faces}!", lambda: (1 + count % 3) @ die.explode(depth=9)),
        (f"{count}dF", lambda: count @ icepool.Die([-1, 0, 1])),
        ("1d%", lambda: icepool.d(100)),
    ]
    formula, make = pick.choice(forms)
    return Question(formula, make())


def own_die(pick: random.Random) -> Question:
    faces = [pick.randint(-3, 9) for _ in range(pick.randint(1, 6))]
    return Question(f"odds({faces})", icepool.Die(faces))


def faces_of(count: int, die: icepool.Die[int]) -> icepool.Die[tuple[int, ...]]:
    """Lowest first."""
    faces = die.pool(count).expand()
    assert isinstance(faces, icepool.Die)
    return faces


def small(pick: random.Random, depth: int) -> Question:
    """An operand. icepool is slow on large ones."""
    while True:
        operand = question(pick, depth) if depth > 0 else pick.choice([plain_die, notation, own_die])(pick)
        if len(operand.die) <= MOST_OUTCOMES and operand.die.denominator().bit_length() < 200:
            return operand


def question(pick: random.Random, depth: int) -> Question:
    first, second = small(pick, pick.randrange(depth)), small(pick, 0)
    a, b, x, y = first.formula, second.formula, first.die, second.die
    die = pick.choice([plain_die, own_die])(pick)
    count, mark = pick.randint(1, 5), pick.choice(x.outcomes())
    keep = pick.randint(1, count)
    forms: list[tuple[str, Callable[[], icepool.Die[Any]]]] = [
        (f"({a} + {b})", lambda: x + y),
        (f"({a} - {b} + {count})", lambda: x - y + count),
        (f"repeat({count}, {a})", lambda: count @ x),
        (f"keep_highest({count}, {a}, {keep})", lambda: x.highest(count, keep)),
        (f"keep_lowest({count}, {a}, {keep})", lambda: x.lowest(count, keep)),
        # icepool cannot explode on every face, or reroll every face.
        (f"explode({a}, {keep})", lambda: x.explode(depth=keep) if len(x) > 1 else (keep + 1) @ x),
        (f"reroll({a}, [{mark}, 1])", lambda: x if set(x.outcomes()) <= {mark, 1} else x.reroll([mark, 1], depth=1)),
        (f"odds(max(r, s) for r in {a} for s in {b})", lambda: icepool.highest(x, y)),
        (f"odds(floor(r / {count}) for r in {a})", lambda: x // count),
        (f"odds(r for r in {a} if r >= {mark})", lambda: x.filter(lambda r: r >= mark, depth="inf")),
        (f"odds(if r > {mark} then {b} else 0 for r in {a})", lambda: (x > mark).if_else(y, 0)),
        (f"odds(repeat(n, {die.formula}) for n in 1d{count})", lambda: icepool.d(count) @ die.die),
        (
            f"odds(p[0] - p[{keep - 1}] for p in pool({count}, {die.formula}))",
            lambda: faces_of(count, die.die).map(lambda faces: faces[-1] - faces[-keep], star=False),
        ),
    ]
    formula, make = pick.choice(forms)
    return Question(formula, make())


def ours(formula: str) -> dict[int, Fraction]:
    printed = subprocess.run(["rulec", "odds", formula, "--format", "json"], stdout=subprocess.PIPE, check=True).stdout
    return {outcome["total"]: Fraction(outcome["probability"]) for outcome in json.loads(printed)["outcomes"]}


def theirs(die: icepool.Die[Any]) -> dict[int, Fraction]:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways > 0}


def main() -> int:
    pick = random.Random(1)
    questions: dict[str, icepool.Die[Any]] = {}
    while len(questions) < QUESTIONS:
        asked = notation(pick) if len(questions) % 5 == 0 else question(pick, 2)
        questions[asked.formula] = asked.die
    different = [formula for formula, die in questions.items() if ours(formula) != theirs(die)]
    for formula in different:
        print(f"rulec and icepool differ on {formula}")
    print(f"{len(questions) - len(different)} of {len(questions)} questions have the same exact odds")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
