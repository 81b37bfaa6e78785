"""The package's exceptions and warnings. The engine raises them through `fail` and `warn`."""

from __future__ import annotations

import warnings
from typing import NoReturn


class Error(Exception):
    """The base of all that Gadgetry raises."""


class InputError(Error, ValueError):
    """A puzzle or a solution is wrong. `line` and `column` count from 1."""

    def __init__(self, message: str, file: str, line: int, column: int) -> None:
        super().__init__(message, file, line, column)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class UsageError(Error, ValueError, TypeError):
    """An option is unknown, or its value is wrong."""


class IllegalMove(Error, ValueError):
    """The rules do not allow the move, or there is none to undo. The game is as it was."""


class LimitError(Error):
    """`time` or `memory` ran out in a call that has no result in which to say "unknown"."""


class SupplyError(LimitError):
    """A generator cannot find any more distinct puzzles."""


class InputWarning(UserWarning):
    """Something in a puzzle, or an option, was passed over. `quiet=True` turns these off."""


_BAD_INPUT = 1
# By gadgetry_error_kind.
_KINDS = {2: UsageError, 3: IllegalMove, 4: LimitError, 5: LimitError, 8: SupplyError}


def fail(kind: int, message: bytes, file: bytes, line: int, column: int) -> NoReturn:
    words = message.decode(errors="replace")
    if kind == _BAD_INPUT:
        raise InputError(words, file.decode(errors="replace"), line, column)
    raise _KINDS.get(kind, Error)(words)


def warn(lines: bytes) -> None:
    for line in lines.decode(errors="replace").splitlines():
        warnings.warn(line.replace("warning: ", "", 1), InputWarning, stacklevel=3)
