// Colour in the terminal.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { file, GADGETRY, refused, run } from "../support/command.js";

const SOLVE = ["solve", "examples/traffic.txt"];
const isColoured = (text) => text.includes("\x1b[1;34msolved\x1b[0m");

// What the command writes to a terminal.
function onTerminal(args, variables = {}) {
    const command = [GADGETRY, "--quiet", ...args].map((word) => `'${word}'`).join(" ");
    const done = spawnSync("script", ["-qec", command, "/dev/null"], {
        env: { PATH: process.env.PATH, TERM: "xterm", ...variables },
        encoding: "utf8",
    });
    assert.equal(done.status, 0, done.stdout);
    return done.stdout.replaceAll("\r\n", "\n");
}

test("a terminal gets colour, unless the environment or an option refuses it", () => {
    const plain = run(SOLVE).out;
    assert.equal(plain, stripVTControlCharacters(plain));
    assert.ok(isColoured(onTerminal(SOLVE)));
    assert.ok(isColoured(onTerminal([...SOLVE, "--color", "auto"], { NO_COLOR: "" })));
    assert.equal(onTerminal(SOLVE, { NO_COLOR: "1" }), plain);
    assert.equal(onTerminal(SOLVE, { TERM: "dumb" }), plain);
    assert.equal(onTerminal([...SOLVE, "--color", "never"]), plain);
});

test("--color always overrides a pipe and NO_COLOR", () => {
    assert.ok(isColoured(run([...SOLVE, "--color", "always"]).out));
    assert.ok(isColoured(onTerminal([...SOLVE, "--color=always"], { NO_COLOR: "1" })));
    refused([...SOLVE, "--color", "blue"], /--color takes always, never or auto/);
});

test("files, JSON, puzzles and pictures have none", () => {
    const where = file("");
    onTerminal([...SOLVE, "-o", where]);
    assert.equal(fs.readFileSync(where, "utf8"), run(SOLVE).out);
    for (const args of [["solve", "--json"], ["render"], ["convert", "--format", "text"]])
        assert.equal(onTerminal([...args, SOLVE[1]]), run([...args, SOLVE[1]]).out);
});

test("colour adds nothing else, and a coloured solution is still a solution", () => {
    for (const [name, moves] of Object.entries({ traffic: "C-1\n", square: "row 1 CAT\n" })) {
        const puzzle = `examples/${name}.txt`;
        const coloured = run(["play", puzzle, "--color", "always"], moves).out;
        assert.notEqual(coloured, stripVTControlCharacters(coloured));
        assert.equal(stripVTControlCharacters(coloured), run(["play", puzzle], moves).out);
        const solution = file(run(["solve", puzzle, "--color", "always"]).out);
        assert.equal(run(["verify", puzzle, solution]).status, 0);
    }
});
