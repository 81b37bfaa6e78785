// The right results for kinds of input that fuzzing showed to go wrong.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { SANITIZED, ask, file, GADGETRY, refused, run } from "../support/command.js";

test("a warning that quotes control characters stays on its line", () => {
    const puzzle = file({ type: "cards", cards: ["#/#"], "a\nb\x1b[2J\x9b": 1 });
    assert.match(run(["solve", puzzle]).err, /^[^\n]*: unknown member "a\?b\?\[2J\?\?"[^\n]*\n$/);
});

test("a refused move and a fault in a solution cannot steer the terminal", () => {
    const { out } = run(["play", "examples/cards.txt"], "\x1bc\n");
    assert.match(out, /Not possible: .*"\?c"/);
    const claim = file({ winner: 1, move: "\x1b[2J\n" });
    assert.equal(
        run(["verify", "examples/card-game.txt", claim]).out,
        'invalid: the move "?[2J?" is illegal\n',
    );
});

test("wrong usage is reported in UTF-8, whatever bytes the arguments have", () => {
    const script = `"$0" solve $'--a\\xff'; "$0" solve $'--size=\\xff'`;
    const { stderr } = spawnSync("bash", ["-c", script, GADGETRY], { encoding: "utf8" });
    assert.match(stderr, /no option --a\?\n.*such as 4x5, not "\?"/s);
});

test("DIMACS does not take half a character for a no-break space", () => {
    for (const word of ["à", "°"])
        refused(["solve", "-"], new RegExp(`^-:2:3: .*, not "${word}"`), `p cnf 1 1\n1 ${word} 0`);
});

test("a move that comes with a winning strategy is checked too", () => {
    const game = file("qbf\nexists a, b. forall c. a & (b | !b | c)");
    const result = ask(["solve", "--strategy", game]).results[0];
    assert.equal(ask(["verify", game, file(result)]).status, "valid");
    for (const [move, message] of [
        [-1, 'the move "-1" loses'],
        [7, 'the move "7" is illegal'],
    ])
        for (const command of ["verify", "render"]) {
            const answer = ask([command, game, file({ ...result, move })]);
            assert.deepEqual([answer.status, answer.message], ["invalid", message]);
        }
});

test("a winning move need not be the strategy's own", () => {
    const game = file("qbf\nexists a, b. a xor b");
    const result = ask(["solve", "--strategy", game]).results[0];
    assert.equal(ask(["verify", game, file({ ...result, move: -result.move })]).status, "valid");
});

test("a QBF without quantifiers is still one after QDIMACS", () => {
    const puzzle = { type: "qbf", variables: 2, prefix: [], clauses: [[1, 2]], history: [-1] };
    const { out } = run(["convert", file(puzzle), "--format=qdimacs"]);
    assert.deepEqual(JSON.parse(run(["convert", "-"], out).out), puzzle);
});

test("a formula is not written as text that would be read as something else", () => {
    for (const [expression, cause] of [
        ["a & # \0\nb", "a null or a carriage return"],
        ["a & b # \r& c", "a null or a carriage return"],
        ["a &\ncnf\n& b", 'a line "cnf", which would start a puzzle'],
        ["version:", "this formula as it is typed"],
        ["a # 1 0", "this formula as it is typed"],
        ["a # 1 0\b", "this formula as it is typed"],
    ])
        refused(
            ["convert", "-", "--format=text"],
            new RegExp(`^-:1:1: the text format cannot hold ${cause}`),
            JSON.stringify({ type: "cnf", expression }),
        );
});

test("a typed formula is written with spaces for its control characters", () => {
    const puzzle = JSON.stringify({ type: "cnf", expression: "a\v&\fb # \x0e\x9b.\n&\tc # \b" });
    assert.equal(run(["convert", "-", "--format=text"], puzzle).out, "cnf\na & b #   .\n&\tc #\n");
});

// It takes the resident size, which a sanitized build does not watch.
test("play keeps to --memory on millions of variables", { skip: SANITIZED }, () => {
    const done = run(["play", file("p cnf 5000000 1\n1 0\n"), "--json", "--memory=16"]);
    assert.match(done.err, /stopped at the memory limit/);
    assert.equal(done.status, 3);
});

test("play shows a typed formula without its control characters", () => {
    const { out } = run(["play", file("cnf\na\v|\tb # \x1bc\n")]);
    assert.match(out, /^ {2}a \| b # {2}c$/m);
});

test("verify takes what solve prints, whatever the puzzle's name looks like", () => {
    for (const name of [
        "[1] Easy, short",
        "[null]",
        "Game: player A",
        "A: player 2",
        "1. One",
        "#1",
    ])
        for (const puzzle of [
            { type: "rush-hour", name, board: ["AA."] },
            { type: "qbf", name, expression: "exists a. a" },
        ]) {
            const solution = file(run(["solve", file(puzzle)]).out);
            assert.equal(ask(["verify", file(puzzle), solution]).status, "valid", name);
        }
});

test("a name with a subscript too large for a bus is a signal of its own", () => {
    const { out } = run(["render", file("aag 1 1 0 1 0\n2\n2\ni0 n[65536]\n"), "--solved"]);
    assert.match(out, />n\[65536\]</);
});
