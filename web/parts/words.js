// What the page calls things.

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
