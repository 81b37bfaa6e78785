// A puzzle in play. It outlives its worker, by opening what it last saved.
import { Fault, input, isError } from "./engine.js";

export class Session {
    /**
     * A session takes over from the last one of its name once it has opened.
     * @param {import("./engine.js").Engine} engine
     * @param {string} name
     * @param {string} saved The puzzle, with the moves so far.
     * @param {Options} options
     */
    constructor(engine, name, saved, options = {}) {
        this.engine = engine;
        this.name = name;
        this.saved = saved;
        this.options = { ...options, json: true };
    }

    /**
     * Without a line, opens the session.
     * @param {string} [line]
     * @returns {Promise<Position>}
     */
    async take(line) {
        const { results, saved } = await this.engine.send({
            job: { command: "play", options: this.options, inputs: [input(this.saved)] },
            session: this.name,
            line,
            restarts: line === undefined,
        });
        const [result] = results;
        if (isError(result) || result.status > 1) throw new Fault(result.messages.trim());
        this.saved = saved || this.saved;
        return JSON.parse(result.output);
    }
}
