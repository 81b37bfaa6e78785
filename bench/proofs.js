// How long proofs take to make and to check. Usage: node bench/proofs.js DRAT_TRIM DATA_FOLDER
import fs from "node:fs";
import path from "node:path";
import { pigeons } from "../tests/oracles/dimacs.js";
import {
    GADGETRY,
    duration,
    gadgetry,
    printHeader,
    printRow,
    runOnce,
    scratch,
    write,
} from "./measure.js";

const [checker, data] = process.argv.slice(2);
const prefix = path.join(scratch, "proof");

/** @param {string} suffix */
const size = (suffix) => `${Number((fs.statSync(prefix + suffix).size / 1e6).toPrecision(2))} MB`;

/**
 * @param {string} name
 * @param {string[]} options
 */
function prove(name, ...options) {
    const made = runOnce(
        [GADGETRY, "solve", "--threads", "1", "--json", "--proof", prefix, ...options],
        300,
    );
    const { claim, cnf, drat } = JSON.parse(made.output).proof;
    const checked = runOnce([checker, cnf, drat], 300);
    if (!checked.output.includes("s VERIFIED")) throw new Error(`the proof for ${name} is refused`);
    printRow(
        name,
        claim,
        size(".cnf"),
        size(".drat"),
        `${duration(made.seconds)}, ${Math.round(made.megabytes)} MB`,
        duration(checked.seconds),
    );
}

printHeader("Puzzle", "Claim", "Formula", "Refutation", "To make", "To check");
prove("MIT's hexagon", path.join(data, "regex/trux/MIT.input.txt"), "--unique");
prove("sat3_k50", path.join(data, "regex/hard/sat3_k50.txt"));

const boards = fs.readFileSync(path.join(data, "rush/hard1000.txt"), "utf8").split("\n");
const hardest = write("board", boards.filter((line) => /^51 [^x]*$/.test(line))[0]);
prove("The board of 51 moves, in 50", hardest, "--max-moves", "50");
prove("The same without a bound", hardest);

const words = write("words", "book\nbother\nketh\n");
prove("A Crozzle of three words", words);
prove("The same with a goal", words, "--goal", "60");

const formula = write("formula", JSON.stringify(pigeons(7)));
prove("Eight pigeons in seven holes", formula);
prove("The same as cards", write("cards", gadgetry("reduce", formula, "--to", "cards")));
