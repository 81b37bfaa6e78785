"""Writes a training set and a test set that share no puzzle, and scores answers to them.

Each line of a set is {"id": ..., "puzzle": text, "answer": ...}, and each line of a file of answers
is {"id": ..., "answer": ...}. So a set is also its own key.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import gadgetry


def write_set(path: Path, puzzles: Iterable[gadgetry.Puzzle]) -> list[str]:
    """Gives the ids. It never replaces a file."""
    ids = []
    with path.open("x", encoding="utf-8") as file:
        for puzzle in puzzles:
            ids.append(puzzle.id)
            record = {"id": ids[-1], "puzzle": str(puzzle), "answer": puzzle.solve().solution}
            print(json.dumps(record), file=file)
    return ids


def write(folder: Path, type: str, difficulty: str, train: int, test: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    ids: list[str] = []
    for offset, (name, count) in enumerate([("train.jsonl", train), ("test.jsonl", test)]):
        puzzles = gadgetry.generate(
            type, count, difficulty=difficulty, seed=seed + offset, distinct=True, exclude=ids
        )
        ids = write_set(folder / name, puzzles)
        print(f"{name}: {len(ids)} puzzles")


def read(path: Path, member: str) -> dict[str, Any]:
    """That member of each line, by its id."""
    values = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                record = json.loads(line)
                values[record["id"]] = record[member]
        except (ValueError, KeyError, TypeError):
            raise SystemExit(f'{path}:{number}: expected JSON with "id" and "{member}"') from None
    return values


def score(puzzles: Path, answers: Path) -> None:
    """A puzzle with no answer counts as one with an unreadable answer."""
    given = read(answers, "answer")
    verdicts = [
        gadgetry.parse(text).verify(given.get(id)) for id, text in read(puzzles, "puzzle").items()
    ]
    closeness = sum(verdict.closeness for verdict in verdicts) / max(len(verdicts), 1)
    print(f"{sum(map(bool, verdicts))} of {len(verdicts)} valid, mean closeness {closeness:.2f}")
    for fault, count in Counter(verdict.fault for verdict in verdicts if not verdict).most_common():
        print(f"  {fault}: {count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    writer = commands.add_parser("write", help="write train.jsonl and test.jsonl in a folder")
    writer.add_argument("folder", type=Path)
    writer.add_argument("--type", default="rush-hour")
    writer.add_argument("--difficulty", default="easy")
    writer.add_argument("--train", type=int, default=1000)
    writer.add_argument("--test", type=int, default=100)
    writer.add_argument("--seed", type=int, default=1)
    scorer = commands.add_parser("score", help="grade a file of answers to a set")
    scorer.add_argument("puzzles", type=Path)
    scorer.add_argument("answers", type=Path)
    arguments = vars(parser.parse_args())
    try:
        if arguments.pop("command") == "write":
            write(**arguments)
        else:
            score(**arguments)
    except (gadgetry.Error, OSError) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
