// The band under the header, for what concerns the whole page.
import { attempt } from "../engine/engine.js";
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
    attempt(work) {
        return attempt(work, (reason) => this.show("bad", reason));
    }
}
