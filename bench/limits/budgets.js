// How closely every command that searches keeps to --time and --memory. See docs/performance.md.
import { parseArgs } from "node:util";

import { input } from "./hard_inputs.js";
import { GADGETRY, printHeader, printRow, runOnce, verdict } from "../measure.js";

const { values: options } = parseArgs({
    options: {
        each: { type: "boolean" }, // also list every run, on standard error
        only: { type: "string" }, // a pattern that chooses among the cases
        limits: { type: "string", multiple: true }, // SECONDS,MB,THREADS
    },
});

const LIMITS = (options.limits ?? ["0.5,4000,1", "0.7,30,2", "1.5,300,2"]).map((limits) =>
    limits.split(",").map(Number),
);

// Words that name one of the hard inputs stand for its file.
const CASES = `
    solve cnf; solve large-cnf; solve large-json; solve expression --unique; solve sparse-cnf --all
    solve qbf; solve large-qbf; solve qbf --strategy; solve large-cards; solve card-game --strategy
    solve nonogram --unique; solve large-nonogram; solve large-crossword; solve backreferences
    solve squares; solve open-crossword --all; solve no-size --max-size 200
    solve regex-game --strategy; solve echo-game
    solve lot; solve lot --steps; solve large-lot --any; solve circuit; solve qbf-circuit --any
    solve words; solve few-words; solve many-words
    solve planted --via rush-hour; solve large-planted --via regex-crossword; solve planted --via crozzle
    solve qbf --via regex-game; solve bounded-lot --via cnf
    count sparse-cnf; count large-sparse-cnf; count cards; count open-crossword; count lot
    count few-words
    hint cnf; hint reduced-game; hint large-nonogram; hint large-lot; hint many-words
    analyze nonogram; analyze large-crossword; analyze lot
    generate regex-crossword --size 60 --difficulty hard; generate regex-game --size 30
    generate rush-hour --size 12 --moves 200; generate crozzle many-words --words 200 --answer no
    generate cards --size 5000x1200 --answer no; generate qbf --variables 100000
    census --size 7; census --size 8 --walls 2
    play qbf --as neither; play echo-game --as neither
    verify backreferences backreferences-line; verify qbf claim
    reduce planted --to rush-hour; reduce goal-words --to cnf
    embed qbf-circuit; embed reduced-crossword large-planted-answer; lift reduced-game claim
    render large-nonogram --solved; render large-lot --solved
`
    .split(/[;\n]/)
    .map((line) => line.trim())
    .filter((line) => line && RegExp(options.only ?? "").test(line));

/**
 * @typedef {object} Worst
 * @property {number} runs
 * @property {number} late seconds past --time
 * @property {number} most the largest peak, as a share of --memory
 * @property {number} least the smallest, among the runs that a --memory of 100 or more stopped
 * @property {boolean} met
 */

/** @type {Map<string, Worst>} */
const commands = new Map();

for (const line of CASES) {
    const [command, ...rest] = line.split(" ");
    const isType = (index = 0) => ["generate", "--to", "--via"].includes(line.split(" ")[index]);
    const words = rest.map((word, i) => (isType(i) ? word : input(word)));
    const worst = commands.get(command) ?? {
        runs: 0,
        late: 0,
        most: 0,
        least: Infinity,
        met: true,
    };
    commands.set(command, worst);
    for (const [seconds, megabytes, threads] of LIMITS) {
        const limits = ["--time", seconds, "--memory", megabytes, "--threads", threads].map(String);
        const run = runOnce([GADGETRY, command, ...words, ...limits], seconds + 20, [0, 1, 3]);
        const ending = run.output.slice(0, 200) + run.output.slice(-200) + run.messages;
        const cause = /stopped at the (\w+) limit/.exec(ending)?.[1];
        const late = run.seconds - seconds;
        const share = run.megabytes / megabytes;
        const met = late <= Math.max(seconds / 10, 0.2) && share <= 1.25;
        worst.runs++;
        worst.late = Math.max(worst.late, late);
        worst.most = Math.max(worst.most, share);
        // One refused table may be larger than all of a small limit.
        if (cause === "memory" && megabytes >= 100) worst.least = Math.min(worst.least, share);
        worst.met &&= met;
        if (options.each || !met)
            console.error(
                `${met ? "" : "MISSED "}${line}: ${run.seconds.toFixed(2)} of ${seconds} s`,
                `(CPU ${run.cpuSeconds.toFixed(2)}), ${run.megabytes.toFixed(0)} of ${megabytes} MB,`,
                cause ?? "answered",
            );
    }
}

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

printHeader(
    "Command",
    "Runs",
    "Most past `--time`",
    "Highest peak",
    "Lowest when stopped",
    "Target",
);
for (const [command, { runs, late, most, least, met }] of commands)
    printRow(
        command,
        runs,
        `${late.toFixed(2)} s`,
        percent(most),
        least < Infinity ? percent(least) : "",
        verdict("0.2 s, 125%", met),
    );
