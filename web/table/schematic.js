// A compiled Rush Hour board as gates and wires, which follow the cars.
import { Picture } from "../boards/picture.js";
import { Engine, Fault, input, nullIf } from "../engine/engine.js";
import { isPressed, toggle } from "../parts/dom.js";

export class Schematic {
    picture = new Picture();
    #engine = new Engine();
    /** The position to draw next, as a file. */
    #wanted = "";
    #isDrawing = false;

    /** @param {() => void} toggled */
    constructor(toggled) {
        this.toggle = toggle("Schematic", false, toggled);
    }

    get isOn() {
        return !this.toggle.hidden && isPressed(this.toggle);
    }

    /** @param {Puzzle} puzzle */
    offer({ type, origin }) {
        this.toggle.hidden = type !== "rush-hour" || !origin?.steps;
    }

    /**
     * Positions that come faster than they can be drawn are passed over.
     * @param {import("../engine/session.js").Session} session
     */
    async show(session) {
        if (!this.isOn) return;
        this.#wanted = session.saved;
        if (this.#isDrawing) return;
        this.#isDrawing = true;
        for (let drawn = ""; drawn !== this.#wanted;) {
            drawn = this.#wanted;
            const svg = await this.#engine
                .text("render", { schematic: true }, input(drawn))
                .catch(nullIf(Fault));
            if (svg) this.picture.show(svg);
            else this.picture.explain("This board has no schematic, or it is too large to draw.");
        }
        this.#isDrawing = false;
    }
}
