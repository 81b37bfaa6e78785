// When the world fails the command: a full disk, a closed pipe, a signal, too little memory.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { SANITIZED, file, parseLines, run } from "../support/command.js";
import { crossword } from "../oracles/crosswords.js";
import { contents, folderWith, inShell, start } from "../support/processes.js";
import { Random, times } from "../support/random.js";

const random = new Random(1);
const literal = (variables) => random.between(1, variables) * (random.chance(0.5) ? 1 : -1);
const formula = (variables, clauses) => ({
    type: "cnf",
    variables,
    clauses: times(clauses, () => times(3, () => literal(variables))),
});

const easy = crossword({ rows: ["A"], columns: [""] });
const hard = formula(1500, 6500);
const hardFile = file(hard);
const open = file(crossword({ height: 6, width: 6, rows: "[AB]*", columns: "" }));
const endless = file(
    crossword({ height: 1, width: 3000, rows: "(.*)(.*)(.*)\\3\\2\\1", columns: "" }),
);

test("a full disk is an error with a message", () => {
    for (const args of [
        ["solve", file(easy)],
        ["solve", open, "--all"],
        ["generate", "cards", "--count", "1000000"],
        ["census", "--size", "4"],
        ["play", file(easy)],
    ]) {
        const { status, err } = inShell('exec "$@" >/dev/full', args);
        assert.equal(err, "gadgetry: cannot write to standard output: No space left on device\n");
        assert.equal(status, 2);
    }
});

test("a file that cannot be written whole is left as it was", () => {
    const large = file({ ...easy, meta: "x".repeat(2000) });
    const many = file(times(1500, () => easy));
    const shard = ["--shard", "0/2", "-o", "out"];
    for (const [failed, args, input] of [
        ["out", ["solve", open, "--all", "-o", "out"]],
        ["out", ["convert", large, "-o", "out"]],
        ["out", ["solve", many, ...shard]],
        ["out", ["play", large, "-o", "out"]],
        ["out", ["play", large], "save out\n"],
        ["key", "generate cnf --variables 400 --clauses 1 -o out --solutions key".split(" ")],
    ]) {
        const cwd = folderWith("out", "key", "out.receipt");
        const { status, err } = inShell('ulimit -f 1; exec "$@"', args, { cwd, input });
        assert.equal(err, `gadgetry: cannot write to ${failed}: File too large\n`, args.join(" "));
        assert.equal(status, 2);
        assert.deepEqual(contents(cwd), { out: "old", key: "old", "out.receipt": "old" });
    }
});

test("a receipt that cannot be written is an error", () => {
    const cwd = folderWith();
    fs.symlinkSync("/dev/full", `${cwd}/out.receipt`);
    const args = ["solve", file(easy), "--shard", "0/1", "-o", "out"];
    const { status, err } = inShell('exec "$@"', args, { cwd });
    assert.match(err, /^gadgetry: cannot write to out.receipt: No space/);
    assert.deepEqual([status, fs.readdirSync(cwd)], [2, ["out", "out.receipt"]]);
});

test("a census whose checkpoint filled the disk resumes from what was saved", () => {
    const cwd = folderWith("out");
    const args = ["census", "--size", "4x5", "-o", "out"];
    const { status, err } = inShell('ulimit -f 2; exec "$@"', args, { cwd });
    assert.match(err, /^gadgetry: cannot write to out.checkpoint: File too large\n/);
    assert.deepEqual([status, contents(cwd).out], [2, "old"]);
    assert.equal(inShell('exec "$@"', args, { cwd }).status, 0);
    assert.deepEqual(contents(cwd), { out: run(args.slice(0, 3)).out });
});

test("a closed pipe ends the command quietly, even in a search", () => {
    for (const args of [
        ["solve", open, "--all"],
        ["solve", file([easy, hard])],
        ["generate", "cards", "--count", "1000000", "--solutions", "key"],
    ]) {
        const cwd = folderWith("key");
        const { out, err } = inShell('"$@" | head -1 >/dev/null; echo $PIPESTATUS', args, { cwd });
        assert.deepEqual([out, err, contents(cwd)], ["141\n", "", { key: "old" }]);
    }
});

