"""What the engine answers."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _engine

if TYPE_CHECKING:
    from ._engine import PuzzleHandle

_OK = 0
# Where a result lacks one of these, its value is None.
_OPTIONAL = frozenset(["solution", "message", "name", "unique", "optimal", "winner", "move"])


class Result:
    """An answer. Its attributes are the members that the command prints with `--json`.

    `status` is always there: "solved", "unsolvable", or "unknown" if a limit came first. A result
    is true if it is solved or valid.
    """

    __slots__ = ("_code", "_members", "_text")

    def __init__(self, code: int, text: str) -> None:
        self._code = code
        self._text = text
        self._members: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """All the members."""
        if self._members is None:
            self._members = json.loads(self.to_json())
        return self._members

    def to_json(self) -> str:
        """All the members, as one line of JSON."""
        return self._text

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and (name in self.to_dict() or name in _OPTIONAL):
            return self.to_dict().get(name)
        raise AttributeError(f"this result has no member {name!r}")

    def __getitem__(self, name: str) -> Any:
        return self.to_dict()[name]

    def __contains__(self, name: str) -> bool:
        return name in self.to_dict()

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.to_dict()]

    def __bool__(self) -> bool:
        return self._code == _OK

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[type[Result], tuple[int, str]]:
        return type(self), (self._code, self.to_json())

    def __repr__(self) -> str:
        text = self.to_json()
        return f"<gadgetry.{type(self).__name__} {text[:300]}{'...' if text[300:] else ''}>"


class Verdict(Result):
    """What `Puzzle.verify` says of an answer. If it is invalid, `message` says why."""

    __slots__ = ("_question",)

    def __init__(
        self, code: int, text: str, question: tuple[PuzzleHandle, bytes] | None = None
    ) -> None:
        """Given a `question`, it finds its members when they are first needed."""
        self._code = code
        self._text = text
        self._members = None
        self._question = question

    def to_json(self) -> str:
        """All the members, as one line of JSON."""
        question = self._question
        if question:
            self._text = _engine.ask("verify", *question, (b"quiet",))[1]
            self._question = None
        return self._text

    @property
    def valid(self) -> bool:
        """Whether the answer solves the puzzle."""
        return self._code == _OK

    @property
    def fault(self) -> str | None:
        """A short fixed code for what is wrong, such as "unreadable"; or None."""
        return None if self.valid else self.to_dict().get("fault")

    @property
    def closeness(self) -> float:
        """How near the answer came: 1 if it is valid, and otherwise from 0 to below 1."""
        return 1.0 if self.valid else float(self.to_dict().get("closeness", 0))
