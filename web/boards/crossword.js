// A regex crossword: a cursor that moves along any family of lines.
import { button, field, isPressed, make, press, row, toggle } from "../parts/dom.js";
import { ARROWS, isSameCell, isShortcut } from "../parts/viewport.js";
import { ClueList, cluesOf } from "./clue_list.js";
import { GridPicture } from "./grid_picture.js";
import { cellOf } from "./picture.js";

/** @implements {Board} */
export class CrosswordBoard {
    instructions =
        "Fill the grid so that each line matches its clues. Choose a cell and type; Enter, or a second click, turns the cursor.";
    surface = new GridPicture();
    /** @type {Position | null} */
    #position = null;
    /** @type {Cell} */
    #cursor = [0, 0];
    #family = 0;
    #clues;
    /** The clues that the last hint rests on. @type {Line[]} */
    #cited = [];
    /** What is on its way to the library, oldest first. @type {{place: string, isLetter: boolean}[]} */
    #sent = [];
    // A phone shows its keyboard only for a field.
    #keys = field("input", "The cell's character", { class: "unseen" });
    #capitals = toggle("Capitals", false, () => this.#focus());

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        const turn = button("Turn", () => {
            this.#turn();
            this.#focus();
        });
        this.#clues = new ClueList(host.puzzle, this.surface);
        this.controls = make("div", {}, row(turn, this.#capitals), this.#clues.element);
        const { element } = this.surface.viewport;
        element.append(this.#keys);
        element.tabIndex = -1;
        element.onmousedown = (event) => event.preventDefault();
        this.surface.viewport.tap = (_, target) => this.#choose(cellOf(target));
        element.addEventListener("keydown", (event) => this.#key(event));
        this.#keys.addEventListener("input", (event) => {
            if (!(/** @type {InputEvent} */ (event).isComposing)) this.#takeTyping();
        });
        this.#keys.addEventListener("compositionend", () => this.#takeTyping());
    }

    /** @param {Position} position */
    show(position) {
        if (!this.#position) {
            const clues = position.lines.flatMap((line) => cluesOf(this.host.puzzle, line));
            const written = [...new Set(clues), this.host.puzzle.alphabet ?? ""].join("");
            press(this.#capitals, !/\p{Ll}/u.test(written.replace(/\\./g, "")));
        }
        this.#position = position;
        this.#cited = [];
        this.surface.show(position.svg);
        this.#showCursor();
    }

    /** @param {Answer} answer */
    linesFor({ solution }) {
        return solution.map((letters, index) => `row ${index + 1} ${JSON.stringify(letters)}`);
    }

    /** @param {Hint} hint */
    point(hint) {
        const blamed = hint.wrong ?? hint.clashing ?? [];
        const { row, column } = blamed[0] ?? hint;
        this.#cited = hint.clues ?? [];
        this.surface.cite(this.#cited);
        this.surface.mark(
            "open",
            blamed.map((cell) => this.surface.cell([cell.row, cell.column])),
        );
        this.#moveTo(row === undefined || column === undefined ? this.#cursor : [row, column]);
        this.#focus();
    }

    /** Those through the cursor, starting with the one that it moves along. */
    #lines() {
        const lines = (this.#position?.lines ?? []).filter(({ cells }) =>
            cells.some((cell) => isSameCell(cell, this.#cursor)),
        );
        return lines.map((_, i) => lines[(i + this.#family) % lines.length]);
    }

    #showCursor() {
        if (!this.#position) return;
        const lines = this.#lines();
        const along = lines[0].cells.map((cell) => this.surface.cell(cell));
        this.surface.mark("along", along);
        this.surface.mark("cursor", [this.surface.cell(this.#cursor)]);
        this.#clues.show(this.#position, lines, this.#cited);
    }

    #focus() {
        // The space is there to be deleted: some phones report Backspace in no other way.
        this.#keys.value = " ";
        this.#keys.focus({ preventScroll: true });
    }

    /** @param {Cell} cell */
    #moveTo(cell) {
        if (!this.surface.cell(cell)) return;
        this.#cursor = cell;
        this.#showCursor();
        this.surface.reveal(cell);
    }

    #turn() {
        this.#family++;
        this.#showCursor();
    }

    /** @param {Cell | null} cell */
    #choose(cell) {
        if (!cell) return;
        if (isSameCell(cell, this.#cursor) && document.activeElement === this.#keys) this.#turn();
        this.#moveTo(cell);
        this.#focus();
    }

    /** @param {number} step */
    #advance(step) {
        const { cells } = this.#lines()[0];
        const place = cells.findIndex((cell) => isSameCell(cell, this.#cursor));
        this.#moveTo(cells[place + step] ?? this.#cursor);
    }

    #place() {
        return `${this.#cursor[0] + 1} ${this.#cursor[1] + 1}`;
    }

    /** @param {string} character None empties the cursor's cell. */
    async #write(character) {
        const place = this.#place();
        this.#sent.push({ place, isLetter: Boolean(character) });
        await this.host.send(
            character ? `${place} ${JSON.stringify(character)}` : `clear ${place}`,
        );
        this.#sent.shift();
    }

    #isFilled() {
        const grid = /** @type {(string | null)[][]} */ (this.#position?.position);
        const last = this.#sent.filter(({ place }) => place === this.#place()).at(-1);
        return last ? last.isLetter : grid[this.#cursor[0]][this.#cursor[1]] !== null;
    }

    #takeTyping() {
        const { value } = this.#keys;
        this.#keys.value = " ";
        if (!value) this.#rubOut(true);
        for (const typed of value.length > 1 ? value.replace(/^ /, "") : value.trim()) {
            void this.#write(isPressed(this.#capitals) ? typed.toUpperCase() : typed);
            this.#advance(1);
        }
    }

    /** @param {boolean} backs Whether to step back first, if the cell is empty. */
    #rubOut(backs) {
        if (backs && !this.#isFilled()) this.#advance(-1);
        if (this.#isFilled()) void this.#write("");
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const step = ARROWS[event.key];
        if (isShortcut(event)) return;
        if (step) {
            const grid = /** @type {unknown[][]} */ (this.#position?.position);
            const [row, column] = [this.#cursor[0] + step[0], this.#cursor[1] + step[1]];
            this.#moveTo([row, Math.min(column, (grid[row]?.length ?? 0) - 1)]);
        } else if (event.key === "Enter") this.#turn();
        else if (event.key === "Backspace") this.#rubOut(true);
        else if (event.key === "Delete") this.#rubOut(false);
        else return;
        event.preventDefault();
    }
}
