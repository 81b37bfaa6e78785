// The regex game: the player types the empty cells of the line whose turn it is.
import { field, fill, make } from "../parts/dom.js";
import { lineName } from "../parts/words.js";
import { clueList } from "./clue_list.js";
import { Picture } from "./picture.js";

/** @implements {Board} */
export class RegexGameBoard {
    instructions =
        "Rose writes rows and Colin columns, in turn. Your line must match its clue, and whoever cannot move loses.";
    picture = new Picture();
    viewport = this.picture.viewport;
    /** @type {Cell[]} */
    #empty = [];
    #clues = make("div");
    #move = field("input", "Your move");
    #form = make("form", { class: "row" }, this.#move, make("button", { class: "main" }, "Write"));
    #alphabet = make("p", { class: "quiet" });
    controls = make("div", {}, this.#clues, this.#form, this.#alphabet);

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        const alphabet = String(host.puzzle.alphabet ?? "");
        this.#alphabet.textContent = alphabet && `Characters: ${alphabet}`;
        const hasCapitalsOnly = alphabet && alphabet === alphabet.toUpperCase();
        this.viewport.tap = () => this.#move.focus();
        this.viewport.element.onmousedown = (event) => event.preventDefault();
        this.#move.oninput = () => {
            if (hasCapitalsOnly) this.#move.value = this.#move.value.toUpperCase();
            this.#pencil();
        };
        this.#form.onsubmit = async (event) => {
            event.preventDefault();
            if (await host.send(JSON.stringify(this.#move.value))) this.#offer("");
        };
    }

    /** @param {Position} position */
    show(position) {
        const grid = /** @type {(string | null)[][]} */ (position.position);
        const due = position.lines.filter((line) => lineName(line) === position.turn);
        this.#empty = due.flatMap(({ cells }) => cells.filter(([r, c]) => grid[r][c] === null));
        this.#move.placeholder = this.#empty.map(() => "_").join(" ") || "nothing to add";
        this.#form.hidden = position.over;
        fill(this.#clues, clueList(this.host.puzzle, position, due));
        this.picture.show(position.svg);
        this.#pencil();
    }

    linesFor() {
        return [];
    }

    /** @param {Hint} hint */
    point({ move }) {
        this.#offer(String(move));
        this.#move.focus();
    }

    /** @param {Part | null} part */
    light(part) {
        this.picture.light(part);
    }

    /** @param {string} move */
    #offer(move) {
        this.#move.value = move;
        this.#pencil();
    }

    #pencil() {
        const letters = [...this.#move.value];
        this.picture.pencil(this.#empty.map((cell, i) => [cell, letters[i] ?? ""]));
    }
}
