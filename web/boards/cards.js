// Cards, alone or as a game.
import { button, make, once, row } from "../parts/dom.js";
import { ARROWS, isShortcut } from "../parts/viewport.js";
import { Picture } from "./picture.js";

/** @implements {Board} */
export class CardsBoard {
    surface = new Picture();
    joiner = " ";
    /** @type {(string | null)[]} */
    #laid = [];
    #cursor = 0;

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        this.instructions = host.isGame
            ? "Lay the cards in turn, each kept or flipped. Cover wins if the stack has no hole, and Spoil if it has."
            : "Lay every card so that no hole goes through the stack. Click a card to lay it, and again to flip it.";
        this.controls = make(
            "div",
            {},
            row(
                once("Keep", () => this.#lay("keep"), { class: "main" }),
                once("Flip", () => this.#lay("flip"), { class: "main" }),
                !host.isGame && button("Take off", () => this.#lay("?")),
            ),
        );
        this.surface.viewport.tap = (_, target) => {
            const card = target.closest("[data-card]")?.getAttribute("data-card");
            if (!card || host.isGame) return;
            this.#moveTo(Number(card));
            this.#turnOver();
        };
        this.surface.viewport.element.addEventListener("keydown", (event) => this.#key(event));
    }

    /** @param {Position} position */
    show(position) {
        this.#laid = /** @type {(string | null)[]} */ (position.position);
        if (this.host.isGame) this.#cursor = this.#laid.indexOf(null);
        this.controls.hidden = this.host.isGame && position.over;
        this.surface.show(position.svg);
        this.#moveTo(this.#cursor);
    }

    /** @param {Answer} answer */
    linesFor({ solution }) {
        return solution.map((way, card) => `${card + 1}=${way}`);
    }

    /** @param {Hint} hint */
    point({ card }) {
        this.#moveTo(card ?? this.#cursor);
    }

    /** @param {number} card */
    #moveTo(card) {
        const [element] = this.surface.all(`[data-card="${card}"]`);
        if (!element) return;
        this.#cursor = card;
        this.surface.mark("chosen", [element]);
        this.surface.viewport.reveal(this.surface.centreOf(element));
    }

    /** @param {string} way */
    #lay(way) {
        void this.host.send(this.host.isGame ? way : `${this.#cursor + 1}=${way}`);
    }

    #turnOver() {
        const card = this.#cursor;
        void this.host.act((hand) =>
            hand.take(`${card + 1}=${this.#laid[card] === "keep" ? "flip" : "keep"}`),
        );
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const step = ARROWS[event.key];
        const key = event.key.toLowerCase();
        if (isShortcut(event) || (this.host.isGame && event.repeat)) return;
        if (key === "k" || key === "f") this.#lay(key === "k" ? "keep" : "flip");
        else if (this.host.isGame) return;
        else if (step) this.#moveTo(this.#cursor + step[0] + step[1]);
        else if (key === " " || key === "enter") this.#turnOver();
        else if (key === "delete" || key === "backspace") this.#lay("?");
        else return;
        event.preventDefault();
    }
}
