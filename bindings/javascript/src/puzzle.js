// Puzzles, and the questions that can be asked of them.
import { answerOf, objectOf, readOptions, solutionOf, stringOf } from "./arguments.js";
import { Engine } from "./engine.js";
import { InputError } from "./errors.js";
import { Game } from "./game.js";
import { results } from "./results.js";

/** @import { Recipe } from "./pool.js" */
/** @import { Options, Result, Solution, Verdict } from "./types.js" */

const ID_SIZE = 33;

/** @type {WeakMap<Puzzle, Recipe>} Of the puzzles that are not closed. */
const recipes = new WeakMap();

/** @param {Puzzle} puzzle */
export function recipeOf(puzzle) {
    const recipe = recipes.get(puzzle);
    if (!recipe) throw new TypeError("the puzzle is closed");
    return recipe;
}

/**
 * @param {string} file
 * @param {string | Uint8Array} data
 * @param {string[]} words
 * @returns {Recipe}
 */
export const reading = (file, data, words) => ({
    kind: "puzzle",
    open: (engine) =>
        engine.get("parse", engine.string(file), ...engine.bytes(data), engine.strings(words)),
});

/**
 * The puzzle that the engine has just given. If it has no recipe, its handle is freed, and it is
 * kept as JSON.
 * @param {Engine} engine
 * @param {number} address
 * @param {Recipe} [recipe]
 */
export function adopt(engine, address, recipe) {
    const warnings = engine.warnings();
    const type = engine.text(engine.c.puzzle_type(address));
    const name = engine.text(engine.c.puzzle_name(address));
    if (!recipe) {
        engine.borrow("puzzle_free", address);
        const json = engine.answerText(engine.answer("convert", address, 0));
        recipe = reading("puzzle", json, ["quiet"]);
    }
    const puzzle = new Puzzle(type, name, warnings);
    recipes.set(puzzle, recipe);
    return puzzle;
}

/**
 * @param {Engine} engine
 * @param {string | Uint8Array | null} data
 */
const lendSolution = (engine, data) =>
    data === null
        ? 0
        : engine.borrow("solution_free", engine.get("solution_parse", ...engine.bytes(data)));

/** @param {unknown} solution */
const optional = (solution) =>
    solution === undefined || solution === null ? null : solutionOf(solution);

/** A puzzle, a game or a formula. It never changes. `parse`, `load` and `generate` make them. */
export class Puzzle {
    #id = "";

    /**
     * Not for callers.
     * @param {string} type
     * @param {string} name
     * @param {string[]} warnings
     */
    constructor(type, name, warnings) {
        /** @readonly */
        this.type = type;
        /** @readonly */
        this.name = name;
        /**
         * From reading it, one line each.
         * @readonly
         */
        this.warnings = warnings;
    }

