// The line that says what just happened, or what the engine is busy with and how to stop it.
import { attempt } from "../engine/engine.js";
import { button, make } from "./dom.js";

// Most work is done sooner, and should cause no flicker.
const PATIENCE_MS = 300;

export class Status {
    #words = make("p", { class: "words", role: "status" });
    #progress = make("span");
    #timer = 0;

    /** @param {import("../engine/engine.js").Engine} engine */
    constructor(engine) {
        const cancel = button("Cancel", () => {
            engine.cancel();
            this.say("Cancelled.");
        });
        const busy = make("p", { class: "busy", hidden: "" }, this.#progress, cancel);
        this.element = make("div", { class: "status" }, busy, this.#words);
        engine.watchers.push((line) => {
            this.#progress.textContent = line || "Working…";
            if (line !== null) {
                this.#timer ||= window.setTimeout(() => (busy.hidden = false), PATIENCE_MS);
                return;
            }
            clearTimeout(this.#timer);
            this.#timer = 0;
            busy.hidden = true;
        });
    }

    /**
     * @param {string} words
     * @param {Tone | "hint"} tone
     */
    say(words, tone = "plain") {
        this.#words.textContent = words;
        this.element.dataset.tone = tone;
    }

    /**
     * Says why, if the work fails.
     * @template T
     * @param {() => Promise<T>} work
     * @returns {Promise<T | undefined>}
     */
    attempt(work) {
        return attempt(work, (reason) => this.say(reason, "bad"));
    }
}
