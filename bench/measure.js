// Timing whole processes, and printing the results beside their targets.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "gadgetry-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/**
 * @typedef {object} Run
 * @property {number} seconds on the wall clock
 * @property {number} cpuSeconds
 * @property {number} megabytes at the peak
 * @property {boolean} finished within the time allowed
 * @property {string} output
 * @property {string} messages
 */

/**
 * Runs a command once, under GNU time.
 * @param {string[]} command
 * @param {number} limit in seconds
 * @param {number[]} answers the exit statuses that are not faults
 * @returns {Run}
 */
export function runOnce(command, limit, answers = [0, 1]) {
    const figures = path.join(scratch, "time");
    const timed = ["-q", "-o", figures, "-f", "%U %S %M", "timeout", `${limit}`, ...command];
    const start = performance.now();
    const done = spawnSync("/usr/bin/time", timed, { encoding: "utf8", maxBuffer: 1 << 30 });
    const seconds = (performance.now() - start) / 1000;
    const finished = done.status !== 124;
    if (done.error || (finished && !answers.includes(done.status ?? -1)))
        throw new Error(`${command.join(" ")} failed: ${done.error ?? done.stderr}`);
    const [user, system, kilobytes] = fs.readFileSync(figures, "utf8").split(" ").map(Number);
    return {
        seconds: finished ? seconds : limit,
        cpuSeconds: user + system,
        megabytes: kilobytes / 1024,
        finished,
        output: done.stdout,
        messages: done.stderr,
    };
}

/**
 * Like runOnce, but a command that ends within two seconds gets the median of many runs.
 * @param {string[]} command
 * @param {number} limit in seconds
 * @returns {Run}
 */
export function measure(command, limit) {
    const first = runOnce(command, limit);
    if (first.seconds > 2) return first;
    const figures = path.join(scratch, "hyperfine.json");
    const runs = Math.min(300, Math.max(5, Math.round(1 / first.seconds)));
    const quoted = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
    const options = ["-N", "-i", "--runs", `${runs}`, "--export-json", figures];
    execFileSync("hyperfine", [...options, quoted], { stdio: "ignore" });
    const [result] = JSON.parse(fs.readFileSync(figures, "utf8")).results;
    return { ...first, seconds: result.median, cpuSeconds: result.user + result.system };
}

/** @param {number} seconds */
export const duration = (seconds) =>
    seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toPrecision(3)} s`;

/**
 * A row of a Markdown table.
 * @param {(string | number)[]} cells
 */
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} titles */
export function printHeader(...titles) {
    printRow(...titles);
    printRow(...titles.map(() => "---"));
}

/**
 * Words for a target. A miss also makes the benchmark exit with 1.
 * @param {string} target
 * @param {boolean} met
 */
export function verdict(target, met) {
    if (!met) process.exitCode = 1;
    return `${target}: ${met ? "met" : "MISSED"}`;
}

export const GADGETRY = "build/gadgetry";

/** Another build to compare with, such as an earlier release. */
export const { BASELINE } = process.env;

/**
 * How many times as fast we are as the baseline, if there is one.
 * @param {number} ours our seconds
 * @param {(program: string) => number} time gives a program's seconds for the same work
 */
export const speedup = (ours, time) => (BASELINE ? `${(time(BASELINE) / ours).toFixed(2)}x` : "");

/**
 * Writes a scratch file, and returns its path.
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
    fs.writeFileSync(path.join(scratch, name), text);
    return path.join(scratch, name);
}

/** @param {string[]} options */
export const gadgetry = (...options) =>
    execFileSync(GADGETRY, options, { encoding: "utf8", maxBuffer: 1 << 30 });
