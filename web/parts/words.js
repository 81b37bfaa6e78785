// What the page calls things.

/** @type {Record<string, string>} */
export const TABS = { play: "Play", make: "Make", prove: "Prove", tiles: "Tiles" };

/** @type {Record<string, string>} */
export const TYPE_NAMES = {
    "regex-crossword": "Regex crossword",
    "rush-hour": "Rush Hour",
    crozzle: "Crozzle",
    cards: "Cards",
    cnf: "Formula",
    aig: "Circuit",
    tile: "Tile",
    "regex-game": "Regex game",
    "card-game": "Card game",
    qbf: "Formula game",
};

/** The players of each game. @type {Record<string, string[] | undefined>} */
export const PLAYERS = {
    "regex-game": ["Rose", "Colin"],
    "card-game": ["Cover", "Spoil"],
    qbf: ["Exists", "Forall"],
};

/** @type {Record<State, string>} */
export const SIGNS = { satisfied: "✓", possible: "·", broken: "✗" };

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
    `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const sentence = (words) =>
    words.replace(/^[a-z](?=[a-z]+ )/, (first) => first.toUpperCase()) +
    (/[.!?]$/.test(words) ? "" : ".");

/** @param {Line} line */
export const lineName = ({ line, index }) => `${line} ${index + 1}`;

/** The member of a puzzle that has the clues of such lines. @param {string} line */
export const familyOf = (line) => (line.includes("-") ? line.replace("-", "_") : `${line}s`);

/** @param {Puzzle} puzzle */
export const titleOf = ({ name, type }) => name || TYPE_NAMES[type];

const MOST_NAMED = 12;

/** @param {string[]} names */
export const listed = (names) =>
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");

/** A variable that has only a number is called x3. @type {(values: {names: string[]}, variable: number) => string} */
export const nameOf = ({ names }, variable) => names[variable - 1].replace(/^\d+$/, "x$&");

/** "x3 = false". @type {(values: {names: string[]}, literal: number) => string} */
export const setting = (values, literal) => `${nameOf(values, Math.abs(literal))} = ${literal > 0}`;

/**
 * The library's words, with such names for a formula's numbers: (1 -3) becomes (x1 | !x3).
 * @type {(values: {names?: string[]}, words: string) => string}
 */
export const named = ({ names }, words) =>
    names?.[0] === "1"
        ? words
              .replace(/\bvariable (?=\d)/g, "x")
              .replace(/(?<=\()-?\d+( -?\d+)*/g, (literals) =>
                  literals.replace(/\d+/g, "x$&").replaceAll("-", "!").replaceAll(" ", " | "),
              )
        : words;