    /** 32 hexadecimal digits, the same for puzzles that differ only in name or format. */
    get id() {
        const recipe = recipeOf(this);
        return (this.#id ||= Engine.call((engine) => {
            const id = engine.allocate(ID_SIZE);
            if (engine.c.puzzle_id(engine.context, engine.pool.handle(recipe), id))
                throw engine.error();
            return engine.text(id);
        }));
    }

    /**
     * A call of the engine's function that takes this puzzle, then `more`, and then options.
     * @param {string} name
     * @param {Options} [options]
     * @param {(engine: Engine) => number[]} more
     * @returns {[ask: (engine: Engine) => number, hooks: import("./arguments.js").Hooks]}
     */
    #question(name, options, more = () => []) {
        const { words, hooks } = readOptions(options);
        const recipe = recipeOf(this);
        return [
            (engine) =>
                engine.answer(
                    name,
                    engine.pool.handle(recipe),
                    ...more(engine),
                    engine.strings(words),
                ),
            hooks,
        ];
    }

    /**
     * @param {string} name
     * @param {Options} [options]
     * @param {(string | Uint8Array | null)[]} solutions
     */
    #result(name, options, ...solutions) {
        const question = this.#question(name, options, (engine) =>
            solutions.map((data) => lendSolution(engine, data)),
        );
        return results(this.type, ...question)[0];
    }

    /**
     * @param {string} name
     * @param {Options} [options]
     * @param {(engine: Engine) => number[]} [more]
     */
    #text(name, options, more) {
        const [ask, hooks] = this.#question(name, options, more);
        return Engine.call((engine) => engine.answerText(ask(engine)), hooks);
    }

    /**
     * The text of a file in one of the type's formats.
     * @param {string} format
     * @param {Options} [options]
     */
    convert(format = "json", options) {
        return this.#text("convert", {
            ...objectOf(options),
            format: stringOf(format, "a format"),
        });
    }

    /** In the format "text", or in JSON if that cannot hold it. */
    toString() {
        try {
            return this.convert("text");
        } catch (error) {
            if (error instanceof InputError || error instanceof RangeError) return this.convert();
            throw error;
        }
    }

    /** @returns {{type: string, [member: string]: unknown}} */
    toJSON() {
        return JSON.parse(this.convert());
    }

    /** @param {Options} [options] */
    solve(options) {
        return this.#result("solve", options);
    }

    /**
     * A result for each solution, up to `limit`. If time or memory ran out, the last is "unknown".
     * @param {Options & {limit?: number | null}} [options]
     */
    solveAll(options) {
        const { limit, ...rest } = objectOf(options);
        const most = limit ?? Infinity;
        if (most !== Infinity && !(Number.isInteger(most) && most > 0))
            throw new RangeError("limit must be a whole number, 1 or more");
        const question = this.#question("solve_all", rest, () => [most < 2 ** 31 ? most : 0]);
        return results(this.type, ...question).filter(({ status }) => status !== "unsolvable");
    }

    /**
     * The result's `count` is a string, since it may be of any size.
     * @param {Options} [options]
     */
    count(options) {
        return this.#result("count", options);
    }

    /** @param {Options} [options] */
    analyze(options) {
        return this.#result("analyze", options);
    }

    /**
     * The next step, with the reason.
     * @param {Solution | null} [partial]
     * @param {Options} [options]
     */
    hint(partial, options) {
        return this.#result("hint", options, optional(partial));
    }

    /**
     * A hint for each step, in order, to the end.
     * @param {Solution | null} [partial]
     * @param {Options} [options]
     */
    walkthrough(partial, options) {
        const asked = { ...objectOf(options), walkthrough: true };
        const data = optional(partial);
        return results(
            this.type,
            ...this.#question("hint", asked, (engine) => [lendSolution(engine, data)]),
        );
    }

    /**
     * Grades an answer. It may be any value at all: nonsense has the fault "unreadable".
     * @param {unknown} answer
     * @param {Options} [options]
     * @returns {Verdict}
     */
    verify(answer, options) {
        const data = answerOf(answer);
        // The engine words the verdict, and checks the options, so it is given JSON that is broken.
        const result = this.#result("verify", options, data ?? '{"solution"');
        if (data === null && result.fault)
            Object.assign(result, { message: "this is not an answer", line: 1, column: 1 });
        result.valid ??= false;
        result.fault ??= null;
        result.closeness ??= Number(result.valid);
        return /** @type {Verdict} */ (result);
    }

    /**
     * Translates the puzzle into one of another type.
     * @param {string} to
     * @param {Options} [options]
     * @returns {Puzzle}
     */
    reduce(to, options) {
        stringOf(to, "a type");
        const { words, hooks } = readOptions(options);
        const recipe = recipeOf(this);
        return Engine.call((engine) => {
            const puzzle = engine.pool.handle(recipe);
            return adopt(
                engine,
                engine.get("reduce", puzzle, engine.string(to), engine.strings(words)),
            );
        }, hooks);
    }

    /**
     * Of a reduced puzzle: turns a solution of its source into one of its own. A game needs none.
     * @param {Solution | null} [solution]
     * @param {Options} [options]
     */
    embed(solution, options) {
        return this.#result("embed", options, optional(solution));
    }

    /**
     * Of a reduced puzzle: turns a solution of its own into one of its source.
     * @param {Solution} solution
     * @param {Options} [options]
     */
    lift(solution, options) {
        return this.#result("lift", options, solutionOf(solution));
    }

    /**
     * A picture, as the text of an SVG file.
     * @param {Solution | null} [solution]
     * @param {Options} [options]
     */
    render(solution, options) {
        const data = optional(solution);
        return this.#text("render", options, (engine) => [lendSolution(engine, data)]);
    }

    /** Starts a game, after the moves that the puzzle lists, if any. */
    play() {
        return new Game(this.type, recipeOf(this), adopt);
    }

    /** Frees it now, which is never needed. Its games go on. */
    close() {
        const recipe = recipes.get(this);
        recipes.delete(this);
        if (recipe) Engine.release(recipe);
    }
}
