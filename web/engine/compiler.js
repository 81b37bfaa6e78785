// Reads a formula or a circuit, and compiles it into a puzzle.
import { Fault, Limit, input, nullIf } from "./engine.js";
import { TYPED } from "./messages.js";
import { PLAYERS, TYPE_NAMES, counted } from "../parts/words.js";

/** @import { Engine } from "./engine.js" */
/** @typedef {{from: string, to: string, option?: string}} Reduction */
/** @typedef {{type: string, json: string, targets: Record<string, string>}} Source */

// A board of this many characters has about two million cars.
const MOST_CHARACTERS = 5e6;
const MOST_MEGABYTES = 100;

/** @type {Record<string, string>} */
const VARIANTS = {
    compact: "with walls",
    circuit: "as a circuit",
    uniform: "one clue each",
    "two-symbols": "binary",
    "one-regex": "one regex",
};

/** A target is a type and the options of its variant, as in "rush-hour --compact". */
const partsOf = (/** @type {string} */ target) => target.split(" --");

/**
 * The names of the puzzles that a type compiles to. A game's variants follow the game.
 * @param {Engine} engine
 * @param {string} type
 */
async function targetsOf(engine, type) {
    const table = await engine.text("reduce", { list: true, json: true });
    /** @type {Reduction[]} */
    const all = table
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    const direct = all.filter(({ from }) => from === type);
    const targets = all
        .filter(({ from, to }) => from === type || (from === to && direct.some((d) => d.to === to)))
        .map(({ to, option }) => (option ? `${to} ${option}` : to));
    return Object.fromEntries(
        targets.map((target) => {
            const [to, ...flags] = partsOf(target);
            return [target, [TYPE_NAMES[to], ...flags.map((flag) => VARIANTS[flag])].join(", ")];
        }),
    );
}

/** @param {string} text */
export const isCircuit = (text) => /^\s*(aag \d|aig\s*\n|\{\s*"type":\s*"aig")/.test(text);

/**
 * @param {Engine} engine
 * @param {Work} work
 * @returns {Promise<Source>}
 */
export async function readSource(engine, { formula = "", cycles }) {
    /** @param {Options} options */
    const convert = (options) => engine.text("convert", options, input(formula, TYPED));
    const json = isCircuit(formula)
        ? await convert({ type: "aig", cycles })
        : ((await convert({ type: "cnf" }).catch(nullIf(Fault))) ??
          (await convert({ type: "qbf" })));
    if (json.trim().includes("\n"))
        throw new Fault("There are several formulas here, and one is needed.");
    const { type } = JSON.parse(json);
    return { type, json, targets: await targetsOf(engine, type) };
}

/**
 * The puzzle as JSON, and the paragraphs that say why it works.
 * @param {Engine} engine
 * @param {Source} source
 * @param {string} target
 */
export async function compile(engine, source, target) {
    const [to, ...flags] = partsOf(target);
    const options = { to, explain: true, json: true, memory: MOST_MEGABYTES };
    const variant = Object.fromEntries(flags.map((flag) => [flag, true]));
    const output = await engine
        .text("reduce", { ...options, ...variant }, input(source.json))
        .catch((error) => {
            if (error instanceof Limit || /the limit of/.test(error.message)) return "{}";
            throw error;
        });
    /** @type {{explanation?: {text: string[]}[]}} A limit may also come as a result. */
    const { explanation, ...puzzle } = output.length < MOST_CHARACTERS ? JSON.parse(output) : {};
    if (!explanation) {
        const what = source.type === "aig" ? "circuit" : "formula";
        throw new Fault(
            `This ${what} is too large to build here as “${source.targets[target]}”. Try a smaller one, or another puzzle.`,
        );
    }
    return { json: JSON.stringify(puzzle), why: explanation.flatMap((step) => step.text) };
}

/**
 * What the source's answer says of the puzzle.
 * @param {Source} source
 * @param {string} target
 * @param {Answer & {cycles?: number}} answer
 * @returns {{isTrue?: boolean, words: string}}
 */
export function truthOf({ type }, target, { status, winner = 1, cycles = 0 }) {
    if (status === "unknown") return { words: "Its answer was not found in time." };
    const isTrue = status === "solved" && winner === 1;
    const players = PLAYERS[partsOf(target)[0]];
    const claims = {
        cnf: ["The formula is false for all values", "The formula is true for some values"],
        qbf: ["The formula is false", "The formula is true"],
        aig: ["The circuit is safe", `The circuit goes bad in ${counted(cycles, "cycle")}`],
    }[type];
    const outcome = players
        ? `${players[isTrue ? 0 : 1]} can force a win`
        : `the puzzle has ${isTrue ? "a" : "no"} solution`;
    return { isTrue, words: `${claims?.[Number(isTrue)]}, so ${outcome}.` };
}
