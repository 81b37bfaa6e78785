// The handles that are open in an engine.
//
// JavaScript finalizes nothing during a synchronous loop, so no object owns a handle. Each has a
// recipe for one instead. Only the most recently used stay open, and the rest are made again when
// they are next needed. That is also how puzzles and games outlive an engine that fails.

/**
 * @typedef {object} Recipe
 * @property {keyof typeof MOST} kind
 * @property {(engine: import("./engine.js").Engine) => number} open
 * @property {(engine: import("./engine.js").Engine, address: number) => void} [resume] Brings a new
 *     handle to where the last one was.
 */

// Each kind has a queue of its own, so that cheap puzzles do not push out a series that is far along.
const MOST = { puzzle: 1024, game: 4096, series: 256, job: 256 };
const MOST_BYTES = 128 << 20;

export class Pool {
    #engine;
    /** @type {Record<string, Map<Recipe, number>>} The least recently used come first. */
    #queues = Object.fromEntries(Object.keys(MOST).map((kind) => [kind, new Map()]));
    /** @type {Record<string, Recipe | undefined>} */
    #latest = {};
    #nextWeighing = 0;

    /** @param {import("./engine.js").Engine} engine */
    constructor(engine) {
        this.#engine = engine;
    }

    /**
     * The handle, which is good until the call ends.
     * @param {Recipe} recipe
     */
    handle(recipe) {
        const queue = this.#queues[recipe.kind];
        const known = queue.get(recipe);
        if (known && this.#latest[recipe.kind] === recipe) return known;
        const address = known ?? recipe.open(this.#engine);
        queue.delete(recipe);
        queue.set(recipe, address);
        this.#latest[recipe.kind] = recipe;
        if (known) return known;
        if (queue.size > MOST[recipe.kind]) this.#dropOldest(queue, MOST[recipe.kind] / 8);
        try {
            recipe.resume?.(this.#engine, address);
        } catch (error) {
            this.drop(recipe);
            throw error;
        }
        return address;
    }

    /** @param {Recipe} recipe */
    drop(recipe) {
        const queue = this.#queues[recipe.kind];
        this.#engine.borrow(`${recipe.kind}_free`, queue.get(recipe) ?? 0);
        queue.delete(recipe);
        if (this.#latest[recipe.kind] === recipe) this.#latest[recipe.kind] = undefined;
    }

    /**
     * @param {Map<Recipe, number>} queue
     * @param {number} count
     */
    #dropOldest(queue, count) {
        for (const recipe of [...queue.keys()].slice(0, count)) this.drop(recipe);
    }

    /** Between calls. Weighing walks the whole heap, so it gets at most a twentieth of the time. */
    trim() {
        const start = performance.now();
        if (start < this.#nextWeighing) return;
        const queues = Object.values(this.#queues);
        while (queues.some(({ size }) => size > 1) && this.#engine.memoryInUse() > MOST_BYTES) {
            for (const queue of queues) this.#dropOldest(queue, queue.size >> 1);
            this.#engine.freeBorrowed();
        }
        const end = performance.now();
        this.#nextWeighing = end + Math.min(Math.max(20 * (end - start), 5), 100);
    }
}
