// Times Rush Hour beside fogleman/rush and plain breadth-first search. See docs/performance.md.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import {
    BASELINE,
    duration,
    measure,
    printHeader,
    printRow,
    runOnce,
    scratch,
    speedup,
    verdict,
} from "./measure.js";

const { values: options } = parseArgs({
    options: {
        gadgetry: { type: "string", default: "build/gadgetry" },
        plain: { type: "string", default: "build/plain_search" },
        data: { type: "string" },
        peer: { type: "string" },
    },
});
const { gadgetry = "", plain = "", data, peer } = options;
if (!data || !peer) {
    console.error("Usage: node bench/rush.js --data FOLDER --peer BINARY");
    process.exit(2);
}

const LIMIT = 600;

/**
 * @param {string} output
 * @param {string} member
 */
const column = (output, member) =>
    output
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)[member])
        .join("\n");

/** @type {[string, string, string, number][]} */
const BATCHES = [
    ["solve", "hard1000.txt", "moves", 100],
    ["solve", "random1000.txt", "moves", 30],
    ["analyze", "hard1000.txt", "states", 20],
];

printHeader("Task", "Gadgetry", "Peer", "Ratio", "To the baseline", "Memory", "Target");
for (const [command, name, member, target] of BATCHES) {
    const file = path.join(data, name);
    const job = [command, "--json", "--threads", "1", file];
    const ours = measure([gadgetry, ...job], LIMIT);
    const theirs = runOnce([peer, command, file], LIMIT);
    if (column(ours.output, member) !== theirs.output.trim())
        throw new Error(`the answers for ${name} differ`);
    const ratio = theirs.cpuSeconds / ours.cpuSeconds;
    const met = ratio >= target && (command !== "solve" || ours.megabytes < 30);
    printRow(
        `${command} ${name}`,
        duration(ours.cpuSeconds),
        duration(theirs.cpuSeconds),
        `${ratio.toFixed(1)}x`,
        speedup(ours.cpuSeconds, (program) => measure([program, ...job], LIMIT).cpuSeconds),
        `${ours.megabytes.toFixed(0)} MB`,
        verdict(`${target}x${command === "solve" ? ", 30 MB" : ""}`, met),
    );
}

const large = path.join(scratch, "large.txt");
fs.writeFileSync(large, fs.readFileSync(path.join(data, "hard1000.txt"), "utf8").repeat(5));
const [one, two] = ["1", "2"].map(
    (threads) => measure([gadgetry, "solve", "--threads", threads, large], LIMIT).seconds,
);
console.log(
    `\nOn 5,000 boards two threads are ${(one / two).toFixed(2)}x as fast as one (${verdict("1.7x", one / two >= 1.7)}).\n`,
);

/** @param {string} name */
const amsterdam = (name) => path.join(data, "amsterdam", `Rushhour${name}.csv`);
const baseline = runOnce([plain, amsterdam("9x9_6")], LIMIT);
/** @type {[string, number, number, number][]} */
const BOARDS = [
    ["9x9_4", 27, 0, 0],
    ["9x9_5", 22, 0, 0],
    ["9x9_6", 18, 10, 10],
    ["12x12_7", 25, 3, 2],
];

printHeader("Board", "Fewest moves", "Time", "Memory", "Target");
printRow(
    "9x9_6, by plain search",
    baseline.output.trim(),
    duration(baseline.cpuSeconds),
    `${baseline.megabytes.toFixed(0)} MB`,
    "",
);
for (const [name, moves, timeShare, memoryShare] of BOARDS) {
    const ours = measure([gadgetry, "solve", "--json", "--threads", "1", amsterdam(name)], LIMIT);
    const result = JSON.parse(ours.output);
    const met =
        result.optimal &&
        result.moves === moves &&
        ours.cpuSeconds * timeShare <= baseline.cpuSeconds &&
        ours.megabytes * memoryShare <= baseline.megabytes;
    const target = timeShare
        ? `proved, in 1/${timeShare} of that time and 1/${memoryShare} of that memory`
        : "proved";
    printRow(
        name,
        result.moves,
        duration(ours.cpuSeconds),
        `${ours.megabytes.toFixed(0)} MB`,
        verdict(target, met),
    );
}

const inSteps = [
    "solve",
    "--steps",
    "--json",
    "--threads",
    "1",
    "--time",
    "60",
    amsterdam("9x9_5"),
];
console.log();
printHeader("Fewest steps on 9x9_5", "Steps", "Time", "Memory", "Target");
for (const program of BASELINE ? [gadgetry, BASELINE] : [gadgetry]) {
    const { output, cpuSeconds, megabytes } = runOnce([program, ...inSteps], LIMIT, [0, 3]);
    const { steps, optimal } = JSON.parse(output);
    printRow(
        program,
        `${steps}, ${optimal ? "proved" : "not proved"}`,
        duration(cpuSeconds),
        `${megabytes.toFixed(0)} MB`,
        program === gadgetry ? verdict("proved in 60 s", optimal) : "",
    );
}
