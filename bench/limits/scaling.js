// Whether reading and verifying ten times the input takes about ten times the CPU time and memory.
// Each cell has both for the larger input, and in brackets their ratios to those of the smaller.
// Usage: node bench/limits/scaling.js [PATTERN], where the pattern chooses rows by their names.
import fs from "node:fs";
import {
    GADGETRY,
    duration,
    gadgetry,
    printHeader,
    printRow,
    runOnce,
    verdict,
    write,
} from "../measure.js";

const FACTOR = 10;
// Sorting adds a logarithm, and the larger input leaves the caches.
const MOST_TIME = 20;
const MOST_MEMORY = 12;
const TRIES = 2;
const LIMIT = 20;

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * @param {number} count
 * @param {(index: number) => string} make
 */
const lines = (count, make) => times(count, make).join("\n") + "\n";

/** @param {unknown} value */
const json = (value) => JSON.stringify(value);

/**
 * A number in capitals, so that it can be a word.
 * @param {number} number
 */
const word = (number) =>
    times(5, (i) => String.fromCharCode(65 + (Math.floor(number / 26 ** i) % 26))).join("");

/**
 * A puzzle in our text form, and a solution as text and as a JSON value.
 * @typedef {[puzzle: string, typed: string, solution: unknown]} Sample
 */

/**
 * @param {number[]} lengths of the rows
 * @param {string[]} families of lines, with the number of lines in each after a space
 * @returns {Sample}
 */
function crossword(lengths, families) {
    const rows = lengths.map((length) => "AB".repeat(length).slice(0, length));
    /** @param {string} family */
    const clues = (family) => {
        const [name, count] = family.split(" ");
        return `${name}:\n${lines(Number(count), (i) => `/(A|B|${word(i)})*/`)}`;
    };
    return [`regex-crossword\n${families.map(clues).join("")}`, rows.join("\n"), rows];
}

/** @param {number} cells */
function rectangle(cells) {
    const side = Math.round(Math.sqrt(cells));
    return crossword(Array(side).fill(side), [`rows ${side}`, `columns ${side}`]);
}

/** @param {number} cells */
function hexagon(cells) {
    const half = Math.round(Math.sqrt(cells / 3));
    const side = 2 * half + 1;
    const lengths = times(side, (row) => side - Math.abs(row - half));
    return crossword(lengths, [`rows ${side}`, `down-left ${side}`, `up-left ${side}`]);
}

/**
 * A game, with the strategy that `solve` gives for it.
 * @param {string} puzzle
 * @returns {Sample}
 */
function game(puzzle) {
    const solve = ["solve", "--strategy", write("game", puzzle)];
    return [puzzle, gadgetry(...solve), JSON.parse(gadgetry(...solve, "--json"))];
}

/**
 * @param {string} puzzle
 * @param {(string | number)[]} moves
 * @returns {Sample}
 */
const listed = (puzzle, moves) => [puzzle, moves.join("\n"), moves];

/**
 * Each car stands in the target's way, and moves out of it.
 * @param {number} cars
 */
const carList = (cars) =>
    listed(
        `rush-hour\nsize: 3x${cars + 2}\ncar: A 1 1 2 h\n` +
            lines(cars, (i) => `car: c${i} 1 ${((i * 7919) % cars) + 3} 2 v`),
        [...times(cars, (i) => `c${i}+1`), `A+${cars}`],
    );

/** @param {number} cars */
function carPicture(cars) {
    const side = Math.round(Math.sqrt(cars));
    const rows = lines(side, () => "<>".repeat(side));
    return listed(`rush-hour\nTT${".".repeat(2 * side - 2)}\n${rows}`, [`0+${2 * side - 2}`]);
}

/**
 * Long cars, whose rows cross the columns of as many others.
 * @param {number} cars
 */
const longCars = (cars) =>
    listed(
        `rush-hour\nsize: ${cars + 3}x${cars + 1}\ncar: A 1 1 ${cars} h\n` +
            lines(
                cars,
                (i) => `car: h${i} ${i + 2} 1 ${cars} h\ncar: v${i} ${cars + 2} ${i + 1} 2 v`,
            ),
        ["A+1"],
    );

/** @param {number} moves */
const manyMoves = (moves) =>
    listed("rush-hour\n.BB.\nAA..\n.CC.\n", [
        ...times(moves, (i) => ["B+1", "C-1", "B-1", "C+1"][i % 4]),
        "A+2",
    ]);

/**
 * A staircase, in which each word starts on the last letter of the one before.
 * @param {number} count
 * @returns {Sample}
 */
function staircase(count) {
    const placements = times(count, (i) => ({
        word: `Z${word(i)}Z`,
        row: 6 * (i >> 1),
        column: 6 * ((i + 1) >> 1),
        direction: i % 2 ? "down" : "across",
    }));
    const typed = placements.map(
        (at) => `${at.word} ${at.row + 1} ${at.column + 1} ${at.direction}`,
    );
    const puzzle = `crozzle\nsize: ${4 * count}x${4 * count}\n${lines(count, (i) => `Z${word(i)}Z`)}`;
    return [puzzle, typed.join("\n"), placements];
}

