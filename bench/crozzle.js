// Plays the magazine's competitions from their word lists alone. See docs/performance.md.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { printHeader, printRow, runOnce, verdict } from "./measure.js";

const { values: options } = parseArgs({
    options: {
        gadgetry: { type: "string", default: "build/gadgetry" },
        data: { type: "string" },
        time: { type: "string", default: "30" },
    },
});
const { gadgetry = "", data, time = "" } = options;
if (!data) {
    console.error("Usage: node bench/crozzle.js --data FOLDER [--time SECONDS]");
    process.exit(2);
}

/** @type {Record<string, {percent: number, ties: number}>} */
const TARGETS = { 1: { percent: 98.5, ties: 0 }, 30: { percent: 100.5, ties: 36 } };

const index = fs.readFileSync(path.join(data, "index.tsv"), "utf8").trim().split("\n").slice(1);
const games = index.map((line, place) => {
    const [id, height, width, winner] = line.split("\t");
    const puzzle = [path.join(data, `${id}.words`), "--size", `${height}x${width}`, "--json"];
    const run = runOnce(
        [gadgetry, "solve", ...puzzle, "--time", time, "--threads", "2"],
        Number(time) + 10,
    );
    const { score } = JSON.parse(
        execFileSync(gadgetry, ["verify", ...puzzle, "-"], { input: run.output, encoding: "utf8" }),
    );
    console.error(`${id}: ${score} against ${winner}`);
    if (score > Number(winner)) console.error(JSON.parse(run.output).solution.join("\n"));
    return { tuned: place % 2 === 0, share: score / Number(winner), megabytes: run.megabytes };
});

/**
 * @param {string} name
 * @param {typeof games} some
 */
function printSummary(name, some) {
    const percent = (100 * some.reduce((sum, { share }) => sum + share, 0)) / some.length;
    const ties = some.filter(({ share }) => share >= 1).length;
    const megabytes = Math.max(...some.map((game) => game.megabytes));
    const target = TARGETS[time],
        neededTies = some === games ? target?.ties : 0;
    printRow(
        `${time} s`,
        name,
        `${percent.toFixed(1)}%`,
        ties,
        some.filter(({ share }) => share > 1).length,
        `${megabytes.toFixed(0)} MB`,
        target
            ? verdict(
                  `${target.percent}%${neededTies ? `, ${neededTies} ties` : ""}`,
                  percent >= target.percent && ties >= neededTies && megabytes < 1000,
              )
            : "",
    );
}

printHeader(
    "Time",
    "Games",
    "Mean of the winner's score",
    "Tie or beat",
    "Beat",
    "Memory",
    "Target",
);
printSummary(`all ${games.length}`, games);
printSummary(
    "the half used for tuning",
    games.filter(({ tuned }) => tuned),
);
printSummary(
    "the other half",
    games.filter(({ tuned }) => !tuned),
);
