// Generated regex crosswords and the setter's report, against Node's RegExp and brute force.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, askEach, parseLines, refused, scratch } from "../../support/command.js";
import {
    bruteForce,
    cluesOf,
    crossword,
    geometry,
    randomCrossword,
} from "../../oracles/crosswords.js";
import { Random, times } from "../../support/random.js";
import { allTexts, wholeLine } from "../../oracles/regexes.js";

const LEVELS = ["easy", "medium", "hard"];
const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;
const analyses = (puzzles) => askEach(["analyze"], puzzles).map(([result]) => result);
const cluesIn = (puzzle) => geometry(puzzle).lines.flatMap((line) => cluesOf(puzzle, line));

function generate(count, ...options) {
    const answers = `${scratch}/answers`;
    const args = ["generate", "regex-crossword", "--count", `${count}`, "--solutions", answers];
    const { results, exit, err } = ask([...args, ...options]);
    assert.equal(exit, 0, err);
    assert.equal(results.length, count);
    const solutions = parseLines(fs.readFileSync(answers, "utf8")).map(({ solution }) => solution);
    return results.map((puzzle, i) => ({ puzzle, solution: solutions[i] }));
}

function assertMatches(puzzle, solution) {
    for (const line of geometry(puzzle).lines) {
        const text = line.cells.map(([row, place]) => solution[row][place]).join("");
        for (const clue of cluesOf(puzzle, line)) assert.match(text, wholeLine(clue));
    }
}

test("puzzles of every shape have one solution, at the level asked for", () => {
    const shapes = [["1x7"], ["3x3"], ["4x6"], ["7x3"], ["2", "--hexagon"], ["3", "--hexagon"]];
    const scores = LEVELS.map((level) => {
        const made = shapes.flatMap((shape) =>
            generate(12, "--difficulty", level, "--size", ...shape),
        );
        const puzzles = made.map(({ puzzle }) => puzzle);
        const results = analyses(puzzles);
        made.forEach(({ puzzle, solution }, i) => {
            assertMatches(puzzle, solution);
            assert.deepEqual([results[i].unique, results[i].level], [true, level]);
            assert.deepEqual(results[i].solution, solution);
            for (const line of geometry(puzzle).lines)
                assert.ok(cluesOf(puzzle, line)[0].length <= 20 + 2 * line.cells.length);
        });
        const referring = puzzles.filter((puzzle) => /\\\d/.test(cluesIn(puzzle).join()));
        assert.ok(level === "easy" ? !referring.length : referring.length > 0.8 * puzzles.length);
        const clues = puzzles.flatMap(cluesIn).filter((clue) => clue.length > 7);
        assert.ok(new Set(clues).size > 0.9 * clues.length);
        return mean(results.map(({ difficulty }) => difficulty));
    });
    assert.ok(scores[0] * 1.1 < scores[1] && scores[1] * 1.1 < scores[2], `${scores}`);
});

test("brute force agrees on small puzzles, and no clue fixes over half of its line", () => {
    const alphabet = "A1-\\";
    for (const level of LEVELS)
        for (const shape of [["2x3"], ["3x3"], ["2", "--hexagon"]]) {
            const options = ["--alphabet", alphabet, "--difficulty", level, "--size", ...shape];
            for (const { puzzle, solution } of generate(5, ...options)) {
                assert.deepEqual(bruteForce(puzzle), [solution]);
                for (const line of geometry(puzzle).lines) {
                    const regex = wholeLine(cluesOf(puzzle, line)[0]);
                    const texts = allTexts([...alphabet], line.cells.length).filter((text) =>
                        regex.test(text),
                    );
                    const fixed = line.cells.filter((_, i) =>
                        texts.every((text) => text[i] === texts[0][i]),
                    );
                    assert.ok(2 * fixed.length <= line.cells.length, `${regex}`);
                }
            }
            for (const { puzzle } of generate(3, ...options, "--answer", "no"))
                assert.deepEqual(bruteForce(puzzle), []);
        }
});

test("the solution spells the message", () => {
    const cases = [
        ["HELLO WORLD!", [], 3],
        ["a.b*c(d)[e]^$|\\/-{2}", ["--size", "4x5"], 4],
        ["Zoë has 1001 cats", ["--hexagon", "--difficulty", "hard"], 5],
        ["HI", ["--size", "3"], 3],
    ];
    for (const [message, options, height] of cases)
        for (const { puzzle, solution } of generate(4, "--message", message, ...options)) {
            assert.equal(solution.join("").trimEnd(), message);
            assert.equal(solution.length, height);
            assertMatches(puzzle, solution);
            assert.equal(analyses([puzzle])[0].unique, true);
        }
});

