// Inputs that are too hard to finish: small ones that need a long search, and large ones.
import { Random, times } from "../../tests/support/random.js";
import { gadgetry, write } from "../measure.js";

const random = new Random(1);

/**
 * @param {number} length
 * @param {string} letters
 */
const text = (length, letters) =>
    times(length, () => letters[random.between(0, letters.length - 1)]).join("");

/**
 * Random clauses of three literals. Planted ones are true when every variable is.
 * @param {number} variables
 * @param {number} count
 */
function dimacs(variables, count, { prefix = "", planted = false } = {}) {
    const literal = () => random.between(1, variables) * (random.chance(0.5) ? 1 : -1);
    const first = () => (planted ? random.between(1, variables) : literal());
    const clauses = times(count, () => `${first()} ${literal()} ${literal()} 0\n`);
    return `p cnf ${variables} ${count}\n${prefix}${clauses.join("")}`;
}

/**
 * @param {number} blocks
 * @param {number} size of a block of existential variables
 * @param {number} universals in each other block
 * @param {number} density clauses for each existential variable
 */
function qdimacs(blocks, size, universals, density) {
    const step = size + universals;
    const names = (first = 0, count = 0) => times(count, (i) => first + i + 1).join(" ");
    const prefix = times(
        blocks,
        (i) => `a ${names(i * step, universals)} 0\ne ${names(i * step + universals, size)} 0\n`,
    );
    const literal = (first = 0, count = 0) =>
        (random.between(0, blocks - 1) * step + random.between(first + 1, first + count)) *
        (random.chance(0.5) ? 1 : -1);
    const clauses = times(
        Math.round(blocks * size * density),
        () =>
            `${literal(0, universals)} ${times(4, () => literal(universals, size)).join(" ")} 0\n`,
    );
    return `p cnf ${blocks * step} ${clauses.length}\n${prefix.join("")}${clauses.join("")}`;
}

/**
 * @param {string} type
 * @param {number} count
 * @param {number} positions
 * @param {number} marks cards that can cover each position
 */
function cards(type, count, positions, marks) {
    const faces = times(count, () => times(2, () => Buffer.alloc(positions, "o")));
    for (let position = 0; position < positions; position++)
        for (let i = 0; i < marks; i++)
            random.pick(random.pick(faces.slice(1)))[position] = "#".charCodeAt(0);
    faces[0] = [Buffer.alloc(positions, "#"), Buffer.alloc(positions, "o")];
    return `${type}\n${faces.map((sides) => sides.join("/")).join("\n")}\n`;
}

/**
 * @param {number} side
 * @param {number} density of ink
 */
function nonogram(side, density) {
    const grid = times(side, () => times(side, () => (random.chance(density) ? "1" : "0")));
    /** @param {string[]} line */
    const clue = (line) =>
        `0*${(line.join("").match(/1+/g) ?? []).map((run) => `1{${run.length}}`).join("0+")}0*`;
    const columns = times(side, (column) => clue(grid.map((row) => row[column])));
    return { type: "regex-crossword", alphabet: "01", rows: grid.map(clue), columns };
}

/**
 * @param {string} type
 * @param {number} height
 * @param {number} width
 * @param {string} rows
 * @param {string} columns
 * @param {string} [alphabet]
 */
const uniform = (type, height, width, rows, columns, alphabet) => ({
    type,
    ...{ height, width, rows, columns, alphabet },
});

/**
 * Cars at random, and the target at the left of the middle row.
 * @param {number} side
 * @param {number} fill
 */
function lot(side, fill) {
    const cells = times(side, () => times(side, () => "."));
    const middle = side >> 1;
    cells[middle][0] = cells[middle][1] = "T";
    for (let filled = 0; filled < fill * side * side;) {
        const shape = random.pick(["<>", "<->", "^v", "^|v"]);
        const [down, across] = shape[0] === "^" ? [1, 0] : [0, 1];
        const [row, column] = times(2, () => random.between(0, side - 1));
        const fits = [...shape].every(
            (_, i) => cells[row + i * down]?.[column + i * across] === ".",
        );
        if (!fits || (across && row === middle)) continue;
        [...shape].forEach((mark, i) => (cells[row + i * down][column + i * across] = mark));
        filled += shape.length;
    }
    return { type: "rush-hour", board: cells.map((row) => row.join("")) };
}

/**
 * @param {number} count
 * @param {string} size
 */
