// verify on text that is no solution, and on what a solution's file says of itself.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, file, refused, run } from "../support/command.js";

const BOARD = file("..Z.AAZ.........");
const WORDS = file("MAPLE\nHAZEL\nYEW\nELM\n");

test("text with no solution in it is refused, not called invalid", () => {
    for (const puzzle of [
        BOARD,
        "examples/formula.txt",
        "examples/cards.txt",
        "examples/quantified.txt",
    ])
        for (const text of ["I give up", "The answer:\n", "unknown: stopped at the time limit"])
            refused(["verify", puzzle, "-"], /^-:1:\d+: /, text);
    refused(["verify", WORDS, "-"], /there is no grid here/, "Answer: none that I can find");
    refused(["verify", BOARD, "-"], /^-:1:1: expected a move/, "Z goes south by 2\nA+2");
    const solved = file("......AA........");
    for (const text of ["[]", "# none needed", run(["solve", solved]).out])
        assert.equal(ask(["verify", solved, "-"], text).status, "valid");
});

test("a false figure makes a solution invalid", () => {
    const falsify = (puzzle, change) => {
        const result = JSON.parse(run(["solve", puzzle, "--json"]).out);
        assert.equal(ask(["verify", puzzle, file(result)]).status, "valid");
        const verdict = ask(["verify", puzzle, file({ ...result, ...change(result) })]);
        assert.equal(verdict.exit, 1);
        return verdict.message;
    };
    assert.match(
        falsify(BOARD, () => ({ moves: 1 })),
        /gives its moves as 1, not 2/,
    );
    assert.match(
        falsify(BOARD, () => ({ steps: "3" })),
        /gives its steps as "3", not 4/,
    );
    assert.match(
        falsify(WORDS, () => ({ score: 999 })),
        /gives its score as 999, not 54/,
    );
    assert.match(
        falsify(WORDS, ({ placements }) => ({ placements: placements.slice(0, 1) })),
        /placements are of another grid/,
    );
    assert.match(
        falsify("examples/formula.txt", ({ assignment }) => ({ assignment: { a: !assignment.a } })),
        /gives a the other value/,
    );
});

test("so does one in the heading that solve printed", () => {
    for (const [puzzle, figure, fault] of [
        [BOARD, "2 moves", /its moves as 12, not 2/],
        [WORDS, "54", /its score as 154, not 54/],
    ]) {
        const text = run(["solve", puzzle]).out.replace(figure, `1${figure}`);
        assert.match(ask(["verify", puzzle, "-"], text).message, fault);
    }
    const heading =
        "In 9 moves: solved in 2 moves (4 steps), not proved the fewest: at least 1 moves";
    assert.equal(ask(["verify", BOARD, "-"], `${heading}\nZ+2 A+2`).status, "valid");
});
