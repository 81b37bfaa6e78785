// What every command has in common: usage, exit codes, batches, output files and budgets.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";

import {
    GADGETRY,
    ask,
    file,
    jsonLines,
    parseLines,
    refused,
    run,
    scratch,
} from "../support/command.js";
import { crossword } from "../oracles/crosswords.js";
import { contents, folderWith, inShell } from "../support/processes.js";
import { times } from "../support/random.js";

const oneCell = (row, column = "") => crossword({ rows: [row], columns: [column] });
const solvable = oneCell("A");
const unsolvable = oneCell("A", "B");
const endless = crossword({ height: 1, width: 3000, rows: "(.*)(.*)(.*)\\3\\2\\1", columns: "" });

test("help and version", () => {
    assert.match(run(["--version"]).out, /^gadgetry \d+\.\d+\.\d+\n$/);
    assert.match(run(["--help"]).out, /solve FILE\.\.\.[^]*--unique[^]*regex-crossword/);
    assert.doesNotMatch(run(["count", "-h"]).out, /--unique/);
    refused([], /Usage/);
});

test("wrong usage", () => {
    const one = file(solvable);
    refused(["frobnicate"], /no command frobnicate/);
    refused(["solve"], /solve takes FILE/);
    refused(["verify", one], /verify takes PUZZLE SOLUTION/);
    refused(["solve", one, "--fast"], /no option --fast/);
    refused(["count", one, "--unique"], /count has no option --unique/);
    refused(["solve", one, "--time"], /--time needs a value/);
    for (const value of ["0", "-1", "soon", "nan"])
        refused(["solve", one, "--time", value], /--time/);
    refused(["solve", one, "--size=3x"], /such as 4x5/);
    refused(["solve", one, "--type", "chess"], /no puzzle type "chess"/);
    refused(["convert", one, "--format", "pdf"], /no format "pdf"/);
    assert.equal(run(["--time=1e1", "solve", "--", one]).status, 0);
});

test("an option's value is never taken for a command or another option", () => {
    const cwd = folderWith();
    assert.equal(inShell('exec "$@"', ["-o", "count", "solve", file(solvable)], { cwd }).status, 0);
    assert.match(contents(cwd).count, /^solved/);
    const made = run(["generate", "regex-crossword", "--message", "-h", "--difficulty", "easy"]);
    assert.match(ask(["solve", "-"], made.out).solution.join(""), /^-h/);
    refused(["solve", "--seed", "--version"], /--seed needs a whole number/);
    refused(["solve", file(solvable), "--uniq"], /no option --uniq\n/);
    refused(["solve", "--json=1"], /--json takes no value/);
    refused(["solve", "-x"], /no option -x/);
    refused(["solve", "-o"], /--output needs a value/);
});

test("CaDiCaL's variables in the environment change nothing", () => {
    const cwd = folderWith();
    const args = ["solve", file([1, 2].map(() => ({ type: "cnf", clauses: [[1, 2]] })))];
    assert.deepEqual(inShell('CADICAL_API_TRACE=trace exec "$@"', args, { cwd }), run(args));
    assert.deepEqual(contents(cwd), {});
});

test("files that hold no puzzle", () => {
    refused(["solve", "-"], /^-:1:1: the file is empty/, " \n");
    refused(["solve", "-"], /^-:1:1: the file holds no puzzle/, "[]");
    refused(["solve", "-"], /^-:2:2: the file is not text/, "ab\nc\0");
    refused(["solve", "-"], /^-:1:3: the file mixes UTF-8/, Buffer.from([0xc3, 0xa9, 0x41, 0xe9]));
    refused(["solve", "missing.json"], /^missing.json:1:1: cannot open/);
    refused(["solve", scratch], /cannot read/);
    refused(["solve", file({ ...solvable, version: 2 })], /version 2/);
});

test("an unknown member is a warning", () => {
    const noisy = file({ ...solvable, colour: 1, meta: { colour: 1 } });
    const done = run(["solve", noisy]);
    assert.deepEqual(
        [done.status, done.err.match(/warning: unknown member "colour"/g).length],
        [0, 1],
    );
    assert.equal(run(["solve", noisy, "--quiet"]).err, "");
});

