// scripts/slurm, with stand-ins for sbatch and scontrol that only note their arguments.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { GADGETRY, file, run, scratch } from "../support/command.js";

const SCRIPT = path.resolve("scripts/slurm");
const at = (name) => path.join(scratch, name);
const read = (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), "utf8") : "");

for (const name of ["sbatch", "scontrol"]) {
    file(
        `#!/bin/sh\nprintf '%s\\t' "$@" >>${name}.calls\necho >>${name}.calls\necho '41;site'\n`,
        name,
    );
    fs.chmodSync(at(name), 0o755);
}

const settings = (variables) => ({
    cwd: scratch,
    encoding: "utf8",
    env: { ...process.env, GADGETRY, PATH: `${scratch}:${process.env.PATH}`, ...variables },
});
const asTask = (index) =>
    settings({ SLURM_ARRAY_TASK_ID: `${index}`, SLURM_ARRAY_JOB_ID: "57", SLURM_JOB_ID: "57" });

// The two jobs: sbatch's options for each, and the arguments that it gives the script.
function submit(...args) {
    file("", "sbatch.calls");
    const done = spawnSync(SCRIPT, args, settings());
    assert.equal(done.status, 0, done.stderr);
    return read("sbatch.calls")
        .split("\t\n", 2)
        .map((line) => line.split(`\t${SCRIPT}\t`).map((words) => words.split("\t")))
        .map(([options, args]) => ({ options, args }));
}

test("the tasks and the merge give what one run does", () => {
    const batch = file("..B.AAB...C...C.\n..Z.AAZ.........\n....AA..........\n", "some boards");
    for (const job of [
        ["census", "--size", "4"],
        ["solve", batch],
        ["generate", "cnf", "--count", "3", "--solutions", at("answers")],
    ]) {
        const [array, merge] = submit("2", "the whole", "--time=9", "--array=0-1%1", "--", ...job);
        assert.ok(array.options.includes("--array=0-1") && array.options.includes("--time=9"));
        assert.ok(merge.options.includes("--dependency=afterok:41"));
        assert.doesNotMatch(String(merge.options), /--array/);
        for (const index of [1, 1, 0]) {
            assert.equal(spawnSync(SCRIPT, merge.args, settings()).status, 2);
            assert.equal(spawnSync(SCRIPT, array.args, asTask(index)).status, 0);
        }
        assert.equal(spawnSync(SCRIPT, merge.args, settings()).status, 0);
        const answers = read("answers");
        assert.equal(read("the whole"), run(job).out);
        assert.equal(read("answers"), answers);
    }
});

test("a task that fails holds back the merge, and its folder takes no other command", () => {
    const [array] = submit("2", "broken", "--", "census", "--size", "99");
    assert.equal(spawnSync(SCRIPT, array.args, asTask(0)).status, 1);
    const other = spawnSync(SCRIPT, ["2", "broken", "--", "census", "--size", "4"], settings());
    assert.match(other.stderr, /shards of another command/);
});

test("a census task near its time limit saves its work and is requeued", async () => {
    const [array] = submit("1", "long", "--", "census", "--size", "6x5", "--walls", "2");
    const unitsDone = () =>
        Number(
            [...read("long.shards/part-0.checkpoint").matchAll(/^# done (\d+) /gm)].at(-1)?.[1] ??
                0,
        );
    for (const signal of ["SIGTERM", "SIGUSR1"]) {
        const before = unitsDone();
        const task = spawn(SCRIPT, array.args, { ...asTask(0), stdio: "ignore" });
        const ended = once(task, "exit");
        while (unitsDone() <= before && task.exitCode === null) await setTimeout(10);
        task.kill(signal);
        assert.deepEqual(await ended, [1, null]);
        assert.equal(read("scontrol.calls"), signal === "SIGUSR1" ? "requeue\t57_0\t\n" : "");
    }
});
