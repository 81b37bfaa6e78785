// The structures that keep large inputs linear, against plain answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, askEach, file } from "../support/command.js";
import { Random } from "../support/random.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test("a list of cars is refused just if two overlap, and the two are named", () => {
    const [random, side] = [new Random(1), 13];
    const makeCar = (i) => {
        const length = random.between(2, 7);
        const [lane, position] = [random.between(0, side - 1), random.between(0, side - length)];
        return i && random.chance(0.5)
            ? { name: `c${i}`, row: position, column: lane, length, direction: "vertical" }
            : { name: `c${i}`, row: lane, column: position, length, direction: "horizontal" };
    };
    const cellsOf = ({ row, column, length, direction }) =>
        times(length, (i) => row * side + column + i * (direction === "vertical" ? side : 1));
    const meet = (a, b) => a !== b && cellsOf(a).some((cell) => cellsOf(b).includes(cell));
    const lists = times(600, () => times(random.between(1, 9), makeCar));
    const common = { type: "rush-hour", height: side, width: side, target: "c0", max_moves: 0 };
    const results = askEach(
        ["solve"],
        lists.map((cars) => ({ ...common, cars })),
    );
    lists.forEach((cars, i) => {
        const named = results[i][0].message?.match(/car c(\d) overlaps car c(\d)/);
        assert.equal(
            Boolean(named),
            cars.some((a) => cars.some((b) => meet(a, b))),
            JSON.stringify(cars),
        );
        if (named) assert.ok(meet(cars[named[1]], cars[named[2]]));
    });
});

test("among thousands of clauses, equal positions share a step and each clause counts", () => {
    const pairs = 1200;
    const prefix = times(2 * pairs, (i) => [i % 2 ? "e" : "a", i + 1]);
    const copies = times(pairs, (i) => [
        [2 * i + 1, -2 * i - 2],
        [-2 * i - 1, 2 * i + 2],
    ]);
    const game = file({ type: "qbf", prefix, clauses: new Random(2).shuffled(copies.flat()) });
    const strategy = times(pairs, (i) => {
        const next = i + 1 < pairs ? 3 * i + 4 : undefined;
        const replies = [1, -1].map((sign, j) => ({
            move: sign * (2 * i + 1),
            next: 3 * i + 2 + j,
        }));
        return [{ replies }, { move: 2 * i + 2, next }, { move: -2 * i - 2, next }];
    }).flat();
    const verdict = (steps) => ask(["verify", game, file({ winner: 1, strategy: steps })]);
    // Unless they share, there are 2^1200 to check.
    assert.equal(verdict(strategy).valid, true);
    for (const at of [1, 1700, strategy.length - 1]) {
        const wrong = strategy.map((step, i) => (i === at ? { ...step, move: -step.move } : step));
        assert.match(verdict(wrong).message, new RegExp(`after step ${at + 1} the game is lost`));
    }
    const early = strategy.map((step, i) =>
        i === strategy.length - 4 ? { move: step.move } : step,
    );
    assert.match(verdict(early).message, /the game is not won yet/);
});
