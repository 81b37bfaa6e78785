"""Python's values, as the text that the engine reads."""

from __future__ import annotations

import json
from collections.abc import Mapping

from ._results import Result


def encode(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def option_value(value: object) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{key}={item}" for key, item in value.items())
    if isinstance(value, (tuple, list)):
        return "x".join(map(str, value))
    return str(value)


def words(options: Mapping[str, object]) -> tuple[bytes, ...]:
    """`max_moves=9` is "max-moves=9". True is a flag, and False and None are no option."""
    return tuple(
        encode(name.replace("_", "-") + ("" if value is True else f"={option_value(value)}"))
        for name, value in options.items()
        if value is not None and value is not False
    )


def puzzle_bytes(source: object) -> bytes:
    if isinstance(source, str):
        return source.encode("utf-8", "replace")
    if isinstance(source, (bytes, bytearray, memoryview)):
        return bytes(source)
    if isinstance(source, (dict, list)):
        return json.dumps(source).encode()
    raise TypeError(f"a puzzle is read from text, bytes or a dict, not {type(source).__name__}")


def solution_bytes(solution: object) -> bytes:
    """Whatever is no solution at all becomes an empty one, which the engine finds unreadable."""
    if isinstance(solution, str):
        return solution.encode("utf-8", "replace")
    if isinstance(solution, (bytes, bytearray, memoryview)):
        return bytes(solution)
    if isinstance(solution, Result):
        return solution.to_json().encode()
    try:
        whole = solution if isinstance(solution, dict) else {"solution": solution}
        return json.dumps(whole).encode()
    except (TypeError, ValueError, RecursionError):
        return b""


def optional_solution(solution: object) -> bytes | None:
    return None if solution is None else solution_bytes(solution)
