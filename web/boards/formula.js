// A formula to satisfy, or a quantified one to fight over.
import { Clauses } from "../parts/clauses.js";
import { make, once, row } from "../parts/dom.js";
import { Variables } from "../parts/variables.js";
import { named } from "../parts/words.js";
import { Picture } from "./picture.js";

/** @implements {Board} */
export class FormulaBoard {
    surface = new Picture();
    joiner = " ";
    /** @type {Values["position"]} */
    #literals = [];
    #variables = new Variables((variable) => this.#change(variable));
    #turn = make("code");
    // On a narrow screen these take the place of the picture, which cannot reflow.
    #clauses = new Clauses();
    #moves;

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        this.instructions = host.isGame
            ? "Set the variables in order: Exists those with ∃, and Forall those with ∀. Exists wins if every clause gets a true literal."
            : "Set the variables so that every clause has a true literal.";
        this.#moves = row(
            this.#turn,
            once("True", () => host.send("true"), { class: "main" }),
            once("False", () => host.send("false"), { class: "main" }),
        );
        this.controls = make(
            "div",
            {},
            this.#clauses.element,
            this.#variables.element,
            this.#moves,
        );
        this.#clauses.element.classList.add("narrow-only");
        this.surface.viewport.element.classList.add("wide-only");
        this.surface.viewport.buttons.classList.add("wide-only");
    }

    /** @param {Position} position */
    show(position) {
        const values = /** @type {Values} */ (position);
        this.#literals = values.position;
        this.#variables.show(values);
        this.#clauses.show(values);
        this.#turn.textContent = `${named(values, position.turn ?? "")} =`;
        this.#moves.hidden = !this.host.isGame || position.over;
        this.surface.show(position.svg);
    }

    /** @param {Answer} answer */
    linesFor({ solution }) {
        return solution.map((literal) => `${Math.abs(Number(literal))}=${Number(literal) > 0}`);
    }

    point() {}

    /** @param {number} variable */
    #change(variable) {
        return this.host.act((hand) =>
            hand.take(`${variable}=${this.#literals[variable - 1] !== variable}`),
        );
    }
}
