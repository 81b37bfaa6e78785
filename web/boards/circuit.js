// A circuit with memory: the player types each cycle's inputs, and sees the run as waveforms.
import { field, make, submitter } from "../parts/dom.js";
import { Picture } from "./picture.js";

/** @typedef {{initial: string, inputs: string[]}} Run */

/** @implements {Board} */
export class CircuitBoard {
    instructions =
        "Give a 0 or a 1 for each input, cycle by cycle, until the marked signal becomes 1.";
    surface = new Picture();
    #move = field("input", "Inputs");
    controls = make("form", { class: "row" }, this.#move, submitter("Run"));
    #mustChooseStart;

    /** @param {Host} host */
    constructor(host) {
        const { inputs = [], latches = [] } =
            /** @type {Record<string, number[][] | undefined>} */ (host.puzzle);
        this.#mustChooseStart = latches.some(([, , first]) => first > 1);
        this.#move.value = "0".repeat(inputs.length) || "tick";
        this.controls.onsubmit = (event) => {
            event.preventDefault();
            void host.send(this.#move.value);
        };
    }

    /** @param {Position} position */
    show(position) {
        this.controls.hidden = position.over;
        this.surface.show(position.svg);
    }

    /** @param {Answer} answer */
    linesFor({ solution }) {
        const run = /** @type {Run} */ (/** @type {unknown} */ (solution));
        const cycles = run.inputs.map((bits) => bits || "tick");
        return this.#mustChooseStart ? [`start=${run.initial}`, ...cycles] : cycles;
    }

    /** @param {Hint} hint */
    point({ move }) {
        if (move) this.#move.value = String(move);
    }
}
