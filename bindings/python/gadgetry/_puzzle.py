"""Puzzles, and puzzles in play."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from . import _engine
from ._arguments import optional_solution, solution_bytes, words
from ._errors import Error, IllegalMove, InputError
from ._results import Result, Verdict

if TYPE_CHECKING:
    from ._engine import GameHandle, PuzzleHandle  # noqa: F401 (the bases below name them)

Handle = TypeVar("Handle")
Self = TypeVar("Self")


class Closable(Generic[Handle]):
    """Holds one of the engine's handles, which is freed when nothing refers to it any more."""

    __slots__ = ("__weakref__", "_held")

    def __init__(self, handle: Handle) -> None:
        self._held: Handle | None = handle

    @property
    def _handle(self) -> Handle:
        handle = self._held
        if handle is None:
            raise ValueError(f"this {type(self).__name__} is closed")
        return handle

    def close(self) -> None:
        """Frees its memory now, or when calls in other threads end. This is never required."""
        self._held = None

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Puzzle(Closable["PuzzleHandle"]):
    """A puzzle, game or formula of any type, from `parse`, `load` or `generate`.

    It never changes, so threads may share it. The options of a method are those of the command of
    the same name, such as `time=5` or `max_moves=20`.
    """

    __slots__ = ()

    @property
    def type(self) -> str:
        """Such as "rush-hour"."""
        return _engine.describe(self._handle)[0]

    @property
    def name(self) -> str:
        """The name that its file gives it, or ""."""
        return _engine.describe(self._handle)[1]

    @property
    def id(self) -> str:
        """The same for puzzles that differ only in name, format, cars' names or words' order."""
        return _engine.identify(self._handle)

    def solve(self, **options: object) -> Result:
        """Finds a solution, or a game's winner. `unique=True` also asks if it is the only one."""
        return Result(*_engine.ask("solve", self._handle, None, words(options)))

    def solve_all(self, limit: int | None = None, **options: object) -> list[Result]:
        """A result for each solution. If `time` or `memory` ran out, the last is "unknown"."""
        if limit is not None and limit < 1:
            raise ValueError("the limit must be at least 1")
        results = [
            Result(*it) for it in _engine.solve_all(self._handle, limit or 0, words(options))
        ]
        return [result for result in results if result or result.status == "unknown"]

    def verify(self, answer: object, **options: object) -> Verdict:
        """Grades an answer: text, a result, or a result's `solution`. Nonsense is invalid."""
        handle, given = self._handle, solution_bytes(answer)
        if options:
            return Verdict(*_engine.ask("verify", handle, given, words(options)))
        return Verdict(_engine.judge(handle, given), "", (handle, given))

    def count(self, **options: object) -> Result:
        """Counts the solutions. The result's `count` is a string of digits."""
        return Result(*_engine.ask("count", self._handle, None, words(options)))

    def hint(self, partial: object = None, **options: object) -> Result:
        """The next step, from the start or from a partial solution."""
        return Result(
            *_engine.ask("hint", self._handle, optional_solution(partial), words(options))
        )

    def walkthrough(self, partial: object = None, **options: object) -> list[Result]:
        """A hint for each step, in order, to the end."""
        given, options["walkthrough"] = optional_solution(partial), True
        return [
            Result(*it) for it in _engine.ask("hint", self._handle, given, words(options), True)
        ]

    def analyze(self, **options: object) -> Result:
        """What a setter wants to know, with the puzzle's `id`."""
        return Result(*_engine.ask("analyze", self._handle, None, words(options)))

    def reduce(self, to: str, **options: object) -> Puzzle:
        """Compiles it into a puzzle of another type, which is solvable exactly if this is."""
        return Puzzle(_engine.reduce(self._handle, to, words(options)))

    def embed(self, solution: object = None, **options: object) -> Result:
        """Of a reduced puzzle: turns a solution of its source into one of its own."""
        given = optional_solution(solution)
        return Result(*_engine.ask("embed", self._handle, given, words(options)))

    def lift(self, solution: object, **options: object) -> Result:
        """Of a reduced puzzle: turns a solution of its own into one of its source."""
        return Result(*_engine.ask("lift", self._handle, solution_bytes(solution), words(options)))

    def render(self, solution: object = None, **options: object) -> str:
        """A picture in SVG. `solved=True` finds the solution to draw."""
        return _engine.ask("render", self._handle, optional_solution(solution), words(options))[1]

    def convert(self, format: str) -> str:
        """Its text in one of its type's formats, such as "dimacs"."""
        return _engine.ask("convert", self._handle, None, words({"format": format}))[1]

    def to_json(self) -> str:
        """One line of JSON, which `parse` reads back whole."""
        return self.convert("json").rstrip("\n")

    def play(self) -> Game:
        """Starts to play it, after any moves that it lists."""
        return Game(_engine.play(self._handle))

    def __str__(self) -> str:
        try:
            return self.convert("text")
        except InputError:  # a few things can be written only in JSON
            return self.to_json()

    def __repr__(self) -> str:
        if self._held is None:
            return "<closed gadgetry.Puzzle>"
        return f"<gadgetry.Puzzle {self.type}{f' {self.name!r}' if self.name else ''}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.render()
        except Error:  # such as one that is too large to draw
            return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self is other or self.to_json() == other.to_json())

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Callable[[str], Puzzle], tuple[str]]:
        return restore_puzzle, (self.to_json(),)


