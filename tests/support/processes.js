// The command as a process: in a shell, in a folder of its own, or running while a test watches it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { GADGETRY, SANITIZED, scratch } from "./command.js";

// A folder of its own, whose files all hold "old".
export function folderWith(...names) {
    const folder = fs.mkdtempSync(path.join(scratch, "folder"));
    for (const name of names) fs.writeFileSync(path.join(folder, name), "old");
    return folder;
}

export const contents = (folder) =>
    Object.fromEntries(
        fs.readdirSync(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`, "utf8")]),
    );

// In `script`, "$@" is the command.
export function inShell(script, args, { cwd, input = "" } = {}) {
    const options = { cwd, input, encoding: "utf8", timeout: 120000, killSignal: "SIGKILL" };
    const done = spawnSync("bash", ["-c", script, "bash", GADGETRY, ...args], options);
    assert.equal(done.signal, null, args.join(" "));
    return { status: done.status, out: done.stdout, err: done.stderr };
}

// Starts the command, and waits until it has set up its handlers.
export async function start(args, cwd) {
    const child = spawn(GADGETRY, args, { cwd, timeout: 120000, killSignal: "SIGKILL" });
    const seen = { out: "", err: "" };
    child.stdout.on("data", (chunk) => (seen.out += chunk));
    child.stderr.on("data", (chunk) => (seen.err += chunk));
    const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...seen }));
    const state = (name) =>
        RegExp(`${name}:\\s*(\\S+)`).exec(fs.readFileSync(`/proc/${child.pid}/status`, "utf8"))[1];
    const until = async (condition) => {
        while (!condition()) await sleep(5);
    };
    await until(() => state("Name") === "gadgetry" && BigInt(`0x${state("SigCgt")}`) & 1n);
    // Asleep on two looks in a row, it is waiting for the other end of a pipe.
    const blocked = async () => {
        do await sleep(30);
        while (state("State") !== "S" || (await sleep(30), state("State") !== "S"));
    };
    // By its own clock, so that a busy machine changes nothing.
    const ticks = () => Number(fs.readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" ")[13]);
    const worked = (first = ticks()) => until(() => ticks() > first + (SANITIZED ? 30 : 6));
    return { child, ended, until, blocked, worked };
}
