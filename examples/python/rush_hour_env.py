"""Rush Hour as an environment for reinforcement learning, with Gymnasium's `reset` and `step`.

It needs only the package gadgetry. Run as a program, it compares a random player with one that
follows the hints.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

import gadgetry

# For each cell, 0 if it is empty, and else its car's place in the alphabet. Car 1 must get out.
Observation = list[list[int]]
Info = dict[str, Any]


class RushHourEnv:
    """An action is an index into `actions`. The reward is 1 for the last move, and else 0."""

    def __init__(self, size: int = 6, difficulty: str = "easy", max_steps: int = 200) -> None:
        self.size, self.difficulty, self.max_steps = size, difficulty, max_steps
        distances = [distance for distance in range(2 - size, size - 1) if distance]
        self.actions = [f"{car}{distance:+}" for car in ascii_uppercase for distance in distances]
        self.random = random.Random()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts on a new board, or on `options["puzzle"]`."""
        if seed is not None:
            self.random.seed(seed)
        self.puzzle: gadgetry.Puzzle = (options or {}).get("puzzle") or next(
            gadgetry.generate(
                "rush-hour",
                size=self.size,
                difficulty=self.difficulty,
                seed=self.random.getrandbits(48),
            )
        )
        self.game = self.puzzle.play()
        self.steps = 0
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """An illegal action uses up a step, and changes nothing."""
        self.steps += 1
        try:
            self.game.step(self.actions[action])
            was_legal = True
        except gadgetry.IllegalMove:
            was_legal = False
        observation, info = self._observe()
        solved = self.game.solved
        truncated = not solved and self.steps >= self.max_steps
        return observation, float(solved), solved, truncated, {**info, "was_legal": was_legal}

    def render(self) -> str:
        return "\n".join(self.game.position().position["board"])

    def close(self) -> None:
        self.game.close()

    def _observe(self) -> tuple[Observation, Info]:
        rows = self.game.position().position["board"]
        legal = set(self.game.moves())
        observation = [[ascii_uppercase.find(cell) + 1 for cell in row] for row in rows]
        return observation, {"action_mask": [move in legal for move in self.actions]}


def at_random(env: RushHourEnv, info: Info) -> int:
    return env.random.choice([i for i, is_legal in enumerate(info["action_mask"]) if is_legal])


def by_hints(env: RushHourEnv, info: Info) -> int:
    return env.actions.index(env.game.hint().move)


def episodes_won(policy: Callable[[RushHourEnv, Info], int], episodes: int) -> int:
    env, total = RushHourEnv(), 0.0
    for seed in range(episodes):
        _, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            _, reward, terminated, truncated, info = env.step(policy(env, info))
            total += reward
    return int(total)


if __name__ == "__main__":
    for player in [at_random, by_hints]:
        print(f"{player.__name__}: {episodes_won(player, 10)} of 10 solved")