test("a batch keeps its order, and exits with its gravest status", () => {
    const exitOf = (...puzzles) => ask(["solve", "-", "--time", "0.3"], jsonLines(puzzles)).exit;
    assert.equal(exitOf(solvable, unsolvable), 1);
    assert.equal(exitOf(endless, unsolvable), 3);
    assert.equal(exitOf(endless, oneCell("("), solvable), 2);

    const many = times(3000, (i) => oneCell(`${i % 10}`));
    const { results } = ask(["solve", file(many), "--threads", "4"]);
    assert.deepEqual(
        results.map((result) => [result.index, result.solution[0]]),
        many.map((_, i) => [i, `${i % 10}`]),
    );
});

test("a broken line does not stop the rest", () => {
    const good = JSON.stringify(solvable);
    const { results, err } = ask(
        ["solve", "-"],
        [good, good.slice(0, -9), good, "17", good].join("\n"),
    );
    assert.deepEqual(
        results.map((result) => result.status),
        ["solved", "error", "solved", "error", "solved"],
    );
    assert.match(err, /^-:2:\d+: broken JSON.*\n-:4:1: /);
});

test("verify pairs a batch with its results", () => {
    const puzzles = file([oneCell("A"), oneCell("B")]);
    const solved = parseLines(run(["solve", puzzles, "--json"]).out).reverse();
    const { results } = ask(["verify", puzzles, "-"], jsonLines(solved));
    assert.deepEqual(
        results.map((result) => result.valid),
        [true, true],
    );
    assert.equal(ask(["verify", puzzles, "-", "--index", "1"], "B").valid, true);
});

test("an output file is replaced whole, or not at all", () => {
    const target = file("precious");
    assert.equal(run(["convert", file("{"), "-o", target]).status, 2);
    assert.equal(fs.readFileSync(target, "utf8"), "precious");
    const own = file(solvable);
    assert.equal(run(["convert", own, "--format", "text", "-o", own]).status, 0);
    assert.match(fs.readFileSync(own, "utf8"), /^regex-crossword\n/);
    assert.deepEqual(
        fs.readdirSync(scratch).filter((name) => /\.\w{6}$/.test(name)),
        [],
    );
    refused(["solve", own, "-o", "/dev/full"], /cannot write to \/dev\/full/);
    refused(["solve", own, "-o", `${scratch}/no/folder`], /cannot write/);
});

test("clues that explode in a backtracking matcher are answered", () => {
    for (const rows of ["(A*)*B", "(A|A|AA)+B", "(.*)*(.*)*\\2B", "(A?){999999999}B"]) {
        const width = rows.includes("\\") ? 40 : 200;
        const line = file(crossword({ height: 1, width, rows, columns: "A" }));
        assert.equal(ask(["solve", line]).status, "unsolvable", rows);
        assert.equal(ask(["verify", line, "-"], "A".repeat(width)).status, "invalid", rows);
    }
});

test("searches stop at --time and --memory", () => {
    const puzzle = file(endless);
    const text = file("A".repeat(2999) + "B");
    for (const args of [
        ["solve", puzzle],
        ["count", puzzle],
        ["hint", puzzle],
        ["verify", puzzle, text],
    ]) {
        for (const [limit, value] of [
            ["time", "0.2"],
            ["memory", "20"],
        ]) {
            const { status, exit, message } = ask([...args, `--${limit}`, value]);
            assert.deepEqual(
                [status, exit, message],
                ["unknown", 3, `stopped at the ${limit} limit`],
            );
        }
    }
});

test("a count that is cut short gives a lower bound", () => {
    const hard = crossword({
        height: 40,
        width: 40,
        rows: "(?!.*11)[01]*",
        columns: "(?!.*11)[01]*",
    });
    const { status, exact, count, exit } = ask(["count", file(hard), "--time", "2"]);
    assert.deepEqual([status, exact, exit], ["unknown", false, 3]);
    assert.ok(BigInt(count) > 0n);
});

test("Ctrl-C ends a search with unknown", async () => {
    const child = spawn(GADGETRY, ["solve", "--json", "--threads", "1", file([solvable, endless])]);
    let out = "";
    child.stdout.on("data", (chunk) => (out += chunk)).once("data", () => child.kill("SIGINT"));
    const [status] = await once(child, "close");
    assert.deepEqual([status, parseLines(out)[1].message], [3, "interrupted"]);
});