test("Ctrl-C and SIGTERM stop each kind of search like a limit", async () => {
    const words = path.resolve("examples/words.txt");
    const kinds = [
        [3, ["solve", hardFile]],
        [3, ["solve", hardFile, "--via", "cards"]],
        [3, ["count", hardFile]],
        [3, ["hint", hardFile]],
        [3, ["analyze", endless]],
        [3, ["verify", endless, file("A".repeat(2999) + "B")]],
        [0, ["solve", words, "--time", "1000"]],
    ];
    for (const [index, [expected, args]] of kinds.entries()) {
        const cwd = folderWith("out");
        const { child, ended, worked } = await start([...args, "--json", "-o", "out"], cwd);
        await worked();
        child.kill(index % 2 ? "SIGINT" : "SIGTERM");
        assert.equal((await ended).status, expected, args.join(" "));
        const { "out.partial": out, ...others } = contents(cwd);
        assert.deepEqual(others, { out: "old" });
        if (expected) assert.equal(JSON.parse(out).message, "interrupted");
        else assert.equal(run(["verify", words, `${cwd}/out.partial`]).status, 0);
    }
});

test("a stop that leaves nothing to write keeps the old file", async () => {
    for (const [args, ...beside] of [
        [["generate", "rush-hour", "--moves", "1000"]],
        [["render", hardFile, "--solved"]],
        [["census", "--size", "6"], "out.checkpoint"],
    ]) {
        const cwd = folderWith("out");
        const { child, ended, worked } = await start([...args, "-o", "out"], cwd);
        await worked();
        child.kill("SIGTERM");
        const { status, err } = await ended;
        assert.match(err, /interrupted/);
        assert.deepEqual([status, contents(cwd).out], [3, "old"]);
        assert.deepEqual(fs.readdirSync(cwd), ["out", ...beside]);
    }
});

test("a stop keeps whole puzzles with their solutions, and a hangup keeps the old files", async () => {
    const args = ["generate", "cards", "--count", "1000000", "--json", "-o", "out"];
    for (const signal of ["SIGINT", "SIGHUP"]) {
        const cwd = folderWith("out", "key");
        const { child, ended, until } = await start([...args, "--solutions", "key"], cwd);
        const isWritten = (name) => fs.statSync(`${cwd}/${name}`, { throwIfNoEntry: false })?.size;
        await until(() => fs.readdirSync(cwd).filter(isWritten).length === 4);
        child.kill(signal);
        const done = await ended;
        if (signal === "SIGHUP") {
            assert.deepEqual([done.signal, contents(cwd)], [signal, { out: "old", key: "old" }]);
        } else {
            assert.deepEqual(
                [done.status, contents(cwd).out, contents(cwd).key],
                [3, "old", "old"],
            );
            assert.equal(run(["verify", `${cwd}/out.partial`, `${cwd}/key.partial`]).status, 0);
        }
    }
});

test("a stop ends a wait for input, and a game is saved", async () => {
    for (const [signal, args] of [
        ["SIGINT", ["solve", "-"]],
        ["SIGTERM", ["verify", file(easy), "-"]],
        ["SIGINT", ["play", file(easy), "-o", "game"]],
        ["SIGTERM", ["play", file(easy), "-o", "game"]],
    ]) {
        const cwd = folderWith();
        const { child, ended, blocked } = await start(args, cwd);
        await blocked();
        child.kill(signal);
        assert.equal((await ended).status, 3, args.join(" "));
        if (args[0] === "play") assert.deepEqual(JSON.parse(contents(cwd).game).rows, ["A"]);
    }
});

test("in a game Ctrl-C ends a search, and SIGTERM the game too", async () => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
        const { child, ended, blocked, worked } = await start(["play", hardFile, "--json"]);
        await blocked();
        child.stdin.end("solve\nshow\n");
        await worked();
        child.kill(signal);
        const { status, out } = await ended;
        assert.deepEqual(
            [status, ...parseLines(out).map((result) => result.status)],
            signal === "SIGINT" ? [0, "playing", "unknown", "playing"] : [3, "playing", "unknown"],
        );
    }
});

test("after a stop a slow reader gets whole lines, and a stuck one is given up", async () => {
    for (const isStuck of [false, true]) {
        const { child, ended, blocked } = await start(["solve", open, "--all", "--json"]);
        child.stdout.pause();
        await blocked();
        child.kill("SIGTERM");
        await (isStuck ? once(child, "exit") : sleep(100));
        child.stdout.resume();
        const { status, out, err } = await ended;
        assert.deepEqual([status, err], [3, ""]);
        if (!isStuck) assert.equal(parseLines(out).at(-1).message, "interrupted");
    }
});

// A sanitiser needs far more address space than this.
test("without --memory a search stops before the machine's runs out", { skip: SANITIZED }, () => {
    const large = file(formula(200000, 300000));
    for (const args of [
        ["solve", endless],
        ["solve", large],
        ["solve", file(run(["convert", large, "--format", "dimacs"]).out)],
        ["census", "--size", "8"],
    ]) {
        const { status, out, err } = inShell('ulimit -v 50000; exec "$@"', args);
        assert.match(out + err, /^(unknown:|gadgetry: census) stopped at the memory limit/);
        assert.equal(status, 3);
    }
});
