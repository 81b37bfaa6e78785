// A puzzle in play. It outlives its worker, since each line comes with all the moves before it.
import { faultIn, input } from "./engine.js";
import { PLAYERS } from "../parts/words.js";

/** @import { Engine } from "./engine.js" */

/**
 * @typedef {object} Reading
 * @property {Puzzle} puzzle
 * @property {boolean} isGame
 * @property {string} start The puzzle before any move, as JSON.
 * @property {string} moves Those that the text lists, as JSON.
 */

export const NO_MOVES = "[]";

/** @param {boolean} isGame */
const memberFor = (isGame) => (isGame ? "history" : "progress");

/**
 * The start's JSON is added to, not parsed, since it may be large or have very large numbers.
 * @type {(reading: Reading, moves: string) => string}
 */
export const withMoves = ({ start, isGame }, moves) =>
    moves === NO_MOVES
        ? start
        : `${start.slice(0, start.lastIndexOf("}"))},"${memberFor(isGame)}":${moves}}\n`;

export class Session {
    #isOpen = false;

    /**
     * A session takes over from the last one of its name.
     * @param {Engine} engine
     * @param {string} name
     * @param {Reading} reading
     * @param {Options} options In a game the user moves for both sides, unless these say otherwise.
     */
    constructor(engine, name, reading, options = {}) {
        this.engine = engine;
        this.name = name;
        this.reading = reading;
        this.moves = reading.moves;
        this.options = { as: reading.isGame && "both", ...options, json: true };
    }

    /** The puzzle with the moves so far. */
    get saved() {
        return withMoves(this.reading, this.moves);
    }

    /**
     * What the library prints for a line. After one that failed or was cancelled, it starts afresh.
     * @param {string} [line]
     */
    async answer(line) {
        const restarts = !this.#isOpen;
        this.#isOpen = false;
        const [result] = await this.engine.send({
            job: { command: "play", options: this.options, inputs: [input(this.saved)] },
            session: this.name,
            line,
            restarts,
        });
        if (result.status > 1) throw faultIn(result);
        this.#isOpen = true;
        return result.output;
    }

    /**
     * Without a line, opens the session.
     * @param {string} [line]
     * @returns {Promise<Position>}
     */
    async take(line) {
        const position = JSON.parse(await this.answer(line));
        this.moves = JSON.stringify(position.moves);
        return position;
    }
}

/**
 * The first puzzle of a text in any format.
 * @param {Engine} engine
 * @param {Input} text
 * @returns {Promise<Reading>}
 */
export async function read(engine, text) {
    const start = await engine.text("convert", { index: 0 }, text);
    /** @type {Puzzle} */
    const puzzle = JSON.parse(start);
    const isGame = puzzle.type in PLAYERS;
    const reading = { puzzle, isGame, start, moves: NO_MOVES };
    if (!(memberFor(isGame) in puzzle)) return reading;
    const session = new Session(engine, "start", reading);
    const moves = JSON.stringify((await session.take()).moves);
    session.moves = NO_MOVES;
    await session.take("restart");
    return { ...reading, start: await session.answer("save"), moves };
}