/**
 * A picture of separate words.
 * @param {number} count
 * @returns {Sample}
 */
function crozzleGrid(count) {
    const side = Math.round(Math.sqrt(count));
    const rows = times(2 * side, (row) =>
        times(side, (i) => (row % 2 ? "....." : word((row / 2) * side + i))).join("."),
    );
    const settings = `size: ${2 * side}x${6 * side}\ngroups: ${side * side}`;
    return [`crozzle\n${settings}\n${lines(side * side, word)}`, rows.join("\n"), rows];
}

/** @param {number} count */
const cards = (count) => lines(count, (i) => (i % 2 ? "#o#o#o#o/o#o#o#o#" : "o#o#o#o#/#o#o#o#o"));

/**
 * Each variable is in a clause with one that is further on.
 * @param {number} count
 */
const clauses = (count) =>
    lines(count, (i) => `${i + 1} -${((i * 7919) % count) + 1} ${((i * 31) % count) + 1} 0`);

/** @param {number} count */
const allTrue = (count) => times(count, (i) => i + 1);

/**
 * The universal player chooses, and the other must copy: a strategy with a step for each choice.
 * @param {number} steps
 */
function copying(steps) {
    const pairs = Math.round(steps / 3);
    const prefix = lines(pairs, (i) => `a ${2 * i + 1} 0\ne ${2 * i + 2} 0`);
    const body = lines(pairs, (i) => `${2 * i + 1} -${2 * i + 2} 0\n-${2 * i + 1} ${2 * i + 2} 0`);
    const strategy = times(pairs, (i) => {
        const [step, variable] = [3 * i + 1, 2 * i + 1];
        const next = i + 1 < pairs ? step + 3 : undefined;
        const replies = [
            { move: variable, next: step + 1 },
            { move: -variable, next: step + 2 },
        ];
        return [{ replies }, { move: variable + 1, next }, { move: -variable - 1, next }];
    }).flat();
    return strategic(`qbf\np cnf ${2 * pairs} ${2 * pairs}\n${prefix}${body}`, strategy);
}

/**
 * @typedef {{move?: string | number, next?: number}} Branch
 * @param {string} puzzle
 * @param {(Branch & {replies?: Branch[]})[]} strategy of player 1
 * @returns {Sample}
 */
function strategic(puzzle, strategy) {
    /** @param {Branch} branch */
    const arrow = ({ move, next }) => `${move} -> ${next ?? "won"}`;
    const steps = strategy.map(
        (step, i) =>
            `${i + 1}. ${step.replies?.map((reply) => `if ${arrow(reply)}`).join("\n") ?? `play ${arrow(step)}`}`,
    );
    return [puzzle, `solved: player 1 wins\n${steps.join("\n")}`, { winner: 1, strategy }];
}

/**
 * Only the last card, which player 1 lays, covers anything.
 * @param {number} count
 */
function cardGame(count) {
    const strategy = times(count + 1, (i) => {
        const next = i < count ? i + 2 : undefined;
        return i % 2
            ? { replies: ["keep", "flip"].map((move) => ({ move, next })) }
            : { move: "keep", next };
    });
    return strategic(`card-game\n${lines(count, () => "ooo/ooo")}###/###`, strategy);
}

/** @param {number} cells */
function regexGame(cells) {
    const side = Math.round(Math.sqrt(cells));
    const rules = "alphabet: AB\nevery row: /A*/\nevery column: /A*/";
    return game(`regex-game\nsize: ${side}x${side}\n${rules}\n`);
}

/** @type {[name: string, size: number, make: (size: number) => Sample][]} */
const SAMPLES = [
    ["Regex rectangle, cells", 200000, rectangle],
    ["Regex hexagon, cells", 200000, hexagon],
    ["Regex game and strategy, cells", 200000, regexGame],
    ["Rush Hour, listed cars", 40000, carList],
    ["Rush Hour, long cars", 20000, longCars],
    ["Rush Hour, pictured cars", 200000, carPicture],
    ["Rush Hour, moves", 300000, manyMoves],
    ["Crozzle, placed words", 30000, staircase],
    ["Crozzle, pictured words", 50000, crozzleGrid],
    ["Cards", 50000, (n) => listed(`cards\n${cards(n)}`, Array(n).fill("keep"))],
    ["Card game and strategy, cards", 20000, cardGame],
    ["CNF, clauses", 80000, (n) => listed(`p cnf ${n} ${n}\n${clauses(n)}`, allTrue(n))],
    [
        "Typed formula, operators",
        20000,
        (n) => listed(lines(n, (i) => `(x${i + 1} -> x${(i >> 1) + 1}) &`) + "x1", allTrue(n)),
    ],
    ["QBF and strategy, steps", 15000, copying],
];

const SMALL = { type: "rush-hour", board: ["..B.", "AAB.", "....", "CC.."] };

/**
 * Files of other shapes: the command's words, with the contents of its files among them.
 * @type {[name: string, size: number, make: (size: number) => [string, ...string[]]][]}
 */
