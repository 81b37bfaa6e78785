// Runs in a worker, after the compiled library. It answers orders one at a time.

/**
 * @typedef {{[name: `_${string}`]: (...numbers: number[]) => number} & {
 *     HEAPU8: Uint8Array,
 *     UTF8ToString(address: number): string,
 *     addFunction(callback: (address: number) => number | void, signature: string): number,
 * }} Library
 */

// A browser gives WebAssembly 2 GB at most, and the SAT solver's share is only estimated.
const MEMORY_MB = 1024;

/** @param {Reply} reply */
const post = (reply) => self.postMessage(reply);

class Jobs {
    /** @type {Map<string, number>} */
    sessions = new Map();
    /** @type {Result[]} */
    results = [];
    orderId = 0;

    /** @param {Library} library */
    constructor(library) {
        this.library = library;
        this.receiver = library.addFunction((result) => {
            this.results.push({
                status: library._gadgetry_result_status(result),
                output: library.UTF8ToString(library._gadgetry_result_output(result)),
                messages: library.UTF8ToString(library._gadgetry_result_messages(result)),
            });
            return 0;
        }, "iii");
        this.reporter = library.addFunction(
            (line) => post({ id: this.orderId, progress: library.UTF8ToString(line) }),
            "vii",
        );
    }

    /**
     * Lends a copy, with a zero after it, in the library's memory.
     * @param {string | Uint8Array} data
     * @param {(address: number, size: number) => number} use
     */
    lend(data, use) {
        const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
        const address = this.library._malloc(bytes.length + 1);
        if (!address) throw new RangeError("out of memory");
        this.library.HEAPU8.set(bytes, address);
        this.library.HEAPU8[address + bytes.length] = 0;
        const value = use(address, bytes.length);
        this.library._free(address);
        return value;
    }

    /**
     * Stops at the first call that is refused, whose reason is then the job's error.
     * @param {number} job
     * @param {Job} description
     */
    run(job, { options, inputs }) {
        const { library } = this;
        for (const [option, value] of Object.entries({ memory: MEMORY_MB, ...options })) {
            if (/** @type {unknown} */ (value) === false || value === undefined) continue;
            const refused = this.lend(option, (name) =>
                /** @type {unknown} */ (value) === true
                    ? library._gadgetry_job_set(job, name, 0)
                    : this.lend(String(value), (text) =>
                          library._gadgetry_job_set(job, name, text),
                      ),
            );
            if (refused) return;
        }
        for (const input of inputs) {
            const refused = this.lend(input.name, (name) =>
                this.lend(input.data, (bytes, size) =>
                    library._gadgetry_job_add_text(job, name, bytes, size),
                ),
            );
            if (refused) return;
        }
        library._gadgetry_job_on_progress(job, this.reporter, 0);
        library._gadgetry_job_run(job, this.receiver, 0);
    }

    /**
     * @param {number} job
     * @param {string} line
     */
    play(job, line) {
        this.results = [];
        this.lend(line, (text) => this.library._gadgetry_job_play(job, text, this.receiver, 0));
        return this.results;
    }

    /**
     * @param {Order} order
     * @returns {Delivery}
     */
    take({ id, job: description, session, line, restarts }) {
        const { library } = this;
        this.orderId = id;
        this.results = [];
        const old = (session && this.sessions.get(session)) || 0;
        let job = restarts ? 0 : old;
        if (!job) {
            job = this.lend(description.command, library._gadgetry_job_new);
            if (!job) throw new RangeError("out of memory");
            this.run(job, description);
            const error = library.UTF8ToString(library._gadgetry_job_error(job));
            if (!session || error || this.results.some((result) => result.status)) {
                library._gadgetry_job_free(job);
                return { results: this.results, error };
            }
            library._gadgetry_job_free(old);
            this.sessions.set(session, job);
        }
        const results = line === undefined ? this.results : this.play(job, line);
        return { results, error: "", saved: this.play(job, "save")[0]?.output };
    }
}

// @ts-expect-error The compiled library, which comes before this script, defines it.
const ready = self.createEngine().then((/** @type {Library} */ library) => new Jobs(library));

self.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
    try {
        post({ id: order.id, delivery: (await ready).take(order) });
    } catch (error) {
        post({ id: order.id, crash: String(error) });
    }
};

export {};
