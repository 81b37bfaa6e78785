// The plain exports, judged by outside solvers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bruteForce, randomCrossword } from "../oracles/crosswords.js";
import { dimacs } from "../oracles/dimacs.js";
import { clausesOf } from "../oracles/drat.js";
import { minimax, outsideSolver, randomCards, stacks } from "../oracles/formulas.js";
import { checkVerdict, gameOf, randomRegexGame } from "../oracles/games.js";
import { assertValid, each, reduceAll } from "../oracles/reductions.js";
import { boundedBoards, crozzlesWithGoals } from "../support/bounded.js";
import { ask, file, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const CASES = 600;

function checkGrammar({ clauses, variables, prefix }) {
    assert.ok(clauses.length > 0);
    for (const clause of clauses)
        assert.ok(clause.length > 0 && new Set(clause.map(Math.abs)).size === clause.length);
    assert.equal(new Set(clauses.flat().map(Math.abs)).size, variables);
    if (prefix) assert.deepEqual([prefix.length, prefix.at(-1)[0]], [variables, "e"]);
}

function checkPlain(puzzles, expected) {
    assert.ok(expected.includes(true) && expected.includes(false));
    const formulas = reduceAll(puzzles, "cnf", "--plain");
    const models = formulas.map((formula, i) => {
        checkGrammar(formula);
        const { holds, out } = outsideSolver("cadical", dimacs(formula));
        assert.equal(holds, expected[i], JSON.stringify(puzzles[i]));
        return {
            solution: out
                .match(/^v .*/gm)
                ?.flatMap((line) => line.match(/-?[1-9]\d*/g) ?? [])
                .map(Number),
        };
    });
    const solvable = (list) => list.filter((_, i) => expected[i]);
    assertValid(solvable(puzzles), each("lift", solvable(formulas), solvable(models)));
    const some = (list) => solvable(list).slice(0, 60);
    assertValid(some(formulas), each("embed", some(formulas), each("solve", some(puzzles))));
    return formulas;
}

function checkCounts(puzzles, counts) {
    const formulas = checkPlain(puzzles, counts.map(Boolean));
    assert.deepEqual(
        each("count", formulas).map(({ count, projected }) => projected >= 0 && Number(count)),
        counts,
    );
}

test("regex crosswords keep their number of solutions", () => {
    const random = new Random(1);
    const puzzles = times(CASES, () => randomCrossword(random));
    checkCounts(
        puzzles,
        puzzles.map((puzzle) => bruteForce(puzzle).length),
    );
});

test("so do cards", () => {
    const random = new Random(2);
    const puzzles = times(CASES, () => ({ type: "cards", cards: randomCards(random, 7) }));
    checkCounts(
        puzzles,
        puzzles.map(({ cards }) => stacks(cards).length),
    );
});

test("Rush Hour keeps its answer", () => checkPlain(...boundedBoards(new Random(3), CASES)));
test("so does Crozzle", () => checkPlain(...crozzlesWithGoals(new Random(4), CASES)));

test("the games keep their winner, and their strategies lift", () => {
    const random = new Random(5);
    const games = [
        ...times(150, () => ({ type: "card-game", cards: randomCards(random, 6) })),
        ...times(250, () => randomRegexGame(random)),
    ];
    const formulas = reduceAll(games, "qbf", "--plain");
    formulas.forEach((formula, i) => {
        checkGrammar(formula);
        const { out } = run(["reduce", file(games[i]), "--to", "qbf", "--plain"]);
        assert.equal(outsideSolver("depqbf", out).holds, minimax(gameOf(games[i]), []) === 1);
    });
    const small = (list) => list.filter((_, i) => formulas[i].variables < 40);
    each("lift", small(formulas), each("solve", small(formulas), null, "--strategy")).forEach(
        (result, i) => checkVerdict(small(games)[i], result),
    );
    assertValid(small(formulas), each("embed", small(formulas), null, "--strategy"));
});

test("comments come first, name the shown variables, and say which export it is", () => {
    for (const [name, words, ...options] of [
        ["square.txt", /^c \d+: row 3, column 2 is E$/m],
        ["cards.txt", /^c 5: card 5 is kept/m],
        [
            "traffic.txt",
            /^c \d+: after 2 moves, car C starts at row 1, column 5$/m,
            "--max-moves",
            "2",
        ],
        ["words.txt", /^c \d+: \w+ goes down from row 2, column 15$/m, "--goal", "30"],
    ]) {
        const reduce = ["reduce", `examples/${name}`, "--to", "cnf", ...options];
        const { out } = run([...reduce, "--plain"]);
        const [comments, formula] = out.split(/^(?=p cnf)/m);
        assert.match(comments, words);
        assert.doesNotMatch(formula, /^c/m);
        assert.equal(clausesOf(formula).length, Number(formula.split(/\s/)[3]));
        assert.equal(
            /^c p show (.*) 0$/m.exec(comments)[1],
            comments.match(/(?<=^c )\d+(?=:)/gm).join(" "),
        );
        assert.equal(/^c This formula is simplified/.test(run(reduce).out), name !== "cards.txt");
    }
});

test("nothing is deduced, even where the answer is plain to see", () => {
    const forced = {
        type: "regex-crossword",
        alphabet: "ABC",
        rows: ["AB", "CA"],
        columns: ["AC", "BB"],
    };
    const jammed = { type: "rush-hour", board: ["AAx", "..."], max_moves: 3 };
    const [grid, board] = reduceAll([forced, jammed], "cnf", "--plain");
    assert.deepEqual([grid.projection.length, board.projection.length], [2 * 2 * 3, 4 * 2]);
    assert.equal(ask(["solve", file(forced), "--via", "cnf", "--plain"]).status, "unsolvable");
});

test("what is too large, or no export, is refused", () => {
    const plain = ["--to", "cnf", "--plain"];
    refused(["reduce", "examples/traffic.txt", ...plain], /needs "max_moves"/);
    refused(
        ["reduce", "examples/traffic.txt", ...plain, "--max-moves", "1000000"],
        /past the limit/,
    );
    refused(
        ["reduce", file("CAT DOG"), ...plain, "--goal", "9", "--size", "99999"],
        /past the limit/,
    );
    refused(
        [
            "reduce",
            file({ type: "regex-crossword", rows: ".*", columns: ".*" }),
            ...plain,
            "--size",
            "3000",
        ],
        /past the limit/,
    );
    refused(
        ["reduce", "examples/formula.txt", "--to", "cards", "--plain"],
        /--plain is for exports/,
    );
});
