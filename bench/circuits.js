// Boards with walls, and boards that are computers: their sizes, and the time to solve them blind.
// Usage: node bench/circuits.js FORMULAS_FOLDER
import fs from "node:fs";
import path from "node:path";
import { counter, randomCircuit } from "../tests/support/circuits.js";
import { Random, times } from "../tests/support/random.js";
import { GADGETRY, duration, gadgetry, printHeader, printRow, runOnce, write } from "./measure.js";

const [formulas] = process.argv.slice(2);
const LIMIT = 60;

/** @param {string[]} source A file, and any options. */
const carsOf = (source) =>
    gadgetry("reduce", ...source, "--to", "rush-hour", "--no-origin").match(/[<^]|TT/g)?.length ??
    0;

/** @param {string[]} source */
const solve = (source) =>
    runOnce([GADGETRY, "solve", "--threads", "1", "--via", "rush-hour", ...source], LIMIT);

/**
 * Prints the slowest of the sources, and returns whether it was decided.
 * @param {string} name
 * @param {string[][]} sources
 */
function report(name, sources) {
    const runs = sources.map(solve);
    const decided = runs.every(({ finished, output }) => finished && /^(un)?solv/.test(output));
    printRow(
        name,
        `${Math.max(...sources.map(carsOf))}`,
        `${decided ? "" : "over "}${duration(Math.max(...runs.map(({ seconds }) => seconds)))}`,
        `${Math.round(Math.max(...runs.map(({ megabytes }) => megabytes)))} MB`,
    );
    return decided;
}

printHeader("Source", "Most cars", "Longest time", "Most memory");
report("a & b, with walls", [[write("and", "a & b"), "--compact"]]);
report("XOR, with walls", [[write("xor", "(a | b) & !(a & b)"), "--compact", "--circuit"]]);
for (const family of ["uf20", "uf50", "uuf50"]) {
    const names = fs.readdirSync(formulas).filter((name) => name.startsWith(family));
    if (names.length)
        report(
            `${family}, with walls`,
            names.map((name) => [path.join(formulas, name), "--compact"]),
        );
}

const random = new Random(1);
const small = times(30, (i) =>
    write(
        `small${i}`,
        JSON.stringify(randomCircuit(random, { inputs: 1, latches: 3, ands: 4 + (i % 12) })),
    ),
);
for (const options of [[], ["--compact"]]) {
    const variant = options.length ? ", with walls" : "";
    report(
        `3 latches and an input, 2 cycles${variant}`,
        small.map((file) => [file, "--cycles", "2", ...options]),
    );
    report(`The processor${variant}`, [["examples/circuits/processor.aag", ...options]]);
    for (let bits = 3, decided = true; decided; bits += bits < 9 ? 3 : 1)
        decided = report(`A counter of ${bits} bits${variant}`, [
            [write("counter", JSON.stringify(counter(bits))), ...options],
        ]);
}
