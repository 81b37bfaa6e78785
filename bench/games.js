// QBF and card games beside DepQBF, and regex games beside a solver in Python.
// Usage: node bench/games.js FORMULAS_FOLDER [FOLDER_OF_game.py]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cardClauses, dimacs } from "../tests/oracles/dimacs.js";
import { Random, times } from "../tests/support/random.js";
import {
    GADGETRY,
    duration,
    gadgetry,
    measure,
    printHeader,
    printRow,
    runOnce,
    speedup,
    verdict,
    write,
} from "./measure.js";

const LIMIT = 10;
const [formulas, reference] = process.argv.slice(2);

/**
 * Each position is solid, on one side, on `solids` cards. That is where such games are hard: with
 * independent cells, some card soon covers a position on both sides.
 * @param {number} count
 * @param {number} solids
 * @param {number} height
 */
function cardGame(count, solids, height) {
    const random = new Random(count * 1000003 + solids * 10007 + height);
    const cards = times(count, () => times(2, () => times(height, () => "o")));
    for (let position = 0; position < height; position++)
        for (const card of random.shuffled(cards).slice(0, solids))
            random.pick(card)[position] = "#";
    const texts = cards.map((card) => card.map((column) => column.join("")).join("/"));
    const prefix = times(count, (i) => [i % 2 ? "a" : "e", i + 1]);
    const name = `cards-${count}-${solids}-${height}`;
    return [
        write(name, JSON.stringify({ type: "card-game", cards: texts })),
        write(`${name}.qdimacs`, dimacs({ variables: count, prefix, clauses: cardClauses(texts) })),
    ];
}

/**
 * Whether player 1 wins, or null at the limit.
 * @param {string[]} command
 */
function decide(command) {
    const start = performance.now();
    const done = spawnSync(command[0], command.slice(1), {
        encoding: "utf8",
        timeout: 1000 * LIMIT,
        killSignal: "SIGKILL",
    });
    const seconds = Math.min((performance.now() - start) / 1000, LIMIT);
    return { seconds, holds: done.signal ? null : /^SAT|^solved: player 1/.test(done.stdout) };
}

/**
 * @param {string} title
 * @param {string[][]} files ours, and DepQBF's
 */
function compare(title, files) {
    const total = { ours: 0, oursSeconds: 0, theirs: 0, theirsSeconds: 0 };
    for (const [own, translated] of files) {
        const ours = decide([GADGETRY, "solve", "--threads", "1", own]);
        const theirs = decide(["depqbf", translated]);
        if (ours.holds !== null && theirs.holds !== null && ours.holds !== theirs.holds)
            throw new Error(`the answers differ on ${own}`);
        total.ours += Number(ours.holds !== null);
        total.theirs += Number(theirs.holds !== null);
        total.oursSeconds += ours.seconds;
        total.theirsSeconds += theirs.seconds;
    }
    printRow(
        title,
        files.length,
        `${total.ours} in ${duration(total.oursSeconds)}`,
        `${total.theirs} in ${duration(total.theirsSeconds)}`,
        speedup(total.oursSeconds, (program) =>
            files.reduce(
                (sum, [own]) => sum + decide([program, "solve", "--threads", "1", own]).seconds,
                0,
            ),
        ),
    );
    return total;
}

function benchFormulas() {
    printHeader("Inputs", "Number", "Gadgetry decides", "DepQBF decides", "To the baseline");
    const published = fs
        .readdirSync(formulas)
        .filter((name) => name.endsWith(".qdimacs"))
        .map((name) => path.join(formulas, name));
    const games = [20, 50, 100, 150, 200].flatMap((count) =>
        [
            [5, 0.2],
            [8, 0.25],
            [8, 0.5],
            [8, 1],
            [12, 1],
            [12, 2],
            [12, 4],
            [18, 8],
        ].map(([solids, share]) => cardGame(count, solids, Math.round(share * count))),
    );
    const first = compare(
        "Published QDIMACS",
        published.map((name) => [
            name,
            write(path.basename(name), gadgetry("convert", "--quiet", "--format", "qdimacs", name)),
        ]),
    );
    const second = compare("Card games", games);
    console.log(
        `\n${verdict("Faster on the formulas", first.ours >= first.theirs && first.oursSeconds < first.theirsSeconds)}`,
    );
    console.log(
        `${verdict("Faster on the card games", second.ours >= second.theirs && second.oursSeconds < second.theirsSeconds)}\n`,
    );
}

const PEER = `
import json, sys
sys.path.insert(0, sys.argv[1]); sys.setrecursionlimit(100000)
from game import rose_wins
game = json.load(open(sys.argv[2]))
print(1 if rose_wins([game["rows"]] * game["height"], [game["columns"]] * game["width"]) else 2)`;

/**
 * A file with a formula of 11 variables and 16 clauses.
 * @param {number} seed
 * @param {number} width
 */
function wrappedFormula(seed, width) {
    const random = new Random(seed);
    const variables = times(11, (i) => i + 1);
    const clauses = times(16, () =>
        random
            .shuffled(variables)
            .slice(0, width)
            .map((variable) => variable * random.pick([1, -1])),
    );
    const prefix = variables.map((variable) => [variable % 2 ? "e" : "a", variable]);
    return write("formula", JSON.stringify({ type: "qbf", prefix, clauses }));
}

function benchOneRegex() {
    printHeader("Through", "Formulas", "Won by player 1", "Longest", "Target");
    for (const option of ["--two-symbols", "--one-regex"]) {
        const runs = times(20, (seed) => {
            const formula = wrappedFormula(seed, 3 + (seed % 3));
            const via = ["--via", "regex-game", option];
            return measure([GADGETRY, "solve", "--threads", "1", "--json", formula, ...via], 60);
        });
        const longest = Math.max(...runs.map(({ seconds }) => seconds));
        const won = runs.filter(({ output }) => JSON.parse(output).winner === 1).length;
        printRow(option, runs.length, won, duration(longest), verdict("1 s", longest <= 1));
    }
}

function benchRegexGames() {
    printHeader("Wrapped game", "Winner", "Gadgetry", "game.py", "Ratio", "Target");
    for (const [seed, width] of [3, 3, 3, 4].entries()) {
        const formula = wrappedFormula(seed, width);
        const game = write(
            "game",
            gadgetry("reduce", formula, "--to", "regex-game", "--uniform", "--json"),
        );
        const ours = measure([GADGETRY, "solve", "--threads", "1", "--json", game], 60);
        const theirs = runOnce(["python3", "-B", "-c", PEER, reference, game], 60);
        const { winner } = JSON.parse(ours.output);
        if (theirs.finished && Number(theirs.output) !== winner)
            throw new Error("the winners differ");
        const ratio = theirs.seconds / ours.seconds;
        const more = theirs.finished ? "" : "over ";
        printRow(
            `Side 45, ${width} literals a clause`,
            winner,
            `${duration(ours.seconds)}, ${Math.round(ours.megabytes)} MB`,
            more + duration(theirs.seconds),
            `${more}${Math.round(ratio)}x`,
            theirs.seconds < 10 ? "none" : verdict("50x", ratio >= 50),
        );
    }
}

benchOneRegex();
benchFormulas();
if (reference) benchRegexGames();
