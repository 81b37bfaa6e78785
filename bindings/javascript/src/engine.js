// One instance of the compiled library, and the way into it.
import { start, WASM } from "./compiled.js";
import { EngineError, IllegalMove, InputError, LimitError } from "./errors.js";
import { Pool } from "./pool.js";

/** @import { Hooks } from "./arguments.js" */

// WebAssembly has 2 GB at most, and the SAT solver's share is only estimated.
export const MEMORY_MB = 1024;

// From gadgetry.h.
export const Status = { OK: 0, NO: 1, ERROR: 2, UNKNOWN: 3 };
const Kind = { INPUT: 1, USAGE: 2, MOVE: 3, TIME: 4, MEMORY: 5, CANCELLED: 6 };

const encoder = new TextEncoder();

/** @param {string} base64 */
function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

const compiled = await WebAssembly.compile(decode(WASM));

export class Engine {
    /** @type {Engine | null} */
    static #current = null;

    /**
     * The functions of gadgetry.h, without their prefix, and malloc's.
     * @type {import("./compiled.js").Native}
     */
    c = {};
    pool = new Pool(this);
    /** The job that is running, if any. */
    job = 0;
    /** @type {(result: number) => void} */
    onResult = () => {};

    #runtime;
    #scratch;
    /** @type {Hooks | null} Null between calls. */
    #hooks = null;
    /** @type {unknown[]} What a hook threw, if one did. */
    #thrown = [];
    /** @type {[free: string, address: number][]} To free when the call ends. */
    #borrowed = [];

