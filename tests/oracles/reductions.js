// Reducing many puzzles at once, and sending their solutions both ways.
import assert from "node:assert/strict";
import { ask, file, jsonLines, parseLines, run } from "../support/command.js";

export function reduceAll(puzzles, ...options) {
    const done = run(["reduce", "-", "--json", "--to", ...options], jsonLines(puzzles));
    assert.equal(done.status, 0, done.err);
    return parseLines(done.out);
}

export const withoutOrigin = (puzzle) => ({ ...puzzle, origin: undefined });

// One result for each puzzle, with the solution beside it if there is a list of those.
export function each(command, puzzles, solutions, ...options) {
    if (puzzles.length === 0) return [];
    const operands = [
        puzzles,
        ...(solutions ? [solutions.map((one, index) => ({ ...one, index }))] : []),
    ];
    const { results, exit, err } = ask([
        command,
        ...operands.map((list) => file(jsonLines(list))),
        ...options,
    ]);
    assert.ok(exit < 2, err);
    assert.equal(results.length, puzzles.length);
    return results;
}

export function assertValid(puzzles, solutions) {
    each("verify", puzzles, solutions).forEach(({ message }, i) =>
        assert.equal(message, undefined, JSON.stringify(withoutOrigin(puzzles[i])).slice(0, 500)),
    );
}

// The answer is kept, and solutions travel both ways. `expected` says which sources are solvable.
export function checkPuzzleReduction(sources, expected, options, solveOptions = ["--any"]) {
    assert.ok(expected.includes(true) && expected.includes(false));
    const reduced = reduceAll(sources, ...options);
    const results = each("solve", reduced.map(withoutOrigin), null, ...solveOptions);
    results.forEach(({ status }, i) =>
        assert.equal(status, expected[i] ? "solved" : "unsolvable", JSON.stringify(sources[i])),
    );
    const solvable = (list) => list.filter((_, i) => expected[i]);
    assertValid(solvable(sources), each("lift", solvable(reduced), solvable(results)));
    const embedded = each(
        "embed",
        solvable(reduced),
        each("solve", solvable(sources), null, "--any"),
    );
    assertValid(solvable(reduced).map(withoutOrigin), embedded);
    assertValid(solvable(sources), each("lift", solvable(reduced), embedded));
    return reduced;
}
