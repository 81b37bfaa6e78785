// The band under the header, for what concerns the whole page.
import { Cancelled, Fault } from "../engine/engine.js";
import { button, fill, make } from "./dom.js";

export class Notice {
    element = make("div", { class: "notice", role: "alert", hidden: "" });

    /**
     * @param {Tone} tone
     * @param {import("./dom.js").Child[]} children
     */
    show(tone, ...children) {
        const close = button("Close", () => this.close());
        fill(this.element, make("div", {}, ...children), close);
        this.element.dataset.tone = tone;
        this.element.hidden = false;
    }

    close() {
        this.element.hidden = true;
    }

    /** Says why, if the work fails. @param {() => Promise<unknown>} work */
    async attempt(work) {
        try {
            await work();
        } catch (error) {
            if (error instanceof Fault) this.show("bad", error.message);
            else if (!(error instanceof Cancelled)) throw error;
        }
    }
}