    /**
     * Every use of the engine is the body of one of these calls.
     * @template T
     * @param {(engine: Engine) => T} body
     * @param {Hooks} hooks
     */
    static call(body, hooks = {}) {
        const engine = (Engine.#current ??= new Engine());
        if (engine.#hooks) throw new Error("a callback may not call gadgetry");
        engine.#hooks = hooks;
        try {
            const value = body(engine);
            if (engine.#thrown.length) throw engine.#thrown[0];
            return value;
        } catch (error) {
            throw engine.#thrown.length ? engine.#thrown[0] : error;
        } finally {
            engine.#hooks = null;
            engine.#thrown = [];
            if (engine === Engine.#current) engine.#tidy();
        }
    }

    /**
     * Frees the handle, if it is open: at once, or after the call that is in hand.
     * @param {import("./pool.js").Recipe} recipe
     */
    static release(recipe) {
        const engine = Engine.#current;
        engine?.pool.drop(recipe);
        if (engine && !engine.#hooks) engine.#tidy();
    }

    constructor() {
        const runtime = (this.#runtime = start({
            /** @type {(imports: WebAssembly.Imports, take: (instance: object) => void) => object} */
            instantiateWasm(imports, take) {
                const instance = new WebAssembly.Instance(compiled, imports);
                take(instance);
                return instance.exports;
            },
            stdin: () => null,
            print() {},
            printErr() {},
        }));
        for (const key of Object.keys(runtime))
            if (/^_[a-z]/.test(key)) this.c[key.replace(/^_(gadgetry_)?/, "")] = this.#guard(key);

        this.receiver = runtime.addFunction((result) => (this.onResult(result), 0), "iii");
        this.reporter = runtime.addFunction((line) => this.#consult(this.text(line)), "vii");
        const poll = runtime.addFunction(() => this.#consult(), "vi");
        this.#scratch = this.c.malloc(64);
        this.context = this.c.context_new();
        this.c.context_set_memory(this.context, MEMORY_MB << 20);
        this.c.context_on_progress(this.context, this.reporter, 0);
        this.c.context_on_poll(this.context, poll, 0);
    }

    /**
     * What a trap leaves in memory cannot be trusted, so the next call gets a new engine.
     * @param {string} key
     * @returns {(...numbers: number[]) => number}
     */
    #guard(key) {
        const runtime = this.#runtime;
        return (...numbers) => {
            try {
                return runtime[key](...numbers);
            } catch (cause) {
                Engine.#current = null;
                throw new EngineError(`the engine failed: ${cause}`, { cause });
            }
        };
    }

    /**
     * An exception must not unwind through C. It cancels the call, and is thrown after it.
     * @param {string} [line]
     */
    #consult(line) {
        const { onProgress, stop } = this.#hooks ?? {};
        try {
            if (!this.#thrown.length) {
                if (line !== undefined) onProgress?.(line);
                if (!stop?.()) return;
            }
        } catch (error) {
            this.#thrown.push(error);
        }
        if (this.job) this.c.job_cancel(this.job);
        else this.c.context_cancel(this.context);
    }

    #tidy() {
        this.freeBorrowed();
        this.pool.trim();
    }

    /** Only between calls. */
    freeBorrowed() {
        for (let last; (last = this.#borrowed.pop());) this.c[last[0]](last[1]);
    }

    /**
     * Has it freed when the call ends.
     * @param {string} free
     * @param {number} address
     */
    borrow(free, address) {
        if (address) this.#borrowed.push([free, address]);
        return address;
    }

    /** @param {number} size */
    allocate(size) {
        const address = size < 2 ** 31 ? this.borrow("free", this.c.malloc(size)) : 0;
        if (!address) throw new LimitError("out of memory");
        return address;
    }

    /**
     * A copy with a zero after it, for the length of the call.
     * @param {string | Uint8Array} data
     * @returns {[address: number, size: number]}
     */
    bytes(data) {
        const bytes = typeof data === "string" ? encoder.encode(data) : data;
        const address = this.allocate(bytes.length + 1);
        this.#runtime.HEAPU8.set(bytes, address);
        this.#runtime.HEAPU8[address + bytes.length] = 0;
        return [address, bytes.length];
    }

    /**
     * A zero inside it would hide the rest from C, so that is replaced.
     * @param {string} text
     */
    string(text) {
        return this.bytes(text.replaceAll("\0", "\ufffd"))[0];
    }

    /** @param {string[]} texts */
    strings(texts) {
        if (!texts.length) return 0;
        const addresses = [...texts.map((text) => this.string(text)), 0];
        const list = this.allocate(4 * addresses.length);
        this.#runtime.HEAPU32.set(addresses, list / 4);
        return list;
    }

    /** @param {number} address */
    text(address) {
        return this.#runtime.UTF8ToString(address);
    }

    /**
     * A member of a struct or a list.
     * @param {number} address
     */
    word(address, index = 0) {
        return this.#runtime.HEAPU32[address / 4 + index];
    }

    /** The bytes that malloc has given out. */
    memoryInUse() {
        this.c.mallinfo(this.#scratch);
        return this.word(this.#scratch, 7);
    }

    /**
     * Calls a function that takes the context first, and gives something through its last parameter.
     * @param {string} name
     * @param {number[]} numbers
     */
    attempt(name, ...numbers) {
        this.#runtime.HEAPU32[this.#scratch / 4] = 0;
        const status = this.c[name](this.context, ...numbers, this.#scratch);
        return { status, address: this.word(this.#scratch) };
    }

    /**
     * The same, but it throws if it failed and gave nothing.
     * @param {string} name
     * @param {number[]} numbers
     */
    get(name, ...numbers) {
        const { status, address } = this.attempt(name, ...numbers);
        if (status && !address) throw this.error();
        return address;
    }

    /**
     * The same for a function that gives an answer, which lasts as long as the call.
     * @param {string} name
     * @param {number[]} numbers
     */
    answer(name, ...numbers) {
        return this.borrow("answer_free", this.get(name, ...numbers));
    }

    /** @param {number} answer */
    answerText(answer) {
        return this.text(this.c.answer_text(answer));
    }

    warnings() {
        return this.text(this.c.context_warnings(this.context)).split("\n").filter(Boolean);
    }

    /** What went wrong in the latest function that took the context. */
    error() {
        const error = this.c.context_error(this.context);
        const [kind, words, file, line, column] = [0, 1, 2, 3, 4].map((i) => this.word(error, i));
        const message = this.text(words);
        switch (kind) {
            case Kind.INPUT:
                return new InputError(message, this.text(file), line, column);
            case Kind.USAGE:
                return new RangeError(message);
            case Kind.MOVE:
                return new IllegalMove(message);
            case Kind.TIME:
            case Kind.MEMORY:
            case Kind.CANCELLED:
                return new LimitError(message);
            default:
                return new EngineError(message);
        }
    }
}
