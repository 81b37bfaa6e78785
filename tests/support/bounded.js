// Random puzzles with a bound on either side of their best, each with whether it can be solved.
import assert from "node:assert/strict";
import { each } from "../oracles/reductions.js";
import { randomBoard } from "../oracles/rush.js";
import { times } from "./random.js";

export function boundedBoards(random, count) {
    const boards = times(count, () => randomBoard(random));
    const fewest = each("solve", boards).map(({ moves }) => moves ?? Infinity);
    const puzzles = boards.map((board, i) => ({
        ...board,
        max_moves: Math.max(Math.min(fewest[i], 12) + random.between(-1, 1), 0),
    }));
    const expected = puzzles.map(({ max_moves: most }, i) => fewest[i] <= most);
    return [puzzles, expected];
}

export function crozzlesWithGoals(random, count) {
    const word = () => times(random.between(2, 3), () => random.pick([..."AABGZ"])).join("");
    const lists = times(count, () => ({
        type: "crozzle",
        height: random.between(3, 4),
        width: random.between(2, 5),
        groups: random.pick([1, 1, 2]),
        points: random.pick([10, 10, 0, 7]),
        words: [...new Set(times(random.between(1, 5), word))],
    }));
    const best = each("solve", lists, null, "--threads", "1");
    assert.ok(best.every(({ optimal }) => optimal));
    const puzzles = lists.map((list, i) => ({
        ...list,
        goal: Math.max(best[i].score + random.pick([0, 0, 1, 1, -9]), 0),
    }));
    return [puzzles, puzzles.map(({ goal }, i) => goal <= best[i].score)];
}
