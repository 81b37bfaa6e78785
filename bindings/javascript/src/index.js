// Gadgetry: solve, check, generate and play hard puzzles. All that the package exports is here.
import { dataOf, files, objectOf, readOptions, stringOf } from "./arguments.js";
import { Engine } from "./engine.js";
import { adopt, Puzzle, reading, recipeOf } from "./puzzle.js";
import { Series } from "./series.js";

export { EngineError, IllegalMove, InputError, LimitError } from "./errors.js";
export { Game } from "./game.js";
export { Job } from "./job.js";
export { Puzzle, Series };

/** @typedef {import("./types.js").Options} Options */
/** @typedef {import("./types.js").Result} Result */
/** @typedef {import("./types.js").Solution} Solution */
/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Verdict} Verdict */
/** @typedef {Options & {file?: string}} ReadOptions `file` names the input in messages. */
/** @typedef {string | {href: string}} Path A path, or a URL of a file. */

export const version = Engine.call((engine) => engine.text(engine.c.version()));

/** How many bytes of the engine's memory are in use. */
export const memoryInUse = () => Engine.call((engine) => engine.memoryInUse());

/**
 * @param {Source} source
 * @param {ReadOptions} [options]
 */
function inputOf(source, options) {
    const { file = "puzzle", ...rest } = objectOf(options);
    return { file: stringOf(file, "file"), data: dataOf(source, "a puzzle"), ...readOptions(rest) };
}

/**
 * @param {Path} path
 * @param {ReadOptions} [options]
 * @returns {[Source, ReadOptions]}
 */
const fileAt = (path, options) => [
    files.read(path instanceof URL ? path : stringOf(path, "a path")),
    { file: String(path), ...objectOf(options) },
];

/**
 * Reads one puzzle, of any type and in any format, or throws `InputError`.
 * @param {Source} source
 * @param {ReadOptions} [options]
 */
export function parse(source, options) {
    const { file, data, words, hooks } = inputOf(source, options);
    const recipe = reading(file, data, words);
    return Engine.call((engine) => adopt(engine, engine.pool.handle(recipe), recipe), hooks);
}

/**
 * Each puzzle of a file's contents.
 * @param {Source} source
 * @param {ReadOptions} [options]
 */
export function parseAll(source, options) {
    const { file, data, words, hooks } = inputOf(source, options);
    return new Series(
        (engine) =>
            engine.get(
                "parse_all",
                engine.string(file),
                ...engine.bytes(data),
                engine.strings(words),
            ),
        hooks,
    );
}

/**
 * As `parse`, from a file. Only in Node.
 * @param {Path} path
 * @param {ReadOptions} [options]
 */
export const load = (path, options) => parse(...fileAt(path, options));

/**
 * As `parseAll`, from a file. Only in Node.
 * @param {Path} path
 * @param {ReadOptions} [options]
 */
export const loadAll = (path, options) => parseAll(...fileAt(path, options));

/** @param {Path | Iterable<Puzzle | string>} exclude */
function idsOf(exclude) {
    const isPath = typeof exclude === "string" || exclude instanceof URL;
    const puzzles = isPath ? loadAll(exclude) : /** @type {Iterable<unknown>} */ (exclude);
    const ids = [];
    for (const one of puzzles) ids.push(one instanceof Puzzle ? one.id : stringOf(one, "an id"));
    return ids;
}

/** @param {Puzzle | Iterable<string>} dictionary */
function dictionaryOf(dictionary) {
    if (dictionary instanceof Puzzle) return recipeOf(dictionary);
    return reading("the dictionary", linesOf(dictionary, "a dictionary"), [
        "type=crozzle",
        "quiet",
    ]);
}

/**
 * @param {Iterable<string>} words
 * @param {string} what
 */
function linesOf(words, what) {
    if (typeof words === "string") throw new TypeError(`${what} must be a list of words`);
    return [...words].map((word) => stringOf(word, "a word")).join("\n");
}

/**
 * New puzzles, each made when it is asked for. None has the id of one in `exclude`. A Crozzle draws
 * its words from `dictionary`. A regex crossword has the words of `theme` in its clues, and keeps
 * those of the puzzle `from`.
 * @param {string} type
 * @param {Options & {
 *     count?: number | null,
 *     distinct?: boolean | null,
 *     exclude?: Path | Iterable<Puzzle | string> | null,
 *     dictionary?: Puzzle | Iterable<string> | null,
 *     theme?: Iterable<string> | null,
 *     from?: Puzzle | null,
 * }} [options]
 */
export function generate(type, options) {
    stringOf(type, "a type");
    const { exclude, theme, from, dictionary = from, ...rest } = objectOf(options);
    const { words, hooks } = readOptions({
        ...rest,
        themeWords: theme && linesOf(theme, "a theme"),
    });
    const ids = exclude ? idsOf(exclude) : [];
    const source = dictionary && dictionaryOf(dictionary);
    return new Series((engine) => {
        const puzzle = source ? engine.pool.handle(source) : 0;
        return engine.get(
            "generate",
            engine.string(type),
            puzzle,
            engine.strings(ids),
            engine.strings(words),
        );
    }, hooks);
}
