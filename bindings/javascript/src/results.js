// Answers as plain objects.
import { Engine } from "./engine.js";
import { LimitError } from "./errors.js";

/** @import { Result } from "./types.js" */

/**
 * An answer and those that follow it. A limit that leaves none is a result too.
 * @param {string} type
 * @param {(engine: Engine) => number} ask
 * @param {import("./arguments.js").Hooks} [hooks]
 * @returns {Result[]}
 */
export function results(type, ask, hooks) {
    return Engine.call((engine) => {
        const list = [];
        try {
            for (let answer = ask(engine); answer; answer = engine.c.answer_next(answer))
                list.push(JSON.parse(engine.answerText(answer)));
        } catch (error) {
            if (!(error instanceof LimitError)) throw error;
            list.push({ type, status: "unknown", message: error.message });
        }
        return list;
    }, hooks);
}
