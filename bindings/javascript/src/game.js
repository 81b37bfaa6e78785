// A puzzle in play.
import { readOptions, stringOf } from "./arguments.js";
import { Engine } from "./engine.js";
import { results } from "./results.js";

/** @import { Options, Result } from "./types.js" */

/** The caller makes every move, for both sides. `puzzle.play()` makes one. */
export class Game {
    /** @type {import("./pool.js").Recipe | null} */
    #recipe;
    #type;
    #adopt;
    /** @type {string[]} */
    #history = [];
    /** How many of the moves that the puzzle lists have never been taken back. */
    #inherited = Infinity;

    /**
     * Not for callers.
     * @param {string} type
     * @param {import("./pool.js").Recipe} source
     * @param {typeof import("./puzzle.js").adopt} adopt Importing it would make a cycle, on which a
     *     bundler's top-level await can hang.
     */
    constructor(type, source, adopt) {
        this.#type = type;
        this.#adopt = adopt;
        this.#recipe = {
            kind: "game",
            open: (engine) => engine.get("play", engine.pool.handle(source)),
            resume: (engine, game) => {
                const { c, context } = engine;
                while (c.game_length(game) > this.#inherited)
                    if (c.game_undo(context, game)) throw engine.error();
                for (const move of this.#history.slice(this.#inherited))
                    if (c.game_step(context, game, engine.string(move))) throw engine.error();
            },
        };
        this.#change(() => 0);
    }

    #open() {
        if (!this.#recipe) throw new TypeError("the game is closed");
        return this.#recipe;
    }

    /**
     * @template T
     * @param {(engine: Engine, game: number) => T} body
     */
    #use(body) {
        const recipe = this.#open();
        return Engine.call((engine) => body(engine, engine.pool.handle(recipe)));
    }

    /** @param {(engine: Engine, game: number) => number} change Gives a status. */
    #change(change) {
        this.#use((engine, game) => {
            if (change(engine, game)) throw engine.error();
            const history = this.#history;
            const length = engine.c.game_length(game);
            while (history.length > length) history.pop();
            while (history.length < length)
                history.push(engine.text(engine.c.game_move(game, history.length)));
            this.#inherited = Math.min(this.#inherited, length);
        });
    }

    /** The legal moves. */
    moves() {
        return this.#use((engine, game) => {
            const list = engine.get("game_moves", game);
            /** @type {string[]} */
            const moves = [];
            for (let move; (move = engine.word(list, moves.length));) moves.push(engine.text(move));
            return moves;
        });
    }

    /**
     * Makes a move, as a person would type it, or throws `IllegalMove`.
     * @param {string | number} move
     */
    step(move) {
        const text = typeof move === "number" ? String(move) : stringOf(move, "a move");
        this.#change((engine, game) =>
            engine.c.game_step(engine.context, game, engine.string(text)),
        );
    }

    /** Takes back the last move, or throws `IllegalMove`. */
    undo() {
        this.#change((engine, game) => engine.c.game_undo(engine.context, game));
    }

    /** Whether the puzzle is solved, or the two players have no move left. */
    get over() {
        return this.#use((engine, game) => engine.c.game_is_over(game) !== 0);
    }

    /** Whether player 1 has won. One who plays alone is player 1. */
    get solved() {
        return this.winner === 1;
    }

    /** Who is to move: 1, 2 or null. */
    get player() {
        return this.#use((engine, game) => engine.c.game_player(game) || null);
    }

    /** Who has won: 1, 2 or null. */
    get winner() {
        return this.#use((engine, game) => engine.c.game_winner(game) || null);
    }

    /** A copy of the moves so far. */
    get history() {
        this.#open();
        return [...this.#history];
    }

    /**
     * The members of `play --json --brief`.
     * @returns {Result}
     */
    position() {
        return this.#use((engine, game) =>
            JSON.parse(engine.answerText(engine.answer("game_show", game))),
        );
    }

    /**
     * The next step from here, with the reason.
     * @param {Options} [options]
     */
    hint(options) {
        const { words, hooks } = readOptions(options);
        const recipe = this.#open();
        /** @param {Engine} engine */
        const ask = (engine) =>
            engine.answer("game_hint", engine.pool.handle(recipe), engine.strings(words));
        return results(this.#type, ask, hooks)[0];
    }

    /** The puzzle with the moves so far: to write, to draw, or to play on from. */
    save() {
        return this.#use((engine, game) => this.#adopt(engine, engine.get("game_save", game)));
    }

    /** Frees it now, which is never needed. */
    close() {
        if (this.#recipe) Engine.release(this.#recipe);
        this.#recipe = null;
    }
}
