// Small inputs that are hard for a plain method.
// Usage: node bench/limits/cliffs.js RUSH_HOUR_FOLDER
import fs from "node:fs";
import path from "node:path";
import { ANYTHING, CLIFFS } from "../../tests/support/cliffs.js";
import {
    GADGETRY,
    duration,
    measure,
    printHeader,
    printRow,
    runOnce,
    verdict,
    write,
} from "../measure.js";

/**
 * @param {string} name
 * @param {import("../measure.js").Run} run
 * @param {boolean} isRight
 */
function printRun(name, { seconds, megabytes }, isRight) {
    printRow(
        name,
        duration(seconds),
        `${Math.round(megabytes)} MB`,
        verdict("2 s, 200 MB", isRight && seconds <= 2 && megabytes <= 200),
    );
}

printHeader("Input", "Time", "Memory", "Target");
for (const [name, command, answer, ...texts] of CLIFFS) {
    const files = texts.map((text, i) => write(`input${i}`, text));
    const run = measure([GADGETRY, ...command.split(" "), ...files], 20);
    printRun(`${name}: \`${command}\``, run, answer.test(run.output));
}
const first = runOnce(
    ["sh", "-c", `${GADGETRY} solve ${write("anything", ANYTHING)} --all --memory 60 | head -1`],
    20,
);
printRun("The first of all solutions on 30x30", first, first.output === "solved\n");

const boards = ["hard1000.txt", "random1000.txt"].flatMap((name) =>
    fs.readFileSync(path.join(process.argv[2], name), "utf8").trim().split("\n"),
);
const batch = runOnce(
    [
        GADGETRY,
        "solve",
        write("boards", boards.slice(0, 1500).join("\n")),
        "--threads",
        "256",
        "--memory",
        "100",
    ],
    20,
    [0, 3],
);
printRun("1,500 boards on 256 threads in 100 MB", batch, !batch.output.includes("unknown"));
