// The shapes of options and results.

/**
 * Any option of the command of the same name, in camel case. True is an option that takes no value;
 * false, null and undefined are left out.
 * @typedef {{
 *     time?: number | null,
 *     memory?: number | null,
 *     seed?: number | bigint | null,
 *     size?: readonly [height: number, width: number] | string | number | null,
 *     onProgress?: ((line: string) => void) | null,
 *     stop?: (() => unknown) | null,
 *     [option: string]: unknown,
 * }} Options
 */

/**
 * The members that the command prints with --json. Which there are depends on the call and on the
 * type of puzzle. After a limit the status is "unknown".
 * @typedef {{
 *     type: string,
 *     status: string,
 *     name?: string,
 *     message?: string,
 *     solution?: (string | number)[],
 *     unique?: boolean,
 *     optimal?: boolean,
 *     moves?: number,
 *     score?: number,
 *     winner?: number,
 *     count?: string,
 *     move?: string | number,
 *     [member: string]: unknown,
 * }} Result
 */

/**
 * A valid answer has the fault null and the closeness 1. After a limit it is not known to be valid,
 * and has the fault null and the closeness 0.
 * @typedef {Result & {valid: boolean, fault: string | null, closeness: number}} Verdict
 */

/** @typedef {string | ArrayBuffer | ArrayBufferView | object} Source Text, bytes, or parsed JSON. */
/** @typedef {string | Uint8Array | Result | readonly unknown[]} Solution */

export {};
