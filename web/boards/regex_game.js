// The regex game: the player types the empty cells of the line whose turn it is.
import { field, make, submitter } from "../parts/dom.js";
import { lineName } from "../parts/words.js";
import { ClueList } from "./clue_list.js";
import { GridPicture } from "./grid_picture.js";

/** @implements {Board} */
export class RegexGameBoard {
    instructions =
        "Rose writes rows and Colin columns, in turn. Your line must match its clue, and whoever cannot move loses.";
    surface = new GridPicture();
    /** @type {Cell[]} */
    #empty = [];
    #clues;
    #isSending = false;
    #move = field("input", "Your move");
    #form = make("form", { class: "row" }, this.#move, submitter("Write"));
    #alphabet = make("p", { class: "quiet" });

    /** @param {Host} host */
    constructor(host) {
        this.#clues = new ClueList(host.puzzle, this.surface);
        this.controls = make("div", {}, this.#form, this.#alphabet, this.#clues.element);
        const alphabet = String(host.puzzle.alphabet ?? "");
        this.#alphabet.textContent = alphabet && `Characters: ${alphabet}`;
        const hasCapitalsOnly = alphabet && alphabet === alphabet.toUpperCase();
        this.surface.viewport.tap = () => this.#move.focus();
        this.surface.viewport.element.onmousedown = (event) => event.preventDefault();
        this.#move.oninput = () => {
            if (hasCapitalsOnly) this.#move.value = this.#move.value.toUpperCase();
            this.#pencil();
        };
        this.#form.onsubmit = async (event) => {
            event.preventDefault();
            if (this.#isSending) return;
            this.#isSending = true;
            if (await host.send(JSON.stringify(this.#move.value))) this.#offer("");
            this.#isSending = false;
        };
    }

    /** @param {Position} position */
    show(position) {
        const grid = /** @type {(string | null)[][]} */ (position.position);
        const next = position.next_line && lineName(position.next_line);
        const due = position.lines.filter((line) => lineName(line) === next);
        this.#empty = due.flatMap(({ cells }) => cells.filter(([r, c]) => grid[r][c] === null));
        this.#move.placeholder = this.#empty.map(() => "_").join(" ") || "nothing to add";
        this.#form.hidden = position.over;
        const stuck = position.over ? due : [];
        this.#clues.show(position, due, stuck);
        this.surface.show(position.svg);
        this.surface.cite(stuck);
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

    /** @param {string} move */
    #offer(move) {
        this.#move.value = move;
        this.#pencil();
    }

    #pencil() {
        const letters = [...this.#move.value];
        this.surface.pencil(this.#empty.map((cell, i) => [cell, letters[i] ?? ""]));
    }
}
