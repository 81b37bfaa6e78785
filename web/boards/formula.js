// A formula to satisfy, or a quantified one to fight over.
import { Clauses } from "../parts/clauses.js";
import { button, make, row } from "../parts/dom.js";
import { Variables, settings } from "../parts/variables.js";
import { Picture } from "./picture.js";

/** @implements {Board} */
export class FormulaBoard {
    picture = new Picture();
    viewport = this.picture.viewport;
    joiner = " ";
    linesFor = settings;
    #variables;
    #turn = make("code");
    // On a narrow screen these take the place of the picture, which cannot reflow.
    #clauses = new Clauses();
    #moves;

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        this.#variables = new Variables(host.send);
        this.instructions = host.isGame
            ? "Set the variables in order. Exists wins if every clause gets a true literal, and Forall if one does not."
            : "Set the variables so that every clause has a true literal.";
        this.#moves = host.isGame
            ? row(
                  this.#turn,
                  button("True", () => host.send("true"), { class: "main" }),
                  button("False", () => host.send("false"), { class: "main" }),
              )
            : this.#variables.element;
        this.controls = make("div", {}, this.#clauses.element, this.#moves);
        this.#clauses.element.classList.add("narrow-only");
        this.viewport.element.classList.add("wide-only");
        this.viewport.buttons.classList.add("wide-only");
    }

    /** @param {Position} position */
    show(position) {
        this.#variables.show(position);
        this.#turn.textContent = `${position.turn} =`;
        this.#clauses.show(position);
        this.#moves.hidden = this.host.isGame && position.over;
        this.picture.show(position.svg);
    }

    point() {}

    /** @param {Part | null} part */
    light(part) {
        this.picture.light(part);
    }
}
