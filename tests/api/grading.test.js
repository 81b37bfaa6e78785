// The fault and closeness of an invalid answer, and many answers to one puzzle.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, askEach, file, jsonLines, parseLines, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const example = (name) => `examples/${name}.txt`;
const SQUARE = example("square");
const BOARD = file("..Z.AAZ.........");
const WORDS = file("MAPLE\nHAZEL\nYEW\nELM\n");
const CLAUSES = file("p cnf 3 4\n1 0\n2 0\n3 0\n1 2 0\n");
const COPY = file("forall a exists b: a <-> b");
const EITHER = file("exists a forall b: a | b");
const made = (line) => parseLines(run(["generate", ...line.split(" "), "--format", "json"]).out);
const floor = (share) => Math.min(Math.floor(share * 10000 + 1e-6), 9999) / 10000;
const reward = ({ valid, closeness }) => (valid ? 1 : closeness);

// One run for all the solutions.
function grade(puzzle, solutions) {
    const answers = file(jsonLines(solutions.map((solution) => ({ solution }))));
    const { results } = ask(["verify", puzzle, answers]);
    assert.equal(results.length, solutions.length);
    return results;
}

const copying = (...replies) => ({ winner: 1, strategy: [{ replies }, { move: 2 }, { move: -2 }] });

// The operands and options, the answer, its fault and its closeness.
const CASES = [
    [[SQUARE], { solution: 1 }, "unreadable", 0],
    [[SQUARE], { solution: [] }, "incomplete", 0],
    [[SQUARE], "CAT\nARE\n", "wrong_shape", 2 / 7],
    [[SQUARE], "CAT\nARE\nTEN\nTEN\n", "wrong_shape", 9 / 12],
    [[SQUARE], "CAT\nARE\nTE·\n", "incomplete", 4 / 7],
    [[SQUARE], "CAT\nARE\nTEé\n", "unknown_symbol", 4 / 7],
    [[SQUARE], "CAT\nARE\nTEA\n", "unsatisfied", 5 / 7],
    [[BOARD], "[]", "incomplete", 0],
    [[BOARD], "Z+2", "incomplete", 0.5],
    [[BOARD], "Z+2 Q+1", "unknown_symbol", 0.5],
    [[BOARD], "Z+2 A down 1", "illegal_move", 0.5],
    [[BOARD], "A+2 Z+2", "illegal_move", 0],
    [[BOARD, "--max-moves", "2"], "Z+2 A+1 A-1 Z-1 Z+1 A+2", "too_many_moves", 2 / 4],
    [[BOARD], { solution: ["Z+2", "A+2"], moves: 1 }, "false_claim", 1],
    [[WORDS], { solution: [] }, "incomplete", 0],
    [[WORDS], "ELM 1 14 across", "wrong_shape", 1],
    [[WORDS, "--size", "4x4"], "MAPLE", "wrong_shape", 4 / 5],
    [[WORDS], "ELM 1 1 across\nYEW 1 1 down", "conflict", 1 / 3],
    [[WORDS], "ELM\nX..", "not_a_word", 1 / 2],
    [[WORDS], "ELM\nL..\nM..", "repeated_word", 1 / 2],
    [[WORDS], "ELM.YEW", "disconnected", 1 / 2],
    [[WORDS, "--goal", "40"], "ELM", "below_goal", 1 / 4],
    [[WORDS], { solution: ["ELM"], score: 11 }, "false_claim", 1],
    [[WORDS], { solution: ["ELM"], placements: [{ word: "ELM" }] }, "false_claim", 1],
    [[CLAUSES], "[]", "incomplete", 0],
    [[CLAUSES], "1 2", "incomplete", 3 / 4],
    [[CLAUSES], "1 -2 -3", "unsatisfied", 2 / 4],
    [[CLAUSES], "1 2 9", "unknown_symbol", 3 / 4],
    [[CLAUSES], "1 2 3 -1 -2 -3", "conflict", 0],
    [[file("(a xor b) & !(c | (a xor d))")], "a !b c d", "unsatisfied", 2 / 3],
    [[file("a xor b")], "a b", "unsatisfied", 0],
    [[file("a & b")], { solution: [1, 2], assignment: { a: false } }, "false_claim", 1],
    [[example("cards")], "[]", "incomplete", 0],
    [[example("cards")], "keep keep keep keep keep", "unsatisfied", 7 / 8],
    [[EITHER], { winner: 2 }, "wrong_winner", 0],
    [[EITHER], { winner: 1, move: -1 }, "losing_move", 0.5],
    [[EITHER], { winner: 1, move: 7 }, "illegal_move", 0.5],
    [[COPY], copying({ move: 1, next: 2 }), "incomplete", 0.5],
    [[COPY], copying({ move: -1, next: 3 }), "incomplete", 0.5],
    [[COPY], copying(...times(9, () => ({ move: 1, next: 2 }))), "incomplete", 0.5],
    [[COPY], copying({ move: 1, next: 2 }, { move: -1, next: 2 }), "losing_move", 0.5],
    [[COPY], copying({ move: 1, next: 3 }, { move: -1, next: 2 }), "losing_move", 0],
    [[example("card-game")], { winner: 1, strategy: [] }, "incomplete", 0],
    [[example("regex-game")], { winner: 1, strategy: [{ move: "AAA" }] }, "illegal_move", 0],
];

