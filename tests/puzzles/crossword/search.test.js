// Solving, counting and hints, against brute force and against closed formulas.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, askEach, drive, file, jsonLines, parseLines } from "../../support/command.js";
import {
    bruteForce,
    cluesOf,
    crossword,
    crosswordOfFormula,
    geometry,
    randomCrossword,
} from "../../oracles/crosswords.js";
import { Random, times } from "../../support/random.js";

const random = new Random(4);
const puzzles = times(3000, () => randomCrossword(random));
const solutions = puzzles.map(bruteForce);
const sorted = (grids) => grids.map((grid) => JSON.stringify(grid)).sort();
const factorial = (n) => (n < 2n ? 1n : n * factorial(n - 1n));

function eachPuzzle(args, check) {
    askEach(args, puzzles).forEach((results, i) =>
        check(results, solutions[i], JSON.stringify(puzzles[i])),
    );
}

test("the random puzzles have every kind of answer", () => {
    for (const wanted of [(n) => n === 0, (n) => n === 1, (n) => n > 20])
        assert.ok(solutions.filter((grids) => wanted(grids.length)).length > puzzles.length / 30);
});

test("solve --unique", () => {
    eachPuzzle(["solve", "--unique"], ([result], expected, where) => {
        assert.equal(result.status, expected.length ? "solved" : "unsolvable", where);
        if (!expected.length) return;
        assert.ok(sorted(expected).includes(JSON.stringify(result.solution)), where);
        assert.equal(result.unique, expected.length === 1, where);
    });
});

test("solve --all", () => {
    eachPuzzle(["solve", "--all"], (results, expected, where) => {
        assert.equal(results.length, Math.max(expected.length, 1), where);
        const found = results.filter((result) => result.status === "solved");
        assert.deepEqual(sorted(found.map((result) => result.solution)), sorted(expected), where);
    });
});

test("count, with and without a limit", () => {
    eachPuzzle(["count"], ([{ count, exact, status }], expected, where) =>
        assert.deepEqual([count, exact, status], [`${expected.length}`, true, "solved"], where),
    );
    eachPuzzle(["count", "--limit", "5"], ([{ count, exact }], { length }, where) =>
        assert.deepEqual([count, exact], [`${Math.min(length, 5)}`, length < 5], where),
    );
});

test("every method gives the same count", () => {
    const answers = drive("crossword_driver", puzzles.slice(0, 1500));
    answers.forEach(({ counts, pooled, error }, i) => {
        const where = `${JSON.stringify(puzzles[i])} ${error}`;
        assert.deepEqual(counts, Array(10).fill(solutions[i].length), where);
        assert.notEqual(pooled, solutions[i].length ? "no" : "yes", where);
    });
    assert.ok(answers.filter((answer) => answer.interchangeable > 1).length > 50);
});

test("pooling interchangeable rows never gives a wrong answer", () => {
    const columns = [
        "a*",
        "a*|b*",
        "a*ba*",
        "a*ba*ba*",
        ".*b.*",
        "b*(ab*ab*)*",
        "b(a*ba*)|a(a*|b*)",
        ".*",
        "[ac]*b[ac]*",
    ];
    const cases = times(600, () => {
        const width = random.between(2, 3);
        const alphabet = width === 2 ? random.pick(["ab", "abc"]) : "ab";
        const rows = times(random.between(1, 4), () =>
            times(width, () => random.pick(["a", "a", "b", "."])).join(""),
        ).join("|");
        return crossword({
            alphabet,
            height: 5,
            rows,
            columns: times(width, () => random.pick(columns)),
        });
    });
    const counts = askEach(["count"], cases);
    const verdicts = drive("crossword_driver", cases).map(({ pooled, counts: [plain] }, i) => {
        const expected = bruteForce(cases[i]).length;
        assert.deepEqual([plain, counts[i][0].count], [expected, `${expected}`]);
        assert.notEqual(pooled, expected ? "no" : "yes", JSON.stringify(cases[i]));
        return pooled;
    });
    assert.equal(new Set(verdicts).size, 3);
});

// The puzzle with only these of its clues.
function keepingOnly(puzzle, clues) {
    const kept = { ...puzzle };
    for (const { family, index } of geometry(puzzle).lines) {
        const name = { rows: "row", columns: "column" }[family] ?? family.replace("_", "-");
        if (index === 0) kept[family] = [];
        const own = clues.filter((clue) => clue.line === name && clue.index === index);
        for (const { clue } of own) assert.ok(cluesOf(puzzle, { family, index }).includes(clue));
        kept[family].push(own.map(({ clue }) => clue));
    }
    return kept;
}

