// Puzzles, one after another.
import { Engine, Status } from "./engine.js";
import { adopt } from "./puzzle.js";

/**
 * An iterator of puzzles. If `next` throws for a file's broken puzzle, it goes on with the one
 * after. If it throws for a limit, it tries the same one again.
 */
export class Series {
    /** @type {import("./pool.js").Recipe | null} */
    #recipe;
    #hooks;
    #passed = 0;

    /**
     * Not for callers.
     * @param {(engine: Engine) => number} open
     * @param {import("./arguments.js").Hooks} hooks
     */
    constructor(open, hooks) {
        this.#hooks = hooks;
        /** @type {import("./pool.js").Recipe} */
        const recipe = (this.#recipe = {
            kind: "series",
            open,
            resume: (engine, series) => {
                for (let i = 0; i < this.#passed; i++) {
                    const { status, address } = engine.attempt("series_next", series);
                    if (status === Status.UNKNOWN) throw engine.error();
                    engine.c.puzzle_free(address);
                }
            },
        });
        this.warnings = Engine.call(
            (engine) => (engine.pool.handle(recipe), engine.warnings()),
            hooks,
        );
    }

    /** @returns {IteratorResult<import("./puzzle.js").Puzzle, undefined>} */
    next() {
        const recipe = this.#recipe;
        const puzzle =
            recipe &&
            Engine.call((engine) => {
                const { status, address } = engine.attempt(
                    "series_next",
                    engine.pool.handle(recipe),
                );
                if (status !== Status.UNKNOWN) this.#passed++;
                if (status) throw engine.error();
                return address && adopt(engine, address);
            }, this.#hooks);
        return puzzle ? { done: false, value: puzzle } : this.return();
    }

    /**
     * Ends the series, as leaving a loop over it does.
     * @returns {IteratorReturnResult<undefined>}
     */
    return() {
        if (this.#recipe) Engine.release(this.#recipe);
        this.#recipe = null;
        return { done: true, value: undefined };
    }

    [Symbol.iterator]() {
        return this;
    }
}

// This gives it `map`, `take` and the like, where iterators have them.
Object.setPrototypeOf(Series.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