test("each fault has its code, and its closeness", () => {
    for (const [[puzzle, ...options], answer, fault, share] of CASES) {
        const result = ask(["verify", puzzle, file(answer), ...options]);
        const context = `${JSON.stringify(answer)}: ${result.message}`;
        assert.deepEqual([result.fault, result.closeness], [fault, floor(share)], context);
        assert.equal(result.exit, fault === "unreadable" ? 2 : 1, context);
    }
});

test("the manual, the source and these cases have the same codes", () => {
    const codes = (where, pattern) =>
        [...fs.readFileSync(where, "utf8").matchAll(pattern)].map((match) => match[1]).sort();
    const reached = [...new Set(CASES.map((entry) => entry[2]))].sort();
    assert.deepEqual(codes("src/framework/report.c", /\[FAULT_\w+\] = "(\w+)"/g), reached);
    assert.deepEqual(codes("docs/grading.md", /^\| `(?!fault)(\w+)` \|.*\|.*\|$/gm), reached);
});

test("Rush Hour: each move of a shortest solution gains the same, and padding nothing", () => {
    const boards = made("rush-hour --count 8 --moves 8 --seed 5");
    askEach(["solve"], boards).forEach(([{ solution }], i) => {
        const undo = (move) => move.replace(/[+-]/, (sign) => (sign === "+" ? "-" : "+"));
        const padding = [solution[0], undo(solution[0])];
        const prefixes = times(solution.length + 1, (count) => solution.slice(0, count));
        const shares = prefixes.map(({ length }) =>
            length === solution.length ? 1 : floor(length / solution.length),
        );
        const padded = prefixes.map((moves) => [...padding, ...padding, ...moves]);
        const results = grade(file(boards[i]), [...prefixes, ...padded]);
        assert.deepEqual(results.map(reward), [...shares, ...shares]);
    });
});

test("Rush Hour: a large board is measured by what lies before the target", () => {
    const rows = times(20, (row) => ["..Z", "AAZ"][row] ?? "").map((row) => row.padEnd(20, "."));
    const board = file(`rush-hour\n${rows.join("\n")}\n`);
    const answers = [["Z+1"], ["Z+2"], ["Z+2", "A+9"], ["Z+2", "A+18"]];
    assert.deepEqual(grade(board, answers).map(reward), [0, floor(1 / 19), floor(10 / 19), 1]);
});

test("a formula's closeness is the share of its clauses that are true", () => {
    const random = new Random(1);
    const literal = (variable) => variable * random.pick([1, -1]);
    const clauses = times(40, () => times(3, () => literal(random.between(1, 8))));
    const formula = file(`p cnf 8 40\n${clauses.map((c) => `${c.join(" ")} 0\n`).join("")}`);
    const answers = times(200, () =>
        times(8, (i) => literal(i + 1)).filter(() => random.chance(0.9)),
    );
    grade(formula, answers).forEach(({ valid, closeness }, i) => {
        const held = clauses.filter((clause) => clause.some((one) => answers[i].includes(one)));
        assert.equal(closeness, valid ? undefined : floor(held.length / 40));
    });
});

test("a crossword comes nearer as its cells are filled", () => {
    const random = new Random(2);
    const rows = ask(["solve", example("hexagon")]).solution;
    const grid = rows.map((row) => [...row].map(() => null));
    const cells = rows.flatMap((row, r) => [...row].map((_, c) => [r, c]));
    const grids = random.shuffled(cells).map(([r, c]) => {
        grid[r][c] = rows[r][c];
        return structuredClone(grid);
    });
    const rewards = grade(example("hexagon"), grids).map(reward);
    assert.deepEqual(
        rewards,
        [...rewards].sort((a, b) => a - b),
    );
    assert.deepEqual([rewards[0], rewards.at(-1)], [0, 1]);
    assert.ok(new Set(rewards).size > 3);
});

