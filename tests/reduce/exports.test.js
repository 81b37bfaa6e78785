// From puzzles to CNF, for outside solvers, and on through chains.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, file, refused, run } from "../support/command.js";
import { bruteForce, randomCrossword } from "../oracles/crosswords.js";
import { outsideSolver, randomCards, stacks } from "../oracles/formulas.js";
import { Random, times } from "../support/random.js";
import { checkPuzzleReduction, each, reduceAll } from "../oracles/reductions.js";
import { boundedBoards, crozzlesWithGoals } from "../support/bounded.js";

const CASES = 300;

// Also with the `cadical` program, whose own output is lifted.
function checkExport(puzzles, expected) {
    checkPuzzleReduction(puzzles, expected, ["cnf"]);
    puzzles.slice(0, CASES / 10).forEach((puzzle, i) => {
        const { out: formula } = run(["reduce", file(puzzle), "--to", "cnf", "--explain"]);
        const { holds, out } = outsideSolver("cadical", formula);
        assert.equal(holds, expected[i]);
        if (holds)
            assert.equal(
                run(["verify", file(puzzle), "-"], run(["lift", file(formula), "-"], out).out)
                    .status,
                0,
            );
    });
}

test("regex crosswords", () => {
    const random = new Random(1);
    const puzzles = times(CASES, () => randomCrossword(random));
    checkExport(
        puzzles,
        puzzles.map((puzzle) => bruteForce(puzzle).length > 0),
    );
});

test("cards", () => {
    const random = new Random(2);
    const puzzles = times(CASES, () => ({ type: "cards", cards: randomCards(random, 7) }));
    checkExport(
        puzzles,
        puzzles.map(({ cards }) => stacks(cards).length > 0),
    );
});

test("Rush Hour, with bounds on either side of the fewest moves", () => {
    const [puzzles, expected] = boundedBoards(new Random(3), CASES);
    checkExport(puzzles, expected);
    assert.deepEqual(
        each("solve", puzzles).map(({ status }) => status === "solved"),
        expected,
    );
});

test("max_moves is part of the puzzle", () => {
    const board = file("rush-hour\nmax-moves: 2\n..B.\nAAB.\n....\n....\n");
    assert.equal(ask(["verify", board, file("B+1 B+1 A+2")]).valid, true);

    assert.equal(
        ask(["verify", board, file("B+2 A+2"), "--max-moves", "1"]).message,
        "that is 2 moves, and the puzzle allows 1",
    );
    assert.equal(ask(["count", board, "--max-moves", "1"]).count, "0");
    assert.equal(
        JSON.parse(run(["convert", "-"], run(["convert", board, "--format", "text"]).out).out)
            .max_moves,
        2,
    );
    assert.match(run(["convert", board, "--format", "fogleman"]).err, /has no bound on moves/);
    refused(["solve", board, "--steps"], /--steps does not apply/);
    refused(["reduce", "examples/traffic.txt", "--to", "cnf"], /needs "max_moves"/);
    refused(
        ["reduce", "examples/traffic.txt", "--to", "cnf", "--max-moves", "1000000"],
        /past the limit/,
    );
});

test("Crozzle, with goals on either side of the best score", () => {
    checkExport(...crozzlesWithGoals(new Random(4), CASES));
    refused(["reduce", "examples/words.txt", "--to", "cnf"], /needs a "goal"/);
});

test("chains take the shortest path, and lift all the way back", () => {
    const crosswords = ["AB|BA", "AA|BB"].map((rows) => ({
        type: "regex-crossword",
        rows: [rows, "B."],
        columns: ["AB|BA", "AA|BB"].map((clue, i) => (i && rows[1] === "A" ? "BB" : clue)),
    }));
    for (const type of ["rush-hour", "cards"]) {
        const [{ origin }] = checkPuzzleReduction(crosswords, [true, false], [type]);
        assert.deepEqual(
            origin.steps.map(({ reduction }) => reduction),
            ["regex-crossword-to-cnf", `cnf-to-${type}`],
        );
    }
    const { type, solution } = ask(["solve", "examples/square.txt", "--via", "cards"]);
    assert.deepEqual(
        [type, solution],
        ["regex-crossword", ask(["solve", "examples/square.txt"]).solution],
    );
    refused(["reduce", "examples/quantified.txt", "--to", "cnf"], /no reduction from qbf to cnf/);
});

test("a batch of formulas can be read again", () => {
    const { out } = run([
        "reduce",
        "examples/cards.txt",
        "examples/square.txt",
        "--to",
        "cnf",
        "--explain",
    ]);
    assert.deepEqual(
        ask(["solve", "-"], out).results.map(({ status }) => status),
        ["solved", "solved"],
    );
});

test("a changed export is refused", () => {
    const [formula] = reduceAll(
        [{ type: "regex-crossword", rows: ["[AB]"], columns: ["."] }],
        "cnf",
    );
    const solution = file(ask(["solve", file(formula)]));
    assert.equal(ask(["lift", file(formula), solution]).exit, 0);
    refused(
        [
            "lift",
            file({ ...formula, clauses: [...formula.clauses, [1, -1]], variables: 9 }),
            solution,
        ],
        /no longer matches its origin/,
    );
    formula.origin.steps[0].source.rows = ["C"];
    refused(["lift", file(formula), solution], /no longer matches its origin/);
});
