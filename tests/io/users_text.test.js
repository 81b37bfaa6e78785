// Users' text stays text, in a terminal and in a spreadsheet, and comes back as it was.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, file, run } from "../support/command.js";

const STEERING = /[^\P{Cc}\n\t]/u;
const name = "a\x1b[2J\x9b2J\x7f\x07";
const car = (label, row, column, direction) => ({ name: label, row, column, length: 2, direction });
const board = (first, second) => ({
    type: "rush-hour",
    height: 4,
    width: 4,
    target: first,
    cars: [car(first, 1, 0, "horizontal"), car(second, 0, 2, "vertical")],
});
const PUZZLES = [
    {
        type: "regex-crossword",
        rows: ["[\x1b\x9b]\\\x9d"],
        columns: ["\x9b", ""],
        alphabet: "\x1b\x9b\x9d",
    },
    { type: "regex-game", rows: ["\x9b|\x1b"], columns: ["\x1b"] },
    board("r\x9b", "\x90z"),
    { type: "cnf", expression: "a\f& b # \x1b[2J\x9b" },
    { type: "crozzle", height: 2, width: 2, words: ["AB", "BC"] },
].map((puzzle) => ({ ...puzzle, name, meta: { [name]: name } }));

test("no control character reaches the output", () => {
    for (const puzzle of PUZZLES) {
        const path = file(puzzle, `${name}.json`);
        const formats = ["json", "text", "trux", "princeton", "amsterdam", "fogleman", "dimacs"];
        for (const args of [
            ...formats.map((format) => ["convert", "--format", format]),
            ...["solve", "hint", "analyze", "play", "render"].flatMap((command) => [
                [command],
                [command, "--json"],
            ]),
            ["solve", "--strategy"],
            ["reduce", "--to", "cnf", "--explain"],
            ["solve", `--${name}`],
            ["solve", "-o", `/nowhere/${name}`],
        ]) {
            const { out, err } = run([...args, path], `hint\nsolve\n${name}\n`);
            assert.doesNotMatch(out + err, STEERING, `${puzzle.type} ${args}`);
        }
    }
});

test("what is escaped reads back", () => {
    for (const puzzle of PUZZLES) {
        const path = file(puzzle);
        assert.deepEqual(JSON.parse(run(["convert", path]).out), puzzle);
        const text = file(run(["convert", path, "--format", "text"]).out);
        assert.deepEqual(
            [ask(["convert", text]).name, ask(["convert", text]).meta],
            [name, puzzle.meta],
        );
        assert.equal(
            ask(["verify", text, "-"], run(["solve", path]).out).status,
            "valid",
            puzzle.type,
        );
    }
});

test("a car's name is no formula to a spreadsheet", () => {
    for (const label of ["=1+1", "+x", "-x", "@x"]) {
        const table = run(["convert", file(board("X", label)), "--format", "amsterdam"]).out;
        assert.ok(table.includes(`\n'${label},V`), table);
        assert.equal(ask(["convert", "-"], table).cars[1].name, label);
        assert.equal(
            ask(["verify", file(table), "-"], `car,move\n'${label},2\nX,2`).status,
            "valid",
        );
    }
});

test("a null character is a move like any other", () => {
    const game = {
        type: "regex-game",
        rows: ["\\0A", ".."],
        columns: [".*", ".*"],
        alphabet: "\0A",
    };
    const { results } = ask(["play", file(game), "--as", "2"], "undo\nshow\n");
    assert.deepEqual(results.at(-1).moves, ["\0A"]);
    assert.equal(ask(["solve", file({ ...game, history: ["\0A"] })]).status, "solved");
    assert.equal(
        ask(["verify", file(game), "-"], run(["solve", file(game), "--strategy"]).out).status,
        "valid",
    );
});

test("a real number keeps its shortest spelling", () => {
    const meta = '[0.1,0.30000000000000004,-2.5e-7,1e22,3.0,"0.10000000000000001"]';
    assert.ok(
        run(["convert", "-"], `{"type":"cnf","clauses":[],"meta":${meta}}`).out.includes(meta),
    );
});