test("hints are true, and follow from the clues that they name", () => {
    const cases = puzzles.slice(0, 1200);
    const partials = cases.map((puzzle) =>
        geometry(puzzle).lengths.map((length) =>
            times(length, () => (random.chance(0.15) ? random.pick([...puzzle.alphabet]) : null)),
        ),
    );
    const operands = [cases, partials.map((solution) => ({ solution }))].map(jsonLines);
    const { results } = ask(["hint", ...operands.map((text) => file(text))]);
    assert.equal(results.length, cases.length);
    const reasonings = new Set();
    results.forEach((hint, i) => {
        const where = JSON.stringify([cases[i], partials[i], hint]);
        const completions = (grids) =>
            grids
                .map((grid) => grid.map((row) => [...row]))
                .filter((grid) =>
                    partials[i].every((row, r) => row.every((c, p) => !c || c === grid[r][p])),
                );
        const all = completions(solutions[i]);
        const byReasons = completions(bruteForce(keepingOnly(cases[i], hint.clues)));
        reasonings.add(`${hint.status} ${hint.reasoning}`);
        assert.equal(hint.status, all.length ? "solved" : "unsolvable", where);
        if (!all.length) return assert.equal(byReasons.length, 0, where);
        partials[i].forEach((row, r) =>
            row.forEach((given, p) => {
                const seen = new Set(all.map((grid) => grid[r][p]));
                for (const c of seen) assert.ok(hint.candidates[r][p].includes(c), where);
                if (!hint.character && !given) assert.ok(seen.size > 1, where);
            }),
        );
        if (!hint.character) return;
        assert.equal(partials[i][hint.row][hint.column], null, where);
        for (const grid of byReasons)
            assert.equal(grid[hint.row][hint.column], hint.character, where);
    });
    assert.ok(reasonings.size >= 7, [...reasonings].join());
});

test("known pitfalls of other solvers", () => {
    const pitfalls = parseLines(fs.readFileSync("tests/fixtures/pitfalls.jsonl", "utf8"));
    askEach(["solve", "--all"], pitfalls).forEach((results, i) => {
        const found = results.flatMap((result) => (result.solution ? [result.solution] : []));
        assert.deepEqual(sorted(found), sorted(pitfalls[i].expected), pitfalls[i].name);
    });
});

test("counts far past 64 bits", () => {
    const cases = [
        [10, 10, ".*", "", 95n ** 100n],
        [40, 40, "[AB]*", "A*B*", 41n ** 40n],
        [12, 12, "(.)\\1.*", ".*", 95n ** 132n],
        [6, 8, "(.*)\\1", "(.*)\\1", 95n ** 12n],
        [3, 30, ".*(.)\\1.*", ".*", (95n ** 30n - 95n * 94n ** 29n) ** 3n],
        [1, 9, "(?!.*(.).*\\1).*", ".", factorial(95n) / factorial(86n)],
        [1, 2000, ".*A.*", ".", 95n ** 2000n - 94n ** 2000n],
        [25, 25, "0*10*", "0*10*", factorial(25n)],
        [9, 9, "0*(10*10*)*", "0*(10*10*)*", 2n ** 64n],
    ];
    for (const [height, width, rows, columns, expected] of cases) {
        const { count, exact } = ask(["count", file(crossword({ height, width, rows, columns }))]);
        assert.deepEqual([count, exact], [`${expected}`, true], rows);
    }
});

test("interchangeable lines are found however the clues are written", () => {
    const variables = 6;
    const outcomes = new Set();
    for (const clauseCount of [16, 20, 24, 30, 36, 44]) {
        const literal = () => random.between(1, variables) * random.pick([1, -1]);
        const clauses = times(clauseCount, () => times(3, literal));
        const models = times(2 ** variables, (bits) => bits).filter((bits) =>
            clauses.every((clause) =>
                clause.some((l) => ((bits >> (Math.abs(l) - 1)) & 1) === +(l > 0)),
            ),
        ).length;
        const symbols = random.pick(["01", "10", "xQ"]);
        const written = () =>
            crosswordOfFormula(variables, clauses, symbols, (list) => random.shuffled(list));
        const puzzle = written();
        puzzle.rows = times(puzzle.height, () => written().rows);
        const turned = { ...puzzle, rows: puzzle.columns, columns: puzzle.rows };
        [turned.height, turned.width] = [puzzle.width, puzzle.height];
        for (const [result] of askEach(["count", "--time", "200"], [puzzle, turned]))
            assert.equal(result.count, `${factorial(BigInt(clauseCount)) * BigInt(models)}`);
        for (const [result] of askEach(["solve", "--unique", "--time", "200"], [puzzle, turned]))
            assert.deepEqual(
                [result.status, result.unique],
                models ? ["solved", false] : ["unsolvable", undefined],
            );
        outcomes.add(models > 0);
    }
    assert.equal(outcomes.size, 2);
});

test("--max-size finds the smallest grid, or says unknown", () => {
    const open = file(crossword({ rows: "(AB)+C|(BA)+C", columns: "(AB|BA)+|CC+" }));
    const found = ask(["solve", open, "--max-size", "6x6"]);
    assert.deepEqual([found.height, found.width, found.exit], [2, 3, 0]);
    assert.equal(ask(["verify", open, file(found.results[0])]).valid, true);
    const none = ask(["solve", open, "--max-size", "1x9"]);
    assert.deepEqual([none.status, none.exit], ["unknown", 3]);
});
