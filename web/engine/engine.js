// The library, at arm's length. A search cannot hear messages, so cancelling may end its worker.
import { UNSEEN, reasonIn } from "./messages.js";

/** Something that the user should be told, and that is no defect of the page. */
export class Fault extends Error {}
/** Time or memory ran out. */
export class Limit extends Fault {}
export class Cancelled extends Error {}

const ERROR = 2;
const UNKNOWN = 3;
// Work that ends this soon is cheaper to wait for than a new worker.
const GRACE_MS = 300;
let workerAddress = "";

/**
 * @param {string | Uint8Array} data
 * @returns {Input}
 */
export const input = (data, name = UNSEEN) => ({ name, data });

/** @param {Result} result */
export const isError = (result) => result.status === ERROR;

/** @param {Result} result */
export const faultIn = ({ status, messages }) =>
    new (status === UNKNOWN ? Limit : Fault)(reasonIn(messages));

/**
 * For `catch`: gives null for an error of this kind, and passes any other on.
 * @param {typeof Fault} kind
 */
export const nullIf = (kind) => (/** @type {unknown} */ error) => {
    if (error instanceof kind) return null;
    throw error;
};

/**
 * Tells why, if the work fails. Work that is cancelled just ends.
 * @template T
 * @param {() => Promise<T>} work
 * @param {(reason: string) => void} tell
 * @returns {Promise<T | undefined>}
 */
export async function attempt(work, tell) {
    try {
        return await work();
    } catch (error) {
        if (error instanceof Fault) tell(error.message);
        else if (!(error instanceof Cancelled)) throw error;
    }
}

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Engine {
    /** @type {Worker | null} */
    #worker = null;
    /** @type {Map<number, {order: Order, resolve(given: Delivery): void, reject(error: Error): void}>} */
    #waiting = new Map();
    /** Cancelled orders that the worker has yet to answer. @type {Set<number>} */
    #abandoned = new Set();
    #lastId = 0;

    /**
     * Told the latest progress, or null when no work is left.
     * @type {((line: string | null) => void)[]}
     */
    watchers = [];

    /** @param {string | null} line */
    #tell(line) {
        for (const watcher of this.watchers) watcher(line);
    }

    #start() {
        workerAddress ||= URL.createObjectURL(
            new Blob([document.getElementById("worker")?.textContent ?? ""], {
                type: "text/javascript",
            }),
        );
        const worker = new Worker(workerAddress);
        worker.onerror = (event) => this.#fail(new Fault(`The engine failed: ${event.message}`));
        worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
            if (worker !== this.#worker) return;
            const waiting = this.#waiting.get(data.id);
            if (data.crash) {
                if (!waiting) this.#restart();
                else this.#fail(new Limit(`This is too much for the browser (${data.crash}).`));
            } else if (data.delivery) {
                waiting?.resolve(data.delivery);
                this.#waiting.delete(data.id);
                this.#abandoned.delete(data.id);
                if (!this.#waiting.size) this.#tell(null);
            } else if (waiting) {
                this.#tell(data.progress ?? "");
            }
        };
        return worker;
    }

    /** @param {Order} order */
    #post(order) {
        (this.#worker ??= this.#start()).postMessage(order);
    }

    /** Orders that are still wanted go to the next worker. */
    #restart() {
        this.#worker?.terminate();
        this.#worker = null;
        this.#abandoned.clear();
        for (const { order } of this.#waiting.values()) this.#post(order);
    }

    /** @param {Error} reason */
    #reject(reason) {
        for (const { reject } of this.#waiting.values()) reject(reason);
        this.#waiting.clear();
        this.#tell(null);
    }

    /** @param {Fault} fault */
    #fail(fault) {
        this.#reject(fault);
        this.#restart();
    }

    /** All that is under way ends with `Cancelled`. */
    cancel() {
        const ids = [...this.#waiting.keys()];
        for (const id of ids) this.#abandoned.add(id);
        this.#reject(new Cancelled());
        setTimeout(() => ids.some((id) => this.#abandoned.has(id)) && this.#restart(), GRACE_MS);
    }

    /** @param {Omit<Order, "id">} request */
    async send(request) {
        const order = { id: ++this.#lastId, ...request };
        this.#post(order);
        if (!this.#waiting.size) this.#tell("");
        /** @type {Delivery} */
        const { results, error } = await new Promise((resolve, reject) =>
            this.#waiting.set(order.id, { order, resolve, reject }),
        );
        if (error) throw new Fault(reasonIn(`gadgetry: ${error}`));
        return results;
    }

    /**
     * @param {string} command
     * @param {Options} options
     * @param {Input[]} inputs
     */
    run(command, options, ...inputs) {
        return this.send({ job: { command, options, inputs } });
    }

    /**
     * What the command prints. Bad input is a `Fault`, and so is a limit that leaves nothing.
     * @param {string} command
     * @param {Options} options
     * @param {Input[]} inputs
     */
    async text(command, options, ...inputs) {
        const results = await this.run(command, options, ...inputs);
        const failed = results.find(
            (result) => isError(result) || (result.status && !result.output),
        );
        if (failed) throw faultIn(failed);
        return results.map((result) => result.output).join("");
    }

    /**
     * The first result, as JSON.
     * @template [T=Answer]
     * @param {string} command
     * @param {Options} options
     * @param {Input[]} inputs
     * @returns {Promise<T>}
     */
    async ask(command, options, ...inputs) {
        const text = await this.text(command, { json: true, ...options }, ...inputs);
        return JSON.parse(text.slice(0, text.indexOf("\n")));
    }
}
