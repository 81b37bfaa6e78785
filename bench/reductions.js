// Solving through reductions, beside solvers in Python, and how the translations scale.
// Usage: node bench/reductions.js FORMULAS_FOLDER FOLDER_OF_solve.py [PART...]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { dimacs } from "../tests/oracles/dimacs.js";
import { Random, times } from "../tests/support/random.js";
import {
    GADGETRY,
    duration,
    gadgetry,
    measure,
    printHeader,
    printRow,
    runOnce,
    verdict,
    write,
} from "./measure.js";

const [formulas, reference, ...chosen] = process.argv.slice(2);

/**
 * @param {Random} random
 * @param {number} variables
 * @param {number} count
 * @param {number[]} widths
 */
const randomClauses = (random, variables, count, widths = [3]) =>
    times(count, () =>
        random
            .shuffled(times(variables, (i) => i + 1))
            .slice(0, random.pick(widths))
            .map((variable) => variable * random.pick([1, -1])),
    );

/**
 * The first random formula with the wanted answer, by the `cadical` program.
 * @param {boolean} satisfiable
 * @param {number} seed
 * @param {[number, number, number[]?]} shape
 */
function formulaWith(satisfiable, seed, ...shape) {
    for (const random = new Random(seed); ;) {
        const text = dimacs({ variables: shape[0], clauses: randomClauses(random, ...shape) });
        if ((spawnSync("cadical", { input: text }).status === 10) === satisfiable)
            return write(`${satisfiable ? "sat" : "unsat"}-${shape[0]}-${seed}.cnf`, text);
    }
}

/**
 * @param {string} formula
 * @param {string} type
 * @param {number} limit
 */
const via = (formula, type, limit = 60) =>
    runOnce([GADGETRY, "solve", "--threads", "1", formula, "--via", type], limit);

/** @param {import("./measure.js").Run} run */
const figures = (run) =>
    `${run.finished ? "" : "over "}${duration(run.seconds)}, ${Math.round(run.megabytes)} MB`;

/**
 * @param {string} script
 * @param {string} formula
 */
function peer(script, formula) {
    const board = write(
        "board",
        gadgetry("reduce", formula, "--to", "rush-hour", "--no-origin").replace("rush-hour\n", ""),
    );
    return {
        board,
        run: runOnce(["sh", "-c", `python3 -B ${path.join(reference, script)} < ${board}`], 300),
    };
}

/** @param {string} output */
const isSolved = (output) => output.startsWith("solved");

function satlib() {
    printHeader("Formula", "Cards", "Regex crossword", "Rush Hour", "solve.py", "Ratio", "Target");
    const published = times(6, (i) => path.join(formulas, `uf20-0${i + 1}.cnf`));
    for (const formula of [...published, ...times(2, (seed) => formulaWith(false, seed, 20, 91))]) {
        const runs = ["cards", "regex-crossword", "rush-hour"].map((type) => via(formula, type));
        const theirs = peer("solve.py", formula).run;
        if (runs.some((run) => isSolved(run.output) !== isSolved(theirs.output)))
            throw new Error(`the answers differ on ${formula}`);
        const ratio = theirs.seconds / Math.max(...runs.map((run) => run.seconds));
        printRow(
            path.basename(formula),
            ...runs.map(figures),
            duration(theirs.seconds),
            `${ratio.toFixed(1)}x`,
            verdict("10x, 2 GB", ratio >= 10 && runs.every((run) => run.megabytes < 2048)),
        );
    }
    for (const name of ["uf50-01.cnf", "uuf50-01.cnf"])
        printRow(
            name,
            ...["cards", "regex-crossword", "rush-hour"].map((type) =>
                figures(via(path.join(formulas, name), type)),
            ),
            "",
            "",
            "none",
        );
}