const SHAPES = [
    [
        "A batch, puzzles",
        5000,
        (n) => [
            "verify",
            lines(n, () => json(SMALL)),
            lines(n, () => json({ solution: ["B+2", "A+2"] })),
        ],
    ],
    ["A batch on one line, puzzles", 8000, (n) => ["convert", json(Array(n).fill(SMALL))]],
    ["A batch as text, puzzles", 8000, (n) => ["convert", "cards\n#o/o#\n".repeat(n)]],
    ["Fogleman's rows", 8000, (n) => ["convert", "ooBoAABoooooCCoo\n".repeat(n)]],
    [
        "A warning in each puzzle",
        5000,
        (n) => ["convert", json(Array(n).fill({ ...SMALL, by: 1 }))],
    ],
    [
        "An error in each puzzle",
        10000,
        (n) => ["convert", `{"type":"cnf","clauses":[\n{}\n`.repeat(n / 2)],
    ],
    ["A warning for each word", 100000, (n) => ["convert", lines(n, (i) => `${word(i)}-é`)]],
    ["Words on one line", 100000, (n) => ["convert", times(n, word).join(" ")]],
    [
        "One long clause, literals",
        200000,
        (n) => ["convert", `p cnf ${n} 1\n${allTrue(n).join(" ")} 0`],
    ],
    [
        "One long clue, alternatives",
        50000,
        (n) => [
            "verify",
            `regex-crossword\nsize: 1x5\nrows:\n/${times(n, word).join("|")}/\nevery column: //`,
            word(n - 1),
        ],
    ],
    [
        "Blank and comment lines",
        300000,
        (n) => ["convert", `${"#\n\n".repeat(n)}AA.\n...\n${" \n".repeat(n)}`],
    ],
    [
        "A saved game, moves",
        50000,
        (n) => ["convert", `card-game\nhistory: ${"keep ".repeat(n)}\n${cards(n)}`],
    ],
];

/**
 * The cost of one run. The clock is too coarse for a short one, so several may be timed together.
 * The least of a few tries is taken, since other work on the machine can only add to it.
 * @param {string[]} words
 * @param {number} status that the command must exit with
 * @param {number} repeats
 */
function cost(words, status, repeats) {
    const script = Array(repeats).fill(`{ "$@"; [ $? = ${status} ] || exit 2; }`).join("\n");
    const command = ["sh", "-c", script, "sh", GADGETRY, ...words, "--threads=1", "-o/dev/null"];
    const runs = [runOnce(command, LIMIT)];
    while (runs.length < TRIES && runs[0].seconds < 2) runs.push(runOnce(command, LIMIT));
    const best = runs.reduce((least, run) => (run.cpuSeconds < least.cpuSeconds ? run : least));
    return { ...best, cpuSeconds: best.cpuSeconds / repeats };
}

/** @param {string[]} words */
const megabytesOf = (words) =>
    words.slice(1).reduce((sum, path) => sum + fs.statSync(path).size, 0) / 2 ** 20;

/**
 * The cells of the table for one command.
 * @param {string[][]} commands for the small input, and for the large
 */
function compare([first, second], status = 0) {
    const [small, large] = [cost(first, status, FACTOR), cost(second, status, 1)];
    const time = large.cpuSeconds / small.cpuSeconds;
    const memory = large.megabytes / small.megabytes;
    const figures = `${duration(large.cpuSeconds)} (${time.toFixed(1)}x), ${Math.round(large.megabytes)} MB (${memory.toFixed(1)}x)`;
    const met = large.finished && time <= MOST_TIME && memory <= MOST_MEMORY;
    return met ? figures : verdict(figures, false);
}

/** @param {number} size */
const larger = (size) => (FACTOR * size).toLocaleString("en");

const chosen = new RegExp(process.argv[2] ?? "", "i");
printHeader("Input", "Count", "`verify`, text", "`verify`, JSON", "`convert`");
for (const [name, size, make] of SAMPLES.filter(([name]) => chosen.test(name))) {
    const [text, asJson, convert] = /** @type {string[][][]} */ ([[], [], []]);
    for (const count of [size, FACTOR * size]) {
        const [puzzle, typed, solution] = make(count);
        const path = write(`${count}.txt`, puzzle);
        const converted = write(`${count}.json`, gadgetry("convert", path));
        text.push(["verify", path, write(`${count}.typed`, typed)]);
        asJson.push(["verify", converted, write(`${count}.solution`, json(solution))]);
        convert.push(["convert", path]);
    }
    // Where the bulk is in the solution, the puzzle alone is read too quickly to time.
    const reading = megabytesOf(convert[1]) > 1 ? compare(convert) : "";
    printRow(name, larger(size), compare(text), compare(asJson), reading);
}
console.log();
printHeader("Input", "Count", "Command", "Cost");
for (const [name, size, make] of SHAPES.filter(([name]) => chosen.test(name))) {
    const commands = [size, FACTOR * size].map((count) => {
        const [command, ...texts] = make(count);
        return [command, ...texts.map((text, i) => write(`${count}.${i}`, text))];
    });
    printRow(
        name,
        larger(size),
        `\`${commands[0][0]}\``,
        compare(commands, /error/.test(name) ? 2 : 0),
    );
}