test("spoilt and nonsensical answers to every type get a result in range, the same each time", () => {
    const random = new Random(3);
    const spoil = (value) => {
        if (random.chance(0.04)) return random.pick([null, 1, -2, "", "A", "flip", "B+1", [], {}]);
        if (Array.isArray(value)) return value.filter(() => random.chance(0.9)).map(spoil);
        if (typeof value !== "object") return value;
        return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, spoil(one)]));
    };
    const noise = () => times(random.between(0, 30), () => random.pick([...'AB+-12 \n[]{}":,.é']));
    const names = "square traffic words cards clauses card-game regex-game quantified";
    for (const name of names.split(" ")) {
        const puzzle = name === "words" ? WORDS : example(name);
        const isGame = /game|quantified/.test(name);
        const { solution, winner, strategy } = ask([
            "solve",
            puzzle,
            ...(isGame ? ["--strategy"] : []),
        ]);
        const answers = times(100, () =>
            isGame ? { winner, strategy: spoil(strategy) } : { solution: spoil(solution) },
        );
        const files = [file(jsonLines(answers)), ...times(30, () => file(noise().join("")))];
        const { results } = ask(["verify", puzzle, ...files]);
        assert.ok(results.length >= 130);
        assert.ok(
            results.some(({ status }) => status === "invalid"),
            name,
        );
        for (const result of results)
            assert.ok(
                result.valid
                    ? !("fault" in result || "closeness" in result)
                    : result.fault && result.closeness >= 0 && result.closeness < 1,
                JSON.stringify(result),
            );
        assert.deepEqual(ask(["verify", puzzle, ...files, "--threads", "1"]).results, results);
    }
});

test("each answer gets a result, whatever comes before it", () => {
    const lines = file(
        '{"solution":["Z+2"]}\n{"solution":["Z+\n{"index":0,"solution":"Z+2 A+2"}\n',
    );
    const [arrays, text, missing] = [file('["Z+2"]\n["A+2"]\n'), file("Z+2 A+2"), "no/such/file"];
    const { exit, results } = ask(["verify", BOARD, lines, missing, arrays, text]);
    assert.equal(exit, 2);
    assert.deepEqual(
        results.map((one) => [one.answer_file, one.answer_index, one.status, one.fault]),
        [
            [lines, 0, "invalid", "incomplete"],
            [lines, 1, "error", "unreadable"],
            [lines, 2, "valid", undefined],
            [missing, 0, "error", "unreadable"],
            [arrays, 0, "invalid", "incomplete"],
            [arrays, 1, "invalid", "illegal_move"],
            [text, 0, "valid", undefined],
        ],
    );
    const printed = run(["verify", BOARD, arrays, text]);
    assert.equal(printed.status, 1);
    assert.deepEqual(printed.out.match(/^.*?valid/gm), [
        `${arrays} #0: invalid`,
        `${arrays} #1: invalid`,
        `${text}: valid`,
    ]);
});

test("answers find their puzzles by index, in any file", () => {
    const puzzles = file("..Z.AAZ.........\n....AA..........\n");
    const first = file(jsonLines([1, 0, 1].map((index) => ({ index, solution: ["A+2"] }))));
    const second = file({ index: 0, solution: ["Z+2", "A+2"] });
    const seen = (...args) =>
        ask(["verify", ...args]).results.map(
            (one) => `${one.index} ${one.answer_index} ${one.status}`,
        );
    assert.deepEqual(seen(puzzles, first, second), [
        "0 1 invalid",
        "0 0 valid",
        "1 0 valid",
        "1 2 valid",
    ]);
    assert.deepEqual(seen(puzzles, first, "--index", "1"), ["1 0 valid", "1 2 valid"]);
    assert.deepEqual(seen(puzzles, second), ["0 0 valid", "1 0 error"]);
});

test("all that solve --all prints is valid", () => {
    const formula = file("a | b");
    const { exit, results } = ask(
        ["verify", formula, "-"],
        run(["solve", formula, "--all", "--json"]).out,
    );
    assert.deepEqual([exit, results.length], [0, 3]);
});
