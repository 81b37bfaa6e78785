// The census, and shards.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { plainCensus } from "./support/census.js";
import { GADGETRY, ask, file, parseLines, refused, run, scratch } from "./support/command.js";

const at = (name) => path.join(scratch, name);
const read = (name) => fs.readFileSync(at(name), "utf8");
const lines = (text) => text.trimEnd().split("\n");

test("the census lists boards that need the moves it says", () => {
    refused(["census"], /needs --size/);
    assert.equal(lines(run(["census", "--size", "4"]).out).length, 32);
    const rows = run(["census", "--size", "5x4", "--walls", "1", "--json"]).out;
    assert.ok(parseLines(rows).some(({ board }) => board.join("").includes("x")));
    assert.deepEqual(
        ask(["solve", "-"], rows).results.map(({ solution }) => solution.length),
        parseLines(rows).map(({ meta }) => meta.moves),
    );
});

test("the census agrees with its plain twin", () => {
    for (const [height, width, walls] of [
        [4, 4, 0],
        [5, 3, 1],
    ]) {
        const { results } = ask(["census", "--size", `${height}x${width}`, "--walls", `${walls}`]);
        assert.deepEqual(
            results.map(({ meta }) => `${meta.moves} ${meta.states}`).sort(),
            plainCensus(height, width, walls).sort(),
        );
    }
});

test("a census that is killed again and again equals an undisturbed one", () => {
    const args = ["census", "--size", "5", "--threads", "2"];
    const whole = run(args).out;
    assert.equal(lines(whole).length, 1730);
    let kills = 0;
    for (let timeout = 7; ; timeout = Math.ceil(timeout * 1.4), kills++) {
        const options = { timeout, killSignal: "SIGKILL" };
        const done = spawnSync(GADGETRY, [...args, "-o", at("five")], options);
        if (done.signal === "SIGKILL") continue;
        assert.equal(done.status, 0, String(done.stderr));
        break;
    }
    assert.ok(kills > 0);
    assert.equal(read("five"), whole);
});

test("shards run by GNU parallel merge into the whole", () => {
    const batch = file(run(["generate", "cnf", "--count", "7", "--json"]).out);
    const jobs = {
        census: "census --size 4 --walls 1",
        made: "generate qbf --count 7",
        counted: `count ${batch}`,
    };
    for (const [name, job] of Object.entries(jobs)) {
        execSync(`parallel ${GADGETRY} ${job} --shard {}/3 -o ${at(name)}-{} ::: 0 1 2`);
        const merged = run(["merge", ...[2, 0, 1].map((i) => at(`${name}-${i}`))]);
        assert.equal(merged.status, 0, merged.err);
        assert.equal(merged.out, run(job.split(" ")).out);
    }
    const [a, b, c] = [0, 1, 2].map((i) => at(`census-${i}`));
    refused(["merge", a, c], /shard 1 of 3 is missing/);
    refused(["merge", a, b, b, c], /shard 1 is repeated/);
    refused(["merge", a, b, at("made-2")], /another job/);
    fs.truncateSync(c, fs.statSync(c).size - 1);
    refused(["merge", a, b, c], /shard 2 is cut short/);
});
