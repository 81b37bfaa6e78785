// The exact search against brute force, and the optimiser's grids against the rules.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, askEach, drive, file, jsonLines } from "../../support/command.js";
import { allScores, crozzle, randomWords, scoreOf } from "../../oracles/crozzle.js";
import { Random, times } from "../../support/random.js";

const random = new Random(9);
const COMMON = "EEEEAAAIIOOTTNNRRSSLLDHCUMPGBYZ";

const tiny = times(400, () => {
    const [height, width] = random.pick([
        [2, 2],
        [1, 5],
        [2, 4],
        [3, 3],
        [3, 3],
        [4, 2],
        [3, 4],
    ]);
    const words = randomWords(random, random.between(2, 8), random.pick(["AZ", "AGY"]), [2, 4]);
    const rules = random.chance(0.3)
        ? { points: random.between(0, 3), values: { A: random.between(0, 9) } }
        : {};
    return crozzle([...new Set([...words, "AA"])], {
        height,
        width,
        groups: random.pick([1, 1, 1, 2, 3]),
        ...rules,
    });
});
const scores = tiny.map(allScores);

test("count and the proved optimum agree with brute force", () => {
    askEach(["count"], tiny).forEach(([{ count, exact }], i) =>
        assert.deepEqual([count, exact], [`${scores[i].length}`, true], JSON.stringify(tiny[i])),
    );
    askEach(["solve"], tiny).forEach(([{ score, optimal, solution }], i) => {
        const best = Math.max(...scores[i]);
        assert.deepEqual(
            [score, optimal, scoreOf(tiny[i], solution)],
            [best, true, best],
            JSON.stringify(tiny[i]),
        );
    });
});

test("a goal is decided, and limits the count", () => {
    const goals = tiny.map((puzzle, i) => ({
        ...puzzle,
        goal: Math.max(0, Math.max(...scores[i]) + random.pick([-12, -2, 0, 1, 1])),
    }));
    const reaching = scores.map((all, i) => all.filter((score) => score >= goals[i].goal).length);
    askEach(["count"], goals).forEach(([{ count }], i) =>
        assert.equal(count, `${reaching[i]}`, JSON.stringify(goals[i])),
    );
    askEach(["solve"], goals).forEach(([{ status, score, optimal }], i) => {
        assert.equal(status, reaching[i] ? "solved" : "unsolvable", JSON.stringify(goals[i]));
        if (reaching[i])
            assert.ok(score >= goals[i].goal && (!optimal || score === Math.max(...scores[i])));
    });
});

test("verify agrees with the rules on random grids", () => {
    const best = askEach(["solve"], tiny).map(([{ solution }]) => solution);
    const grids = best.map((rows) =>
        rows.map((row) =>
            row.replace(/./g, (cell) => (random.chance(0.1) ? random.pick("..AZ") : cell)),
        ),
    );
    const { results } = ask([
        "verify",
        file(tiny),
        file(jsonLines(grids.map((solution) => ({ solution })))),
    ]);
    results.forEach(({ score }, i) =>
        assert.equal(
            score ?? null,
            scoreOf(tiny[i], grids[i]),
            JSON.stringify([tiny[i], grids[i]]),
        ),
    );
    for (const verdict of [true, false])
        assert.ok(results.filter(({ valid }) => valid === verdict).length > tiny.length / 8);
});

test("the lists of Binkley and Kuhn, on any size of board", () => {
    const lists = [
        ["active assert movie deduction", 213, 74],
        ["book bother keth", 42, 50],
        ["chemist church sarra", 44, 54],
        ["active assert movie atkinson deduction", 1619, 114],
    ];
    for (const [list, layouts, best] of lists) {
        const { score, optimal } = ask(["solve", "-"], list);
        assert.deepEqual(
            [ask(["count", "-"], list).count, score, optimal],
            [`${layouts}`, best, true],
        );
        const onSize = (command, size) =>
            ask([command, "-", "--size", size, "--memory", "50"], list);
        assert.equal(
            onSize("count", "1000000000x1000000000").count,
            onSize("count", "50x50").count,
        );
        assert.equal(onSize("solve", "1000000000x1000000000").optimal, true);
    }
});

