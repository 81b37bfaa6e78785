// How long the generators take for one puzzle, on one thread. Usage: node bench/generate.js
import {
    BASELINE,
    GADGETRY,
    duration,
    printHeader,
    printRow,
    runOnce,
    verdict,
} from "./measure.js";

const SEEDS = 9;

/** @type {[request: string, mostSeconds?: number][]} */
const REQUESTS = [
    ["regex-crossword --size 5"],
    ["regex-crossword --hexagon --size 7 --difficulty easy", 1.5],
    ["regex-crossword --hexagon --size 7 --difficulty medium", 1.5],
    ["regex-crossword --hexagon --size 7 --difficulty hard", 1.5],
    ["regex-crossword --size 15"],
    ["rush-hour --moves 15"],
    ["rush-hour --moves 30", 5],
    ["rush-hour --moves 30 --walls 2", 5],
    ["rush-hour --size 9 --moves 15"],
    ["rush-hour --size 12 --moves 15"],
];

printHeader("`generate`", "Median", "Slowest", "Target for the median");
for (const [request, target] of REQUESTS) {
    const command = [GADGETRY, "generate", ...request.split(" "), "--threads", "1", "--seed"];
    const times = Array.from({ length: SEEDS }, (_, seed) => runOnce([...command, `${seed}`], 100))
        .map(({ seconds }) => seconds)
        .sort((a, b) => a - b);
    const median = times[SEEDS >> 1];
    const words = target ? verdict(duration(target), median <= target) : "";
    printRow(`\`${request}\``, duration(median), duration(times[SEEDS - 1]), words);
}

const BOARDS = 24;
const hard =
    `generate rush-hour --difficulty hard --count ${BOARDS} --seed 1 --threads 1 --json`.split(" ");
const ours = runOnce([GADGETRY, ...hard], 600);
const distinct = new Set(
    ours.output
        .trim()
        .split("\n")
        .map((line) => `${JSON.parse(line).board}`),
).size;
console.log(
    `\n${distinct} distinct hard boards of ${BOARDS}, in ${duration(ours.cpuSeconds / BOARDS)} a board.`,
);
if (BASELINE) {
    const ratio = runOnce([BASELINE, ...hard], 600).cpuSeconds / ours.cpuSeconds;
    console.log(
        `${ratio.toFixed(1)}x the baseline's rate; ${verdict("10x release 1.0's", ratio >= 10 && distinct === BOARDS)}`,
    );
}
