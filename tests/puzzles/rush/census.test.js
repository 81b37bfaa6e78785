// The census, and shards.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { comparableRows, plainCensus } from "../../oracles/census.js";
import {
    GADGETRY,
    ask,
    drive,
    file,
    parseLines,
    refused,
    run,
    scratch,
} from "../../support/command.js";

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

// A limit of 0 hashes every space. With 40, bitmaps and hash tables take turns, even in one cluster.
const hashedCensuses = (height, width, walls) =>
    drive(
        "census_driver",
        [0, 40].map((bitmap_limit) => ({ height, width, walls, bitmap_limit })),
    );

test("the census agrees with its plain twin, with bitmaps and with hash tables", () => {
    for (const [height, width, walls] of [
        [4, 4, 0],
        [5, 3, 1],
    ]) {
        const expected = plainCensus(height, width, walls).sort();
        const { results } = ask(["census", "--size", `${height}x${width}`, "--walls", `${walls}`]);
        assert.deepEqual(
            results.map(({ meta }) => `${meta.moves} ${meta.states}`).sort(),
            expected,
        );
        for (const { rows } of hashedCensuses(height, width, walls)) {
            const fields = lines(rows).map((row) => row.split(" "));
            assert.deepEqual(
                fields.map(([moves, , states]) => `${Number(moves)} ${states}`).sort(),
                expected,
            );
        }
    }
});

test("hash tables that have to grow give the same rows as bitmaps", () => {
    const expected = comparableRows(run(["census", "--size", "5"]).out);
    // A table first grows at 65 states, and again at 257.
    assert.ok(expected.some((row) => Number(row.split(" ")[2]) > 257));
    for (const { rows } of hashedCensuses(5, 5, 0))
        assert.deepEqual(comparableRows(rows), expected);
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

// As other programs save text.
const COPIES = [
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\uFEFF${text}`,
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
];

test("merge takes copies of shards, and says how others differ", () => {
    const job = ["census", "--size", "4"];
    for (const i of [0, 1]) run([...job, "--shard", `${i}/2`, "-o", at(`copy-${i}`)]);
    const [shard, receipt] = [read("copy-0"), read("copy-0.receipt")];
    const merge = ["merge", at("copy-0"), at("copy-1"), file("", "copy-2.checkpoint")];
    for (const copy of COPIES) {
        file(copy(shard), "copy-0");
        file(copy(receipt), "copy-0.receipt");
        assert.equal(run(merge).out, run(job).out);
    }
    file(`${shard}\n`, "copy-0");
    refused(merge, /shard 0 has been added to/);
    file(shard.replace("AA", "BB"), "copy-0");
    refused(merge, /shard 0 has been changed/);
    file({ ...JSON.parse(receipt), version: 2 }, "copy-0.receipt");
    refused(merge, /receipt:1:\d+: the receipt is in version 2 .* please upgrade/);
});

test("a checkpoint is trusted as far as it is whole", () => {
    // This census is far too long to end here, and a microsecond lets it do nothing new.
    const job = ["census", "--size", "6x5", "--walls", "2", "--threads", "1", "-o", at("long")];
    const resume = (contents) => {
        file(contents, "long.checkpoint");
        return run([...job, "--time", "0.000001"]);
    };
    let saved = "";
    for (let seconds = 0.1; !/^\d.*\n# done[^]*# done/m.test(saved); seconds *= 1.3) {
        assert.equal(run([...job, "--time", `${seconds}`]).status, 3);
        saved = read("long.checkpoint");
    }
    for (const copy of [...COPIES, (text) => `${text}07 AA\0\0\xFF`]) {
        assert.doesNotMatch(resume(copy(saved)).err, /warning/);
        assert.equal(lines(read("long.checkpoint")).at(-1), lines(saved).at(-1));
    }
    assert.match(resume(saved.replace("AA", "BB")).err, /checkpoint:\d+:1: warning: .* changed/);
    assert.doesNotMatch(read("long.checkpoint"), /AA/);
    for (const [contents, cause] of [
        [saved.replace("checkpoint 1", "checkpoint 2"), /version 2 .* please upgrade/],
        [saved.replace("walls 2", "walls 1"), /another census/],
        ["my notes\n", /not a census's checkpoint/],
    ]) {
        file(contents, "long.checkpoint");
        refused(job, cause);
        assert.equal(read("long.checkpoint"), contents);
    }
});

test("a shard is a fair sample even when a row has as many kinds as there are shards", () => {
    // A row of four holds no car, a short one or a long one.
    const { results } = ask(["census", "--size", "6x4", "--shard", "0/3"]);
    const lengths = results.map(({ board }) => board[5].match(/([^.])\1+/)?.[0].length ?? 0);
    assert.deepEqual(new Set(lengths), new Set([0, 2, 3]));
});
