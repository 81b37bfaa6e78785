// Times the census beside the enumerator of fogleman/rush. See docs/performance.md.
import { parseArgs } from "node:util";

import {
    GADGETRY,
    duration,
    measure,
    printHeader,
    printRow,
    runOnce,
    speedup,
    verdict,
} from "./measure.js";

const { values: options } = parseArgs({
    options: {
        "peer-5": { type: "string" },
        "peer-6": { type: "string" },
        balance: { type: "boolean" },
        larger: { type: "boolean" },
    },
});
const { "peer-5": peer5, "peer-6": peer6, balance, larger } = options;
if (!peer5 !== !peer6 || !(peer5 || balance || larger)) {
    console.error(
        "Usage: node bench/census.js [--peer-5 BINARY --peer-6 BINARY] [--balance] [--larger]",
    );
    process.exit(2);
}

const LIMIT = 3600;
// The peer's step is a prime, so that it keeps no time with the order of its boards.
const PEER_STEP = 499;
const PAST_THE_LAST_BOARD = 2000000011;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {string} output */
const rowCount = (output) => output.split("\n").length - 1;

/** @param {string} job */
const census = (job, program = GADGETRY) => [
    program,
    "census",
    "--threads",
    "1",
    ...job.split(" "),
];

/**
 * Runs the first few shards, and scales their figures up to all of them.
 * @param {string} job
 * @param {number} taken
 * @param {number} shards
 */
function sample(job, taken, shards, program = GADGETRY) {
    const runs = Array.from({ length: taken }, (_, i) =>
        runOnce(census(`${job} --shard ${i}/${shards}`, program), LIMIT),
    );
    if (runs.some(({ finished }) => !finished)) throw new Error(`a shard of ${job} did not end`);
    const times = runs.map(({ cpuSeconds }) => cpuSeconds);
    const mean = sum(times) / taken;
    const variance = sum(times.map((time) => (time - mean) ** 2)) / (taken - 1);
    return {
        times,
        mean,
        cpuSeconds: mean * shards,
        relativeError: Math.sqrt(variance / taken) / mean,
        rows: (sum(runs.map(({ output }) => rowCount(output))) * shards) / taken,
        megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
    };
}

/**
 * @param {string} name
 * @param {(program: string) => {cpuSeconds: number, megabytes: number}} time
 * @param {number} peerSeconds
 * @param {number} target for the ratio
 */
function printComparison(name, time, peerSeconds, target) {
    const ours = time(GADGETRY);
    const ratio = peerSeconds / ours.cpuSeconds;
    /** @param {number} seconds */
    const shown = (seconds) => (seconds < 600 ? duration(seconds) : hours(seconds));
    printRow(
        name,
        shown(ours.cpuSeconds),
        shown(peerSeconds),
        `${ratio.toFixed(1)}x`,
        speedup(ours.cpuSeconds, (program) => time(program).cpuSeconds),
        `${ours.megabytes.toFixed(0)} MB`,
        verdict(`${target}x, 2 GB`, ratio >= target && ours.megabytes < 2000),
    );
}

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(2)).toLocaleString("en");

/** @param {number} seconds */
const hours = (seconds) => `${rounded(seconds / 3600)} hours`;

if (peer5 && peer6) {
    printHeader("Census", "Gadgetry", "Peer", "Ratio", "To the baseline", "Memory", "Target");
    const ours = runOnce(census("--size 5"), LIMIT);
    const theirs = runOnce([peer5, "1"], LIMIT);
    if (rowCount(ours.output) !== rowCount(theirs.output))
        throw new Error("the numbers of 5x5 rows differ");
    printComparison(
        "5x5",
        (program) => measure(census("--size 5", program), LIMIT),
        theirs.cpuSeconds,
        20,
    );

    // The peer lists every board even when it examines few, and that is counted only once.
    const [listing, sampled] = [PAST_THE_LAST_BOARD, PEER_STEP].map(
        (step) => runOnce([peer6, `${step}`], LIMIT).cpuSeconds,
    );
    printComparison(
        "6x6, from samples",
        (program) => sample("--size 6", 10, 500, program),
        listing + (sampled - listing) * PEER_STEP,
        55,
    );
    console.log();
}

if (balance) {
    printHeader("Census", "Shards timed", "Mean", "Shortest", "Longest");
    for (const [job, taken, shards] of /** @type {const} */ ([
        ["--size 5 --walls 2", 8, 8],
        ["--size 6", 10, 100],
        ["--size 6", 20, 1000],
    ])) {
        const { times, mean } = sample(job, taken, shards);
        const figures = [mean, Math.min(...times), Math.max(...times)];
        printRow(`\`${job}\``, `${taken} of ${shards}`, ...figures.map(duration));
    }
    console.log();
}

if (larger) {
    printHeader("Census", "Shards timed", "CPU time", "Standard error", "Rows", "Memory");
    for (const [job, taken, shards] of /** @type {const} */ ([
        ["--size 6 --walls 2", 20, 10000],
        ["--size 7", 40, 10000000],
    ])) {
        const { cpuSeconds, relativeError, rows, megabytes } = sample(job, taken, shards);
        printRow(
            `\`${job}\``,
            `${taken} of ${shards.toLocaleString("en")}`,
            hours(cpuSeconds),
            `${(100 * relativeError).toFixed(0)}%`,
            rounded(rows),
            `${megabytes.toFixed(0)} MB`,
        );
    }
}