function words(count, size, more = "") {
    const list = new Set(times(count, () => text(random.between(3, 10), "AAEEEIOUBCDGHLMNPRSTT")));
    return `crozzle\nsize: ${size}\n${more}${[...list].join("\n")}\n`;
}

/**
 * @param {string} source
 * @param {string} type
 */
const reduced = (source, type) => gadgetry("reduce", input(source), "--to", type);

/** @param {number} variables */
const allTrue = (variables) => ({ solution: times(variables, (i) => i + 1) });

const CROSSWORD = "regex-crossword";
const NO_PAIRS = "(?!.*11)[01]*";

/** @type {Record<string, () => string | object>} */
const MAKERS = {
    cnf: () => dimacs(700, 2990),
    "sparse-cnf": () => dimacs(400, 800),
    "large-cnf": () => dimacs(300000, 1270000),
    "large-sparse-cnf": () => dimacs(300000, 600000),
    "large-json": () => gadgetry("convert", input("large-cnf")),
    expression: () => {
        const name = () => `${random.pick(["", "!"])}v${random.between(1, 30000)}`;
        return times(
            100000,
            () => `((${name()} xor ${name()}) | ${name()} & ${name()} | ${name()})`,
        ).join(" &\n");
    },
    planted: () => dimacs(60, 250, { planted: true }),
    "large-planted": () => dimacs(250, 1000, { planted: true }),
    "large-planted-answer": () => allTrue(250),
    qbf: () => qdimacs(6, 40, 25, 6),
    "deep-qbf": () => qdimacs(8, 1, 1, 1),
    "large-qbf": () => qdimacs(50, 2000, 100, 5),
    claim: () => ({ winner: 1 }),
    cards: () => cards("cards", 600, 2560, 3),
    "large-cards": () => cards("cards", 2000, 8500, 3),
    "card-game": () => cards("card-game", 300, 500, 14),
    nonogram: () => nonogram(60, 0.35),
    "large-nonogram": () => nonogram(400, 0.4),
    "open-crossword": () => uniform(CROSSWORD, 40, 40, NO_PAIRS, NO_PAIRS),
    "large-crossword": () => uniform(CROSSWORD, 2000, 2000, "(AB|BA|C)*", "(AC|CB|BB|A)*"),
    backreferences: () => uniform(CROSSWORD, 1, 3000, "(.*)(.*)(.*)\\3\\2\\1", ""),
    "backreferences-line": () => "A".repeat(2999) + "B",
    squares: () => uniform(CROSSWORD, 40, 40, "(?!.*(.+)\\1).*", "(?!.*(.+)\\1).*", "ABC"),
    "no-size": () => ({
        type: CROSSWORD,
        rows: "0*(10*){2}",
        columns: "(0*1){3}0*2",
        alphabet: "012",
    }),
    "regex-game": () => uniform("regex-game", 24, 24, "(A|BC|CB|CAC)*", "(B|AC|CA|AA|CCC)*", "ABC"),
    "echo-game": () => uniform("regex-game", 16, 16, ".*(.)(.).*\\2\\1.*", "(?!.*(.).*\\1).*"),
    lot: () => lot(28, 0.76),
    "large-lot": () => lot(400, 0.7),
    "bounded-lot": () => ({ ...lot(30, 0.7), max_moves: 200 }),
    circuit: () => reduced("planted", "rush-hour"),
    "qbf-circuit": () => reduced("deep-qbf", "rush-hour"),
    "reduced-crossword": () => reduced("large-planted", CROSSWORD),
    "reduced-game": () => reduced("qbf", "card-game"),
    words: () => words(120, "10x15"),
    "goal-words": () => words(120, "10x15", "goal: 3000\n"),
    "few-words": () => words(24, "10x10", "goal: 400\n"),
    "many-words": () => words(200000, "300x300"),
};

/** @type {Map<string, string>} */
const made = new Map();

/**
 * The path of the input with this name, or the word itself if it names none.
 * @param {string} name
 * @returns {string}
 */
export function input(name) {
    if (!(name in MAKERS)) return name;
    if (!made.has(name)) {
        // Its own seed keeps an input the same, whichever others are made.
        random.state = [...name].reduce(
            (seed, letter) => (seed * 31 + letter.charCodeAt(0)) | 0,
            0,
        );
        const contents = MAKERS[name]();
        made.set(
            name,
            write(name, typeof contents === "string" ? contents : JSON.stringify(contents)),
        );
    }
    return made.get(name) ?? name;
}