class Game(Closable["GameHandle"]):
    """A puzzle or a two-player game in play. You make every move, for both sides."""

    __slots__ = ()

    def moves(self) -> list[str]:
        """The legal moves."""
        return _engine.moves(self._handle)

    def step(self, move: str | int) -> None:
        """Makes a move, as a person would type it. Raises `IllegalMove` if it is not allowed."""
        text = str(move)
        if "\0" in text:
            raise IllegalMove("a move cannot hold a null character")
        _engine.step(
            self._handle, text if text.isascii() else text.encode(errors="replace").decode()
        )

    def undo(self) -> None:
        """Takes back the last move. Raises `IllegalMove` if there is none."""
        _engine.step(self._handle, None)

    @property
    def over(self) -> bool:
        """Whether the puzzle is solved, or the two players have no move left."""
        return bool(_engine.standing(self._handle)[0])

    @property
    def solved(self) -> bool:
        """Whether player 1 has won. One who plays alone is player 1."""
        return self.winner == 1

    @property
    def player(self) -> int | None:
        """Who is to move: 1, 2 or None."""
        return _engine.standing(self._handle)[1] or None

    @property
    def winner(self) -> int | None:
        """Who has won: 1, 2 or None."""
        return _engine.standing(self._handle)[2] or None

    @property
    def move_count(self) -> int:
        """How many moves have been made."""
        return _engine.standing(self._handle)[3]

    @property
    def history(self) -> list[str]:
        """The moves so far."""
        return _engine.history(self._handle)

    def position(self) -> Result:
        """The position, with the members of `play --json --brief`."""
        return Result(*_engine.show(self._handle))

    def hint(self, **options: object) -> Result:
        """What to do next."""
        return Result(*_engine.advise(self._handle, words(options)))

    def save(self) -> Puzzle:
        """The puzzle with the moves so far: to write, to draw, or to play on from."""
        return Puzzle(_engine.save(self._handle))

    def _repr_svg_(self) -> str | None:
        return self.save()._repr_svg_()

    def __reduce__(self) -> tuple[Callable[[Puzzle], Game], tuple[Puzzle]]:
        return Puzzle.play, (self.save(),)


def restore_puzzle(text: str) -> Puzzle:
    """Pickles name this function, so it must keep its name and its place."""
    return Puzzle(_engine.parse(b"puzzle", text.encode(), (b"quiet",)))
