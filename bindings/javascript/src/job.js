// One run of a command, with results just as the command prints them.
import { dataOf, objectOf, readOptions, stringOf } from "./arguments.js";
import { Engine, MEMORY_MB, Status } from "./engine.js";
import { LimitError } from "./errors.js";

/**
 * @typedef {object} JobResult
 * @property {number} status The command's exit code: 0 to 3.
 * @property {string} output
 * @property {string} messages Errors and warnings.
 * @property {number} channel 0, unless the output is for a file that an option names.
 */

/**
 * Calls job_run or job_play.
 * @param {Engine} engine
 * @param {number} job
 * @param {string} [line]
 */
function collect(engine, job, line) {
    const { c, receiver } = engine;
    /** @type {JobResult[]} */
    const results = [];
    const text = line === undefined ? 0 : engine.string(line);
    engine.onResult = (result) =>
        results.push({
            status: c.result_status(result),
            output: engine.text(c.result_output(result)),
            messages: engine.text(c.result_messages(result)),
            channel: c.result_channel(result),
        });
    engine.job = job;
    const status = text ? c.job_play(job, text, receiver, 0) : c.job_run(job, receiver, 0);
    engine.job = 0;
    engine.onResult = () => {};
    check(engine, job);
    return { status, results };
}

/**
 * @param {Engine} engine
 * @param {number} job
 */
function check(engine, job) {
    const error = engine.text(engine.c.job_error(job));
    if (error) throw new RangeError(error);
}

export class Job {
    /** @type {import("./pool.js").Recipe | null} */
    #recipe;
    #hooks;
    /** @type {(string | undefined)[]} The run, and then the lines of play that were taken. */
    #done = [];

    /**
     * @param {string} command
     * @param {import("./types.js").Options} [options]
     * @param {{name: string, data: import("./types.js").Source}[]} inputs The command's operands.
     */
    constructor(command, options, inputs = []) {
        stringOf(command, "a command");
        const { memory, ...rest } = objectOf(options);
        const { words, hooks } = readOptions({ ...rest, memory: memory ?? MEMORY_MB });
        const texts = inputs.map(({ name, data }) => ({
            name: stringOf(name, "an input's name"),
            data: dataOf(data, "an input"),
        }));
        this.#hooks = hooks;
        this.#recipe = {
            kind: "job",
            open(engine) {
                const job = engine.c.job_new(engine.string(command));
                if (!job) throw new LimitError("out of memory");
                return job;
            },
            resume: (engine, job) => {
                const { c } = engine;
                for (const word of words) {
                    const [name, value] = word
                        .split(/=(.*)/s, 2)
                        .map((part) => engine.string(part));
                    if (c.job_set(job, name, value ?? 0)) check(engine, job);
                }
                for (const { name, data } of texts)
                    if (c.job_add_text(job, engine.string(name), ...engine.bytes(data)))
                        check(engine, job);
                c.job_on_progress(job, engine.reporter, 0);
                for (const line of this.#done)
                    if (collect(engine, job, line).status === Status.UNKNOWN)
                        throw new LimitError("a limit came before the game was restored");
            },
        };
    }

    /** @param {string} [line] */
    #take(line) {
        const recipe = this.#recipe;
        if (!recipe) throw new TypeError("the job is closed");
        return Engine.call((engine) => {
            if (line === undefined) {
                this.#done = [];
                engine.pool.drop(recipe);
            }
            const { status, results } = collect(engine, engine.pool.handle(recipe), line);
            if (status === Status.OK) this.#done.push(line);
            return results;
        }, this.#hooks);
    }

    /** Bad input is a result like any other. Wrong usage is a RangeError. */
    run() {
        return this.#take();
    }

    /**
     * After a job of "play" has run: a move, or a word such as "hint", "undo" or "save".
     * @param {string} line
     */
    play(line) {
        return this.#take(stringOf(line, "a line"));
    }

    /** Frees it now, which is never needed. */
    close() {
        if (this.#recipe) Engine.release(this.#recipe);
        this.#recipe = null;
    }
}
