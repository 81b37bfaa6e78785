// Playing in the terminal.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ask, file, refused, run, scratch } from "../support/command.js";

const play = (puzzle, lines, ...options) =>
    ask(["play", puzzle, ...options], lines.join("\n") + "\n").results;

const PUZZLES = {
    crossword: [
        { type: "regex-crossword", rows: ["AB", "C "], columns: ["AC", "B."] },
        ["row 1 AB", "2 1 C", '2 2 " "'],
        "3 1 A",
        /row from 1 to 2/,
    ],
    rush: [
        { type: "rush-hour", board: ["..B.", "AAB.", "....", "...."] },
        ["b down 2", "A+2"],
        "A+1",
        /car B/,
    ],
    crozzle: [
        { type: "crozzle", height: 4, width: 4, words: ["SAVE", "SO"], goal: 36 },
        ["save 1 1 across", "SO 1 1 down"],
        "SAVE 1 2 across",
        /runs off/,
    ],
    cards: [{ type: "cards", cards: ["#/o", "#/o"] }, ["keep", "flip 2"], "flip 3", /no card "3"/],
    cnf: [{ type: "cnf", expression: "a xor b" }, ["a=true", "!b"], "c", /no variable "c"/],
};

for (const [name, [puzzle, moves, illegal, why]] of Object.entries(PUZZLES))
    test(`${name}: moves, an illegal one, undo, redo, hints, saving and resuming`, () => {
        const where = file(puzzle);
        const results = play(where, [illegal, "hint", ...moves, "undo", "redo", "restart"]);
        assert.equal(results[1].status, "invalid");
        assert.match(results[1].message, why);
        assert.deepEqual(results[1].position, results[0].position);
        assert.equal(results[2].hint.solvable, true);
        assert.deepEqual(
            results.slice(-5).map(({ over }) => over),
            [false, true, false, true, false],
        );
        assert.deepEqual(results.at(-1).position, results[0].position);

        const saved = path.join(scratch, `saved ${name}.json`);
        assert.match(
            run(["play", where], `help\nsolve\n${moves[0]}\nsave ${saved}\nquit\n${moves[1]}\n`)
                .out,
            /undo.*\nSolved/s,
        );
        assert.deepEqual(play(saved, ["undo"])[1].position, results[0].position);
        assert.match(run(["play", saved], moves.slice(1).join("\n")).out, /Solved!\n$/);
        assert.deepEqual([ask(["solve", saved]).exit, ask(["solve", saved]).err], [0, ""]);
    });

test("clues show how they stand", () => {
    const [, { clues }] = play(
        file({ type: "regex-crossword", rows: ["AB", "CD"], columns: ["A.", "X."] }),
        ["row 1 AB"],
    );
    assert.deepEqual(
        clues.map(({ state }) => state),
        ["satisfied", "possible", "possible", "broken"],
    );
});

test("the computer wins what can be won, on either side", () => {
    const stack = "examples/card-game.txt";
    for (const first of ["keep", "flip"])
        for (const second of ["k", "f"])
            assert.equal(play(stack, [first, second], "--as", "2").at(-1).winner, 1);
    assert.equal(play(stack, ["keep", "flip", "keep"]).at(-1).winner, 2);
    assert.equal(play("examples/quantified.txt", ["x2=false"], "--as", "forall").at(-1).winner, 1);
    assert.equal(play("examples/regex-game.txt", [], "--as", "neither")[0].winner, 1);
    refused(["play", stack, "--as", "rose"], /--as takes 1 or cover/);
    refused(["play", "examples/cards.txt", "--as", "1"], /--as is for games/);
});

test("undo takes back the computer's reply too", () => {
    const results = play("examples/card-game.txt", ["undo", "flip", "undo", "redo"], "--as", "2");
    assert.deepEqual(
        results.map(({ moves }) => moves.length),
        [1, 1, 3, 1, 3],
    );
    assert.equal(results[1].status, "invalid");
});

test("two people play, and a saved game is a position", () => {
    const game = file({ type: "regex-game", rows: ["0|1", "1"], columns: ["01"], alphabet: "01" });
    const saved = path.join(scratch, "game.json");
    const { out } = run(["play", game, "--as", "both", "-o", saved], "hint\n2\n0\n0\n01\n");
    assert.match(out, /Hint: "[01]" at row 1 wins.*not in the alphabet.*does not match \/01\//s);
    assert.deepEqual(JSON.parse(fs.readFileSync(saved, "utf8")).history, ["0", "1"]);
    assert.equal(ask(["solve", saved]).move, "");
    assert.match(run(["play", saved], "\n0\n").out, /player 1 \(Rose\) wins.*the game is over/s);
});

test("play takes one puzzle", () => {
    const two = file('{"type":"cards","cards":["#/#"]}\n{"type":"cards","cards":["o/#"]}\n');
    refused(["play", two], /holds 2 puzzles; choose one with --index/);
    assert.equal(play(two, ["keep"], "--index", "1")[1].over, false);
});