function crozzle() {
    printHeader(
        "Variables, clauses",
        "Board",
        "Answer",
        "Gadgetry",
        "cadical on the placements",
        "Target",
    );
    for (const [variables, count] of [
        [3, 5],
        [4, 9],
        [5, 13],
    ])
        for (const satisfiable of [true, false]) {
            const formula = formulaWith(satisfiable, variables, variables, count, [2, 2, 3]);
            const ours = via(formula, "crozzle");
            const side = 2 * (variables + count);
            const cells = [
                `${variables}, ${count}`,
                `${side - 1}x${side + 1}`,
                satisfiable ? "solved" : "unsolvable",
                figures(ours),
            ];
            if (variables > 3) {
                printRow(...cells, "", "none");
                continue;
            }
            const plain = write(
                "plain.cnf",
                gadgetry(
                    "reduce",
                    write("crozzle", gadgetry("reduce", formula, "--to", "crozzle")),
                    "--to",
                    "cnf",
                    "--no-origin",
                ),
            );
            const theirs = runOnce(["sh", "-c", `cadical -q ${plain}; true`], 60);
            printRow(
                ...cells,
                figures(theirs),
                verdict("no slower, 5 s", ours.seconds <= Math.min(theirs.seconds, 5)),
            );
        }
}

function quantified() {
    printHeader("Prefix", "Answer", "Gadgetry", "reduce.py", "Ratio", "Target");
    for (const [seed, marks] of ["aea", "aeae", "aeae", "eaeae", "eaeae", "aaeee"].entries()) {
        const prefix = [...marks].map((mark, i) => [mark, i + 1]);
        const formula = write(
            "formula.qdimacs",
            dimacs({
                variables: marks.length,
                prefix,
                clauses: randomClauses(
                    new Random(seed),
                    marks.length,
                    marks.length + (seed % 2) * 3,
                ),
            }),
        );
        const { board, run: theirs } = peer("reduce.py", formula);
        const ours = measure([GADGETRY, "solve", "--threads", "1", "--any", board], 60);
        if (isSolved(ours.output) !== isSolved(theirs.output))
            throw new Error("the answers differ");
        const ratio = theirs.seconds / ours.seconds;
        printRow(
            marks,
            isSolved(ours.output) ? "solved" : "unsolvable",
            figures(ours),
            duration(theirs.seconds),
            `${ratio.toFixed(1)}x`,
            verdict("10x", ratio >= 10),
        );
    }
}

// Both sides of every puzzle grow with the formula, so 3.16 times its size gives ten times the area.
function scaling() {
    printHeader("Puzzle", "File", "reduce", "embed", "verify", "lift");
    const sources = [
        [20, 91],
        [63, 288],
    ].map(([variables, count]) => formulaWith(true, 1, variables, count));
    for (const type of ["cards", "regex-crossword", "crozzle", "rush-hour"]) {
        const [small, large] = sources.map((formula) => {
            const reduced = write("reduced", gadgetry("reduce", formula, "--to", type));
            const model = write("model", gadgetry("solve", formula));
            const solution = write("solution", gadgetry("embed", reduced, model));
            const commands = [
                ["reduce", formula, "--to", type],
                ["embed", reduced, model],
                ["verify", reduced, solution],
                ["lift", reduced, solution],
            ];
            return {
                size: fs.statSync(reduced).size,
                runs: commands.map((command) => measure([GADGETRY, ...command], 60)),
            };
        });
        const growth = small.runs.map(
            (run, i) =>
                `${figures(run)}; ${(large.runs[i].seconds / run.seconds).toFixed(1)}x, ${(large.runs[i].megabytes / run.megabytes).toFixed(1)}x`,
        );
        printRow(
            type,
            `${Math.round(small.size / 1000)} kB; ${(large.size / small.size).toFixed(1)}x`,
            ...growth,
        );
    }
}

for (const [name, part] of Object.entries({ satlib, crozzle, quantified, scaling }))
    if (chosen.length === 0 || chosen.includes(name)) {
        part();
        console.log();
    }
