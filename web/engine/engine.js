// The library, at arm's length. A search cannot hear messages, so cancelling ends its worker.

/** Something that the user should be told, and that is no defect of the page. */
export class Fault extends Error {}
export class Cancelled extends Error {}

const ERROR = 2;
let workerAddress = "";

/**
 * @param {string | Uint8Array} data
 * @returns {Input}
 */
export const input = (data, name = "puzzle") => ({ name, data });

/** @param {Result} result */
export const isError = (result) => result.status === ERROR;

export class Engine {
    /** @type {Worker | null} */
    #worker = null;
    /** @type {Map<number, {resolve(delivery: Delivery): void, reject(error: Error): void}>} */
    #waiting = new Map();
    #lastId = 0;

    /**
     * Told the latest progress, or null when no work is left.
     * @type {(line: string | null) => void}
     */
    onActivity = () => {};

    #start() {
        workerAddress ||= URL.createObjectURL(
            new Blob([document.getElementById("worker")?.textContent ?? ""], {
                type: "text/javascript",
            }),
        );
        const worker = new Worker(workerAddress);
        worker.onerror = (event) => this.#stop(new Fault(`The engine failed: ${event.message}`));
        worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
            if (worker !== this.#worker) return;
            if (data.crash) {
                this.#stop(new Fault(`This is too much for the browser (${data.crash}).`));
            } else if (data.delivery) {
                this.#waiting.get(data.id)?.resolve(data.delivery);
                this.#waiting.delete(data.id);
                if (!this.#waiting.size) this.onActivity(null);
            } else {
                this.onActivity(data.progress ?? "");
            }
        };
        return worker;
    }

    /** @param {Error} reason */
    #stop(reason) {
        this.#worker?.terminate();
        this.#worker = null;
        for (const { reject } of this.#waiting.values()) reject(reason);
        this.#waiting.clear();
        this.onActivity(null);
    }

    /** All that is under way ends with `Cancelled`. */
    cancel() {
        if (this.#waiting.size) this.#stop(new Cancelled());
    }

    /**
     * @param {Omit<Order, "id">} order
     * @returns {Promise<Delivery>}
     */
    async send(order) {
        const id = ++this.#lastId;
        this.#worker ??= this.#start();
        this.#worker.postMessage({ id, ...order });
        if (!this.#waiting.size) this.onActivity("");
        /** @type {Delivery} */
        const delivery = await new Promise((resolve, reject) =>
            this.#waiting.set(id, { resolve, reject }),
        );
        if (delivery.error) throw new Fault(delivery.error);
        return delivery;
    }

    /**
     * @param {string} command
     * @param {Options} options
     * @param {Input[]} inputs
     */
    async run(command, options, ...inputs) {
        return (await this.send({ job: { command, options, inputs } })).results;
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
        if (failed) throw new Fault(failed.messages.trim());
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
