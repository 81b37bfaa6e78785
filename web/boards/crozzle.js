// Crozzle: choose a word, and put it down at a cell.
import { Choice, button, field, fill, isPressed, make, press, row, toggle } from "../parts/dom.js";
import { ARROWS, isShortcut } from "../parts/viewport.js";
import { counted } from "../parts/words.js";
import { Picture, cellOf } from "./picture.js";

const MOST_LISTED = 400;

/** @param {Placement} placement */
const lineFor = ({ word, row, column, direction }) =>
    `${word} ${row + 1} ${column + 1} ${direction}`;

/**
 * @param {Placement} placement
 * @returns {[Cell, string][]}
 */
const lettersOf = ({ word, row, column, direction }) =>
    [...word].map((letter, i) => [
        direction === "down" ? [row + i, column] : [row, column + i],
        letter,
    ]);

/** @implements {Board} */
export class CrozzleBoard {
    instructions =
        "Choose a word, then the cell where it starts. Words score, and so do letters where two cross. Choose a placed word to take it off.";
    picture = new Picture();
    viewport = this.picture.viewport;
    joiner = "; ";
    /** @type {Cell} */
    #cursor = [0, 0];
    #word = "";
    /** @type {Set<string>} */
    #placed = new Set();
    /** Words that are legal only together with others yet to come. @type {Placement[]} */
    #pencilled = [];
    #score = make("p", { class: "score" });
    #list = make("div", { class: "chips scrolls", role: "group", "aria-label": "Words" });
    #filter = field("input", "Find a word", { placeholder: "Find a word", type: "search" });
    #direction = new Choice("Direction", () => this.#preview(), { across: "Across", down: "Down" });
    #pencil = toggle("Pencil", false, () => {
        this.#pencilled = [];
        this.#preview();
    });

    /** @param {Host} host */
    constructor(host) {
        this.host = host;
        this.#pencil.title = "Hold refused words until they fit together, as in a solid block";
        const tools = row(this.#direction.element, this.#pencil, this.#filter);
        this.controls = make("div", {}, this.#score, tools, this.#list);
        this.#filter.oninput = () => this.#listWords();
        this.#filter.onkeydown = (event) => {
            if (event.key === "Enter") this.#list.querySelector("button")?.click();
        };
        this.viewport.tap = (_, target) => {
            if (this.#moveTo(cellOf(target))) void this.#put();
        };
        const { element } = this.viewport;
        element.onmouseover = ({ target }) => this.#moveTo(cellOf(/** @type {Element} */ (target)));
        element.addEventListener("keydown", (event) => this.#key(event));
        this.#listWords();
    }

    /** @param {Position} position */
    show({ position, score, groups, svg }) {
        const { goal } = this.host.puzzle;
        this.#placed = new Set(/** @type {Placement[]} */ (position).map(({ word }) => word));
        fill(
            this.#score,
            make("strong", {}, `Score ${score}`),
            goal !== undefined && ` of ${goal}`,
            `, with ${counted(this.#placed.size, "word")}`,
            groups > 1 && ` in ${groups} groups`,
        );
        this.picture.show(svg);
        this.#preview();
    }

    /** @param {Answer} answer */
    linesFor({ placements }) {
        return placements.map(lineFor);
    }

    /** @param {Hint} hint */
    point({ add = [], shift = [0, 0] }) {
        const last = add.at(-1);
        if (!last || shift.some(Boolean)) return;
        this.#pencilled = add.slice(0, -1);
        this.#word = last.word;
        this.#direction.set(last.direction);
        this.#moveTo([last.row, last.column]);
        this.viewport.element.focus({ preventScroll: true });
    }

    /** @param {Part | null} part */
    light(part) {
        this.picture.light(part);
    }

    #listWords() {
        const wanted = this.#filter.value.trim().toUpperCase();
        const words = (this.host.puzzle.words ?? []).filter((word) => word.includes(wanted));
        words.sort((a, b) => Number(b === wanted) - Number(a === wanted));
        const shown = words.slice(0, MOST_LISTED);
        fill(
            this.#list,
            ...shown.map((word) => button(word, () => this.#choose(word), { value: word })),
            words.length > MOST_LISTED && `and ${counted(words.length - MOST_LISTED, "other")}`,
        );
        this.#preview();
    }

    /** @param {string} word */
    #choose(word) {
        const isPlaced = this.#placed.has(word);
        if (isPlaced) void this.host.send(`remove ${word}`);
        this.#word = word === this.#word && !isPlaced ? "" : word;
        this.#preview();
        this.viewport.element.focus({ preventScroll: true });
    }

    /** @returns {Placement[]} */
    #pending() {
        const [row, column] = this.#cursor;
        const direction = /** @type {Placement["direction"]} */ (this.#direction.value);
        return [
            ...this.#pencilled,
            ...(this.#word ? [{ word: this.#word, row, column, direction }] : []),
        ];
    }

    #preview() {
        for (const each of this.#list.querySelectorAll("button")) {
            press(each, each.value === this.#word);
            each.classList.toggle("used", this.#placed.has(each.value));
        }
        this.picture.pencil(this.#pending().flatMap(lettersOf));
        this.picture.mark("cursor", [this.#word ? this.picture.cell(this.#cursor) : null]);
    }

    /** @param {Cell | null} cell */
    #moveTo(cell) {
        if (!cell || !this.picture.cell(cell)) return false;
        this.#cursor = cell;
        this.#preview();
        return true;
    }

    async #put() {
        const [word, pending] = [this.#word, this.#pending()];
        if (!word) return;
        const isLaid = await this.host.send(pending.map(lineFor).join(this.joiner));
        if (!isLaid && !isPressed(this.#pencil)) return;
        this.#pencilled = isLaid ? [] : pending;
        if (this.#word === word) this.#word = "";
        this.#preview();
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const step = ARROWS[event.key];
        if (isShortcut(event)) return;
        if (step) {
            this.#moveTo([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
            this.picture.reveal(this.#cursor);
        } else if (event.key === " ") {
            this.#direction.set(this.#direction.value === "down" ? "across" : "down");
            this.#preview();
        } else if (event.key === "Enter") void this.#put();
        else return;
        event.preventDefault();
    }
}
