// Small inputs that a plain method takes an age or gigabytes over, each with what its answer says.
import { times } from "./random.js";

/**
 * @param {string} letter
 * @param {number} count
 */
const names = (letter, count) => times(count, (i) => `${letter}${i}`);

/**
 * @param {string} size
 * @param {string} row
 * @param {string} column
 */
const grid = (size, row, column) =>
    `regex-crossword\nsize: ${size}\nevery row: /${row}/\nevery column: /${column}/\n`;

const [X, Y, A] = [names("x", 16), names("y", 16), names("a", 24)];
const numbers = times(3000, (i) => i + 1);
const DISTINCT = "(?!.*(.).*\\1).*";

/** @type {[name: string, command: string, answer: RegExp, ...files: string[]][]} */
export const CLIFFS = [
    [
        "16 equivalences",
        "solve",
        /is true/,
        `forall ${X.join(" ")} exists ${Y.join(" ")} . ${X.map((x, i) => `(${x} <-> ${Y[i]})`).join(" & ")}`,
    ],
    [
        "The same, all through one variable",
        "solve",
        /is true/,
        `forall ${X.join(" ")} exists z ${Y.join(" ")} . ${X.map((x, i) => `(${x} <-> ${Y[i]} xor z)`).join(" & ")}`,
    ],
    [
        "Their negation",
        "solve",
        /is false/,
        `exists ${X.join(" ")} forall ${Y.join(" ")} . ${X.map((x, i) => `(${x} xor ${Y[i]})`).join(" | ")}`,
    ],
    [
        "A parity of 24",
        "solve",
        /is true/,
        `forall ${A.join(" ")} exists y . y xor ${A.join(" xor ")}`,
    ],
    [
        "Its strategy",
        "solve --strategy",
        /is true/,
        `forall ${A.join(" ")} exists y . y xor ${A.join(" xor ")}`,
    ],
    [
        "Two of 50 million variables",
        "solve",
        /is true/,
        "p cnf 50000000 2\na 1 0\ne 49999999 0\n1 -49999999 0\n-1 49999999 0\n",
    ],
    [
        "A clause of 3,000",
        "count",
        new RegExp(`^${2n ** 3000n - 1n} `),
        `p cnf 3000 1\n${numbers.join(" ")} 0\n`,
    ],
    [
        "That and its opposite",
        "count",
        new RegExp(`^${2n ** 3000n - 2n} `),
        `p cnf 3000 2\n${numbers.join(" ")} 0\n-${numbers.join(" -")} 0\n`,
    ],
    [
        "Three starred captures",
        "verify",
        /^invalid/,
        grid("1x60", "(.*)*(.*)*(.*)*\\1\\2\\3B", "."),
        "A".repeat(60),
    ],
    [
        "The same, on a row that ends well",
        "verify",
        /^invalid/,
        grid("1x60", "(.*)*(.*)*(.*)*\\1\\2\\3B", "."),
        `${(3n ** 36n).toString(2).slice(-57)}CDB`,
    ],
    ["CAT and DOG on 30x30", "hint", /^no cell is forced/, grid("30x30", ".*CAT.*", ".*DOG.*")],
    ["No letter twice on 30x30", "solve", /^solved/, grid("30x30", DISTINCT, DISTINCT)],
    ["A hint for that", "hint", /^no cell is forced/, grid("30x30", DISTINCT, DISTINCT)],
];

/** Every solution of this is more than can be printed, so only the first is waited for. */
export const ANYTHING = grid("30x30", ".*", ".*");
