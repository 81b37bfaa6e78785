// Runs in a worker. It answers orders one at a time, with the npm package's jobs.

// Not a plain import: orders that came while that waited for the engine would be lost.
const loading = import("gadgetry");

/** @type {Map<string, import("gadgetry").Job>} */
const sessions = new Map();
let orderId = 0;

/** @param {Reply} reply */
const post = (reply) => self.postMessage(reply);

/** @param {string} progress */
const onProgress = (progress) => post({ id: orderId, progress });

/**
 * @param {typeof import("gadgetry")} gadgetry
 * @param {Order} order
 * @returns {Delivery}
 */
function take(gadgetry, { id, job: { command, options, inputs }, session, line, restarts }) {
    orderId = id;
    const old = session ? sessions.get(session) : undefined;
    let job = restarts ? undefined : old;
    /** @type {Result[]} */
    let results = [];
    if (!job) {
        job = new gadgetry.Job(command, { ...options, onProgress }, inputs);
        results = job.run();
        if (!session || results.some((result) => result.status)) {
            job.close();
            return { results, error: "" };
        }
        old?.close();
        sessions.set(session, job);
    }
    if (line !== undefined) results = job.play(line);
    return { results, error: "" };
}

self.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
    const { id } = order;
    try {
        post({ id, delivery: take(await loading, order) });
    } catch (error) {
        if (error instanceof RangeError)
            post({ id, delivery: { results: [], error: error.message } });
        else post({ id, crash: String(error) });
    }
};

export {};
