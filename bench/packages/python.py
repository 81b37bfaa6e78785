"""Times the Python package: verifying beside reasoning-gym's `score_answer`, and playing.

Usage: python3 bench/packages/python.py RUSH_HOUR_PY BOARDS...
RUSH_HOUR_PY is that project's games/rush_hour.py, and each of BOARDS has 6x6 boards in
Fogleman's format. See docs/performance.md.
"""

from __future__ import annotations

import importlib.util
import random
import string
import sys
import time
import types
from collections.abc import Callable
from pathlib import Path

import gadgetry

Scorer = Callable[[str, str], bool]
ROUNDS = 7


def load_peer(path: str) -> Scorer:
    """Loads the one file, with stand-ins for the three modules of its package that it imports."""
    stand_ins: dict[str, dict[str, object]] = {
        "peer": {},
        "peer.games": {},
        "peer.coaching": {"BaseCurriculum": object, "RangeAttributeDefinition": object},
        "peer.data": {"get_data_file_path": None},
        "peer.factory": {"ProceduralDataset": object, "register_dataset": lambda *_: None},
    }
    for name, members in stand_ins.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)
    spec = importlib.util.spec_from_file_location("peer.games.rush_hour", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    score: Callable[[None, str, object], float] = module.RushHourDataset.score_answer
    return lambda board, answer: score(None, answer, {"metadata": {"board_config": board}}) == 1


def lettered_in_order(board: str) -> str:
    """The peer finds a car by its letter's place in the alphabet, so no letter may be skipped."""
    letters = "".join(sorted(set(filter(str.isupper, board))))
    return board.translate(str.maketrans(letters, string.ascii_uppercase[: len(letters)]))


def verify(board: str, answer: str) -> bool:
    return gadgetry.parse(board).verify(answer).valid


def grade(board: str, answer: str) -> bool:
    """The peer has nothing like closeness: it gives every wrong answer one score."""
    return gadgetry.parse(board).verify(answer).closeness == 1


def microseconds(scorers: list[Scorer], cases: list[tuple[str, str]], valid: bool) -> list[float]:
    """For one answer: each scorer's best of several rounds, taken in turn."""
    best = [float("inf")] * len(scorers)
    for _ in range(ROUNDS):
        for i, scorer in enumerate(scorers):
            start = time.perf_counter()
            verdicts = [scorer(board, answer) for board, answer in cases]
            best[i] = min(best[i], (time.perf_counter() - start) / len(cases) * 1e6)
            assert set(verdicts) == {valid}
    return best


def steps_a_second(board: str) -> tuple[float, float]:
    """Over the first and the last 10,000 moves of a random walk of 100,000."""
    chooser, game = random.Random(1), gadgetry.parse(board).play()
    for _ in range(100_000):
        game.step(chooser.choice(game.moves()))
    moves, game, rates = game.history, gadgetry.parse(board).play(), []
    for first in range(0, len(moves), 10_000):
        start = time.perf_counter()
        for move in moves[first : first + 10_000]:
            game.step(move)
        rates.append(10_000 / (time.perf_counter() - start))
    return rates[0], rates[-1]


def main(peer: str, *files: str) -> None:
    score = load_peer(peer)
    print(
        "| Boards | Answers | Gadgetry | reasoning-gym | Ratio |\n| --- | --- | --- | --- | --- |"
    )
    for path in map(Path, files):
        boards = [lettered_in_order(word) for word in path.read_text().split() if len(word) == 36]
        solutions = [(board, gadgetry.parse(board).solve().solution) for board in boards]
        for kind, end, scorer in [
            ("right", None, verify),
            ("without the last move", -1, verify),
            ("the same, with closeness", -1, grade),
        ]:
            cases = [(board, " ".join(moves[:end])) for board, moves in solutions if moves]
            ours, theirs = microseconds([scorer, score], cases, valid=end is None)
            figures = f"{ours:.1f} us | {theirs:.1f} us | {theirs / ours:.1f}"
            print(f"| {path.name} | {kind} | {figures} |", flush=True)
    first, last = steps_a_second(boards[0])
    print(f"\nSteps a second: {first:,.0f} at first, and {last:,.0f} after 90,000 moves")


if __name__ == "__main__":
    main(*sys.argv[1:])