test("requests that cannot be met say why", () => {
    const no = (options, cause) => refused(["generate", "regex-crossword", ...options], cause);
    no(["--message", "TOO LONG", "--size", "2"], /8 characters, and the grid has only 4/);
    no(["--message", "A😀"], /U\+1F600/);
    no(["--message", "AB", "--answer", "no"], /answer yes/);
    no(["--message", "ABCD", "--alphabet", "ABC"], /every character of the message/);
    no(["--hexagon", "--size", "3x4"], /one number/);
    no(["--alphabet", "01", "--difficulty", "hard"], /only be easy/);
    no(["--walls", "1"], /no option --walls/);
    assert.equal(bruteForce(generate(1, "--alphabet", "01", "--size", "3")[0].puzzle).length, 1);
});

// The same puzzle with only the clues that pass, each given as { line, index, clue }.
function keeping(puzzle, passes) {
    const { lines, lengths } = geometry(puzzle);
    const kept = { ...puzzle, height: lengths.length, width: Math.max(...lengths) };
    for (const { family } of lines) kept[family] = [];
    for (const line of lines) {
        const name = line.family.replace("_", "-").replace(/s$/, "");
        kept[line.family][line.index] = cluesOf(puzzle, line).filter((clue, place) =>
            passes(JSON.stringify({ line: name, index: line.index, clue }), place),
        );
    }
    return kept;
}

test("analyze agrees with brute force", () => {
    const random = new Random(7);
    const puzzles = times(400, () => randomCrossword(random)).filter((puzzle) =>
        geometry(puzzle).lines.every(
            (line) => new Set(cluesOf(puzzle, line)).size === cluesOf(puzzle, line).length,
        ),
    );
    const kinds = new Set();
    analyses(puzzles).forEach((result, i) => {
        const puzzle = puzzles[i];
        const where = JSON.stringify(puzzle);
        const grids = bruteForce(puzzle);
        kinds.add(Math.min(grids.length, 2));
        assert.equal(result.status, "solved", where);
        assert.deepEqual([result.solvable, result.unique], [grids.length > 0, grids.length === 1]);
        if (!grids.length) {
            const conflict = result.conflict.map((clue) => JSON.stringify(clue));
            const solutionsWithout = (spared) =>
                bruteForce(keeping(puzzle, (clue) => clue !== spared && conflict.includes(clue)));
            assert.deepEqual(solutionsWithout(null), [], where);
            for (const clue of conflict) assert.notDeepEqual(solutionsWithout(clue), [], where);
            return;
        }
        const shown = [result.solution, result.other_solution].filter(Boolean).map(String);
        assert.equal(new Set(shown).size, Math.min(grids.length, 2), where);
        for (const grid of shown) assert.ok(grids.map(String).includes(grid), where);
        const open = geometry(puzzle)
            .lines.flatMap(({ family, cells }) => (family === "rows" ? cells : []))
            .filter(([r, c]) => grids.some((grid) => [...grid[r]][c] !== [...grids[0][r]][c]));
        assert.deepEqual(result.open_cells, open, where);
        assert.equal(
            Object.values(result.deductions).reduce((a, b) => a + b),
            [...grids[0].join("")].length - open.length,
        );
        const all = [];
        keeping(puzzle, (clue) => all.push(clue));
        const unneeded = all.filter(
            (spared) =>
                bruteForce(keeping(puzzle, (clue) => clue !== spared)).length === grids.length,
        );
        assert.deepEqual(
            result.unneeded.map((clue) => JSON.stringify(clue)),
            unneeded,
            where,
        );
    });
    assert.equal(kinds.size, 3);
});

test("each kind of deduction is told from the simpler ones", () => {
    const cases = [
        [{ rows: ["AB"], columns: ["", ""] }, [2, 0, 0, 0], "easy", 2],
        [{ rows: ["AB|CD"], columns: ["A|E", ""] }, [1, 1, 0, 0], "easy", 3],
        [{ rows: ["AB|CD|EF"], columns: ["A|C", "B|F"] }, [1, 0, 1, 0], "medium", 6],
        // Around the square A meets A, while B and C swap an odd number of times.
        [
            { rows: ["AA|BB|CC", "AA|BB|CC"], columns: ["AA|BB|CC", "AA|BC|CB"] },
            [3, 0, 0, 1],
            "hard",
            23,
        ],
    ];
    analyses(cases.map(([members]) => crossword(members))).forEach((result, i) =>
        assert.deepEqual(
            [Object.values(result.deductions), result.level, result.difficulty],
            cases[i].slice(1),
        ),
    );
});
