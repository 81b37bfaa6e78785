// Runs the built command and the drivers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const build = path.resolve(process.env.GADGETRY_BUILD ?? "build");
export const GADGETRY = path.join(build, "gadgetry");
export const SANITIZED = Boolean(process.env.GADGETRY_SANITIZE);
// Another CaDiCaL than Debian's, which may find other solutions, and may be a shared library.
export const OTHER_CADICAL = !(process.env.GADGETRY_CADICAL ?? "/usr/lib").startsWith("/usr/lib");

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "gadgetry-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export const jsonLines = (values) => values.map((value) => JSON.stringify(value) + "\n").join("");
export const parseLines = (text) =>
    text
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));

let fileCount = 0;

// Writes text, bytes, or any other value as JSON, and returns the path.
export function file(contents, name = `file${fileCount++}`) {
    const where = path.join(scratch, name);
    const raw = typeof contents === "string" || Buffer.isBuffer(contents);
    fs.writeFileSync(where, raw ? contents : JSON.stringify(contents));
    return where;
}

function spawn(program, args, input) {
    const done = spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 30 });
    assert.equal(done.signal, null, `${args.join(" ")}: ${done.stderr}`);
    assert.doesNotMatch(done.stderr, /Sanitizer|runtime error|internal error/);
    return { status: done.status, out: done.stdout, err: done.stderr };
}

export const run = (args, input = "") => spawn(GADGETRY, args, input);

// With --json: the exit status, all the results, and the first one's members.
export function ask(args, input) {
    const done = run([...args, "--json"], input);
    const results = parseLines(done.out);
    return { ...results[0], exit: done.status, err: done.err, results };
}

// One command on many puzzles; the results of each.
export function askEach(args, puzzles) {
    const grouped = puzzles.map(() => []);
    for (const result of ask([...args, "-"], jsonLines(puzzles)).results)
        grouped[result.index].push(result);
    return grouped;
}

export function drive(name, questions) {
    const done = spawn(path.join(build, "tests", name), [], jsonLines(questions));
    assert.equal(done.status, 0, done.err);
    return parseLines(done.out);
}

// Asserts that a command is refused, with this place and cause on standard error.
export function refused(args, pattern, input) {
    const done = run(args, input);
    assert.match(done.err, pattern);
    assert.equal(done.status, 2, done.err);
}

// The folder of other people's puzzles. Without it the whole test file is skipped.
export function sharedData(folder) {
    const where = path.resolve(process.env.GADGETRY_DATA ?? "../shared/data", folder);
    if (!fs.existsSync(where)) {
        console.log(`skipped: there is no ${where}`);
        process.exit(77);
    }
    return where;
}
