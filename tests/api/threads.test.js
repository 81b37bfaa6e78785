// All the code that runs on several threads, briefly, so that a build with TSan can afford it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import {
    GADGETRY,
    SANITIZED,
    ask,
    file,
    jsonLines,
    parseLines,
    run,
    scratch,
} from "../support/command.js";
import { crossword } from "../oracles/crosswords.js";
import { Random, times } from "../support/random.js";

const SECONDS = SANITIZED ? "2" : "0.5";
const THREADS = ["--threads", "4"];
const example = (name) => `examples/${name}.txt`;
const endless = crossword({ height: 1, width: 3000, rows: "(.*)(.*)(.*)\\3\\2\\1", columns: "" });

function sameAsOneThread(args, status = 0) {
    const alone = run([...args, "--threads", "1"]);
    assert.equal(alone.status, status, alone.err);
    assert.deepEqual(run([...args, ...THREADS]), alone, args.join(" "));
    return alone.out;
}

test("batches of every type, with errors among them", () => {
    const puzzles = ["square", "hexagon", "traffic", "cards", "formula"].map(example);
    const games = ["regex-game", "card-game", "quantified"].map(example);
    const broken = [file("{"), file(crossword({ rows: ["("], columns: [""] })), "no such file"];
    const mixed = times(3, () => [...puzzles, ...broken, ...games]).flat();
    const batch = file(run(["convert", ...puzzles, ...games]).out.repeat(2) + "{}\n");
    for (const command of ["solve", "count", "hint", "analyze", "convert"]) {
        sameAsOneThread([command, "--json", ...(command === "hint" ? [batch] : mixed)], 2);
    }
    sameAsOneThread(["solve", "--strategy", ...games, ...games]);
    sameAsOneThread(["solve", "--via", "cards", ...times(4, () => example("formula"))]);
    sameAsOneThread(["reduce", "--to", "rush-hour", ...times(4, () => example("clauses"))], 0);
});

test("batches that share their solutions, or a worksheet", () => {
    const batch = file(
        run(["convert", ...["square", "traffic", "cards"].map(example)]).out.repeat(4),
    );
    sameAsOneThread(["verify", batch, file(sameAsOneThread(["solve", "--json", batch]))]);
    sameAsOneThread(["render", "--solved", batch]);
    const open = crossword({ height: 3, width: 3, rows: "[AB]*", columns: "" });
    sameAsOneThread(["solve", "--all", file(times(4, () => open))]);
});

test("generating, with solutions and receipts", () => {
    for (const what of [
        "regex-crossword --size 3",
        "rush-hour --size 5 --moves 4",
        "crozzle examples/dictionary.txt --words 4 --size 6",
        "card-game --size 4x3",
        "regex-game --size 2",
        "cnf --answer any",
    ]) {
        const [alone, together] = ["1", "4"].map((threads) => {
            const [out, key] = ["out", "key"].map((name) => path.join(scratch, name));
            const options = ["--count", "8", "--shard", "0/2", "-o", out, "--solutions", key];
            const done = run(["generate", ...what.split(" "), ...options, "--threads", threads]);
            assert.equal(done.status, 0, done.err);
            return [out, key, `${out}.receipt`].map((name) => fs.readFileSync(name, "utf8"));
        });
        assert.deepEqual(together, alone, what);
    }
});

test("a census, with a checkpoint", () => {
    const checkpoint = ["--checkpoint", path.join(scratch, "checkpoint")];
    sameAsOneThread(["census", "--size", "4", "--walls", "1", ...checkpoint]);
    assert.equal(
        run(["census", "--size", "6", "--time", "0.3", ...checkpoint, ...THREADS]).status,
        3,
    );
});

test("threads share a Crozzle, while one of them tries for a proof", () => {
    const short = file(fs.readFileSync(example("words"), "utf8").split(",").slice(0, 15).join());
    for (const args of [[example("words")], [example("words"), "--goal", "900"], [short]]) {
        const result = ask(["solve", ...args, "--time", SECONDS, ...THREADS]);
        if (args.includes("--goal")) assert.equal(result.status, "unknown");
        else assert.equal(ask(["verify", args[0], file(result.results[0])]).score, result.score);
    }
});

test("limits unwind on every thread", () => {
    const batch = file(times(6, () => endless));
    sameAsOneThread(["solve", batch, "--time", "0.05"], 3);
    sameAsOneThread(["solve", batch, "--memory", "8"], 3);
    assert.equal(run(["census", "--size", "7", "--memory", "20", ...THREADS]).status, 3);
    assert.equal(
        run(["solve", example("words"), "--memory", "2", "--time", "1", ...THREADS]).err,
        "",
    );
});

test("Ctrl-C stops every thread", async () => {
    const puzzles = [crossword({ rows: ["A"], columns: [""] }), ...times(8, () => endless)];
    const child = spawn(GADGETRY, ["solve", "--json", ...THREADS, file(jsonLines(puzzles))]);
    let [out, err] = ["", ""];
    child.stdout.on("data", (chunk) => (out += chunk)).once("data", () => child.kill("SIGINT"));
    child.stderr.on("data", (chunk) => (err += chunk));
    const [status] = await once(child, "close");
    const messages = parseLines(out).map(({ message }) => message);
    assert.deepEqual(
        [status, err, messages],
        [3, "", [undefined, ...times(8, () => "interrupted")]],
    );
});

test("progress comes from several threads", async () => {
    const random = new Random(1);
    const literal = () => random.between(1, 1000) * random.pick([1, -1]);
    const hard = file({ type: "cnf", clauses: times(4300, () => times(3, literal)) });
    for (const [args, lines] of [
        [`solve ${times(4, () => hard).join(" ")}`, 6],
        ["census --size 5 --walls 4", 2],
    ]) {
        // Only a terminal is shown progress. Its user presses Ctrl-C after a few lines.
        const command = `exec '${GADGETRY}' ${args} ${THREADS.join(" ")}`;
        const child = spawn("script", ["-qec", command, "/dev/null"], { timeout: 120000 });
        let shown = "";
        const isEnough = () => shown.split("\x1b[K").length > lines;
        child.stdout.on("data", (chunk) => {
            const wasEnough = isEnough();
            shown += chunk;
            if (isEnough() && !wasEnough) child.stdin.write("\x03");
        });
        const [status] = await once(child, "close");
        assert.match(shown, /interrupted/);
        assert.equal(status, 3, shown);
    }
});
