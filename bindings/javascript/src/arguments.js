// Turns what callers pass into text and bytes. That may run their code, such as a getter or toJSON,
// so it is all done before the engine is entered.

/** @import { Options } from "./types.js" */
/** @typedef {Pick<Options, "onProgress" | "stop">} Hooks */

/** How files are read. node.js replaces it. */
export const files = {
    /** @type {(path: string | {href: string}) => Uint8Array} */
    read() {
        throw new TypeError("only Node can read a path; give the file's contents to parse");
    },
};

/**
 * @param {unknown} value
 * @param {string} what
 */
export function stringOf(value, what) {
    if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
    return value;
}

/**
 * @template {object} T
 * @param {T | null | undefined} options
 * @returns {Partial<T>}
 */
export function objectOf(options) {
    if (typeof (options ?? {}) !== "object" || Array.isArray(options))
        throw new TypeError("options must be in an object");
    return options ?? {};
}

/**
 * The options as words such as "unique" and "max-moves=5", and the callbacks among them.
 * @param {Options} [options]
 * @returns {{words: string[], hooks: Hooks}}
 */
export function readOptions(options) {
    const words = [];
    /** @type {Record<string, unknown>} */
    const hooks = {};
    for (const [key, value] of Object.entries(objectOf(options))) {
        if (value === false || value === null || value === undefined) continue;
        const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
        if (key === "onProgress" || key === "stop") {
            if (typeof value !== "function") throw new TypeError(`${key} must be a function`);
            hooks[key] = value;
        } else if (value === true) words.push(name);
        else if (Array.isArray(value) && name.endsWith("size"))
            words.push(`${name}=${value.join("x")}`);
        else if (["string", "number", "bigint"].includes(typeof value))
            words.push(`${name}=${value}`);
        else throw new TypeError(`the option ${key} must be a string, a number or a boolean`);
    }
    return { words, hooks };
}

/**
 * Text as it is, a copy of bytes, or an object as JSON.
 * @param {unknown} value
 * @param {string} what
 * @returns {string | Uint8Array}
 */
export function dataOf(value, what) {
    if (typeof value === "string") return value;
    if (value instanceof ArrayBuffer) return new Uint8Array(value).slice();
    if (ArrayBuffer.isView(value))
        return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
    const json = typeof value === "object" && value && JSON.stringify(value);
    if (!json) throw new TypeError(`${what} must be text, bytes, or an object that JSON can hold`);
    return json;
}

/** @param {unknown} solution */
export const solutionOf = (solution) =>
    dataOf(Array.isArray(solution) ? { solution } : solution, "a solution");

/**
 * The same for an answer to be graded, which may be anything. Null if it is no answer at all.
 * @param {unknown} answer
 */
export function answerOf(answer) {
    try {
        const data = solutionOf(answer);
        if (typeof data !== "string") return data.length ? data : null;
        return data.trim() && !/\p{Surrogate}/u.test(data) ? data : null;
    } catch {
        return null;
    }
}
