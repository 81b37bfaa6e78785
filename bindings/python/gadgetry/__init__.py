"""Solve, check, generate and play hard puzzles, and compile formulas into them.

Regex crosswords, Rush Hour, Crozzle, Sipser's cards, Boolean formulas, and three games:

    puzzle = next(gadgetry.generate("rush-hour", seed=1))
    result = puzzle.solve()
    assert puzzle.verify(result.solution).valid

Options are those of the command `gadgetry`, as keywords: `--max-moves 9` is `max_moves=9`.
"""

from __future__ import annotations

import importlib
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from . import _engine
from ._arguments import encode, puzzle_bytes, words
from ._errors import (
    Error,
    IllegalMove,
    InputError,
    InputWarning,
    LimitError,
    SupplyError,
    UsageError,
)
from ._puzzle import Closable, Game, Puzzle
from ._results import Result, Verdict

if TYPE_CHECKING:
    from ._engine import SeriesHandle  # noqa: F401 (the base of Series names it)

__version__ = _engine.version
__all__ = [
    "Error",
    "Game",
    "IllegalMove",
    "InputError",
    "InputWarning",
    "LimitError",
    "Puzzle",
    "Result",
    "Series",
    "SupplyError",
    "UsageError",
    "Verdict",
    "generate",
    "load",
    "load_all",
    "parse",
    "parse_all",
]

_UNPACKERS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
_MOST_MEGABYTES = 1025  # the engine refuses more than a gigabyte


class Series(Closable["SeriesHandle"], Iterator[Puzzle]):
    """An iterator of puzzles. It can go on after a broken puzzle of a file has raised an error."""

    __slots__ = ()

    def __next__(self) -> Puzzle:
        handle = _engine.next(self._handle)
        if handle is None:
            raise StopIteration
        return Puzzle(handle)


def parse(source: str | bytes | dict[str, Any], **options: object) -> Puzzle:
    """Reads one puzzle, in any format. Raises `InputError` if it is wrong, or if there are more."""
    return Puzzle(_engine.parse(b"puzzle", puzzle_bytes(source), words(options) if options else ()))


def parse_all(source: str | bytes | list[dict[str, Any]], **options: object) -> Series:
    """Each puzzle of a text."""
    return Series(_engine.parse_all(b"puzzle", puzzle_bytes(source), words(options)))


def _bounded(file: BinaryIO) -> bytes:
    """In pieces, because `read` sets aside as much memory as it is asked for."""
    return b"".join(islice(iter(lambda: file.read(2**20), b""), _MOST_MEGABYTES))


def _read(path: str | os.PathLike[str]) -> bytes:
    unpacker = _UNPACKERS.get(Path(path).suffix)
    with open(path, "rb") as file:
        if not unpacker:
            return _bounded(file)
        with importlib.import_module(unpacker).open(file) as unpacked:
            try:
                return _bounded(unpacked)
            except Exception as error:  # each module has its own kinds
                raise InputError(f"cannot unpack this: {error}", os.fspath(path), 1, 1) from None


def load(path: str | os.PathLike[str], **options: object) -> Puzzle:
    """Reads a file's one puzzle, or the one that `index` chooses. It may be compressed."""
    return Puzzle(_engine.parse(os.fsencode(path), _read(path), words(options)))


def load_all(path: str | os.PathLike[str], **options: object) -> Series:
    """Each puzzle of a file."""
    return Series(_engine.parse_all(os.fsencode(path), _read(path), words(options)))


def generate(
    type: str,
    count: int = 1,
    *,
    exclude: str | os.PathLike[str] | Iterable[Puzzle | str] | None = None,
    dictionary: str | os.PathLike[str] | Puzzle | Iterable[str] | None = None,
    theme: str | os.PathLike[str] | Iterable[str] | None = None,
    from_: Puzzle | None = None,
    **options: object,
) -> Series:
    """Makes puzzles, each when it is asked for. The same `seed` gives the same ones.

    With `distinct=True` no two have one `id`. Nor has any the id of a puzzle in `exclude`, which is
    a file, or some puzzles or ids. If the supply runs out, `SupplyError` follows the last. Crozzle
    needs a `dictionary`: a file, a Crozzle, or some words. A regex crossword takes a `theme`, which
    is a file or some words, and keeps the clues of the puzzle `from_`.
    """
    if isinstance(theme, (str, os.PathLike)):
        options["theme"] = os.fspath(theme)
    elif theme is not None:
        options["theme_words"] = "\n".join(theme)
    dictionary = dictionary if from_ is None else from_
    if exclude is not None:
        options["distinct"] = True
    if isinstance(exclude, (str, os.PathLike)):
        exclude = load_all(exclude, quiet=True)
    ids = tuple(encode(it.id if isinstance(it, Puzzle) else it) for it in exclude or ())
    if isinstance(dictionary, (str, os.PathLike)):
        dictionary = load(dictionary, type=type, quiet=True, **_rules(options))
    elif dictionary is not None and not isinstance(dictionary, Puzzle):
        dictionary = parse({"type": type, "words": list(dictionary)}, quiet=True, **_rules(options))
    handle = None if dictionary is None else dictionary._handle
    return Series(_engine.generate(type, handle, ids, words({"count": count, **options})))


def _rules(options: dict[str, object]) -> dict[str, object]:
    """The options that count while a dictionary is read."""
    return {name: options.get(name) for name in ["size", "goal", "points", "values", "groups"]}