const hasBlock = (rows) =>
    rows.some((row, r) =>
        [...row].some((_, c) =>
            [0, 1, 2, 3].every((k) => (rows[r + (k >> 1)]?.[c + (k & 1)] ?? ".") !== "."),
        ),
    );

test("the optimiser's grids are legal, and have solid blocks", () => {
    const puzzles = times(24, () =>
        crozzle(randomWords(random, random.between(30, 150), COMMON, [2, 8]), {
            height: random.between(5, 14),
            width: random.between(7, 20),
            groups: random.pick([1, 1, 3]),
        }),
    );
    const results = askEach(["solve", "--time", "0.25"], puzzles).flat();
    results.forEach(({ score, solution }, i) =>
        assert.equal(scoreOf(puzzles[i], solution), score, JSON.stringify(puzzles[i])),
    );
    assert.ok(results.filter(({ solution }) => hasBlock(solution)).length > 12);
});

test("a huge list, and a long one on an endless board", () => {
    for (const [count, side] of [
        [10500, 50],
        [300, 1e9],
    ]) {
        const puzzle = crozzle(randomWords(random, count, COMMON, [4, 10]), {
            height: side,
            width: side,
        });
        const { score, solution } = ask(["solve", file(puzzle), "--time", "3"]);
        assert.equal(scoreOf(puzzle, solution), score);
        assert.ok(score > 1000);
    }
});

test("a partial grid is kept, and its groups are joined", () => {
    const puzzle = crozzle([...randomWords(random, 120, COMMON, [3, 7]), "QUAINT", "REALITY"]);
    const partial = ["QUAINT........", "..............", "..............", ".......REALITY"];
    const { solution, score, optimal } = ask([
        "solve",
        file(puzzle),
        "--from",
        file(partial),
        "--time",
        "1",
    ]);
    const top = solution.findIndex((row) => row.includes("QUAINT"));
    assert.equal(solution[top + 3].indexOf("REALITY"), solution[top].indexOf("QUAINT") + 7);
    assert.deepEqual([scoreOf(puzzle, solution), optimal], [score, false]);
});

test("a partial grid of the board's size stays in its place", () => {
    const puzzle = file(crozzle(["CAT", "ZINC"], { height: 4, width: 3 }));
    const scoreFrom = (grid) => ask(["solve", puzzle, "--from", file(grid), "--time", "1"]).score;
    assert.deepEqual(
        [["CAT"], ["CAT", "...", "...", "..."], ["...", "...", "...", "CAT"]].map(scoreFrom),
        [22, 10, 22],
    );
});

test("following hints builds a best grid, through a solid block", () => {
    const puzzle = crozzle(["BAT", "ORE", "WED", "BOW", "ARE", "TED"], { height: 3, width: 3 });
    const steps = [];
    for (let grid = ["BAT"], score = 10; steps.at(-1) !== 0;) {
        const hint = ask(["hint", file(puzzle), file(grid), "--time", "1"]);
        steps.push(hint.add.length);
        [grid, score] = [hint.solution, score + hint.gain];
        assert.equal(scoreOf(puzzle, grid), score);
        if (hint.add.length === 0) assert.deepEqual(grid, ["BAT", "ORE", "WED"]);
    }
    assert.ok(Math.max(...steps) > 1);
});

test("stencils find the growths that trying each word finds", () => {
    const puzzles = times(1000, () =>
        crozzle(randomWords(random, 40, COMMON, [2, 7]), {
            height: random.between(5, 12),
            width: 9,
        }),
    );
    const answers = drive("fit_bitsets_driver", puzzles);
    const total = (member) => answers.reduce((sum, answer) => sum + answer[member], 0);
    assert.ok(total("growths") > 10000 && total("blocks") > 100);
    assert.equal(total("differences"), 0);
});
