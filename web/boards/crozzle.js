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
 * @param {string} line
 * @returns {Placement[]}
 */
function placementsIn(line) {
    return [...line.matchAll(/([^;]+?) (\d+) (\d+) (across|down)(?:; |$)/g)].map((match) => ({
        word: match[1],
        row: Number(match[2]) - 1,
        column: Number(match[3]) - 1,
        direction: /** @type {Placement["direction"]} */ (match[4]),
    }));
}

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
        "Choose a word, then the cell where it starts. Words score, and so do letters where two cross. Choose a placed or pencilled word to take it off.";
    surface = new Picture();
    joiner = "; ";
    /** @type {Cell} */
    #cursor = [0, 0];
    #word = "";
    /** @type {Set<string>} */
    #placed = new Set();
    /** Words that are legal only together with others yet to come. @type {Placement[]} */
    #pencilled = [];
    /** Those that a hint lays together with the chosen word. @type {Placement[]} */
    #hinted = [];
    #score = make("p", { class: "score" });
    #list = make("div", { class: "chips scrolls", role: "group", "aria-label": "Words" });
    #filter = field("input", "Find a word", { placeholder: "Find a word", type: "search" });
    #direction = new Choice("Direction", () => this.#preview(), { across: "Across", down: "Down" });
    #pencil = toggle("Pencil", false);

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
        this.surface.viewport.tap = (_, target) => {
            if (this.#moveTo(cellOf(target))) void this.#put();
        };
        const { element } = this.surface.viewport;
        element.onmouseover = ({ target }) => this.#moveTo(cellOf(/** @type {Element} */ (target)));
        element.addEventListener("keydown", (event) => this.#key(event));
        this.#listWords();
    }

    /** @param {Position} position */
    show({ position, score, groups, svg }, pencil = "") {
        this.#pencilled = placementsIn(pencil);
        this.#hinted = [];
        const { goal } = this.host.puzzle;
        this.#placed = new Set(/** @type {Placement[]} */ (position).map(({ word }) => word));
        fill(
            this.#score,
            make("strong", {}, `Score ${score}`),
            goal !== undefined && ` of ${goal}`,
            `, with ${counted(this.#placed.size, "word")}`,
            groups > 1 && ` in ${groups} groups`,
        );
        this.surface.show(svg);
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
        this.#hinted = add.slice(0, -1);
        this.#word = last.word;
        this.#direction.set(last.direction);
        this.#moveTo([last.row, last.column]);
        this.surface.viewport.element.focus({ preventScroll: true });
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
        const isDown = this.#placed.has(word) || this.#pencilled.some((each) => each.word === word);
        if (this.#placed.has(word)) void this.host.send(`remove ${word}`);
        else if (isDown) void this.host.act(async (hand) => this.#keepPencilled(hand, [], word));
        this.#word = word === this.#word && !isDown ? "" : word;
        this.#hinted = [];
        this.#preview();
        this.surface.viewport.element.focus({ preventScroll: true });
    }

    /**
     * @param {Hand} hand
     * @param {Placement[]} more
     * @param {string} [erased]
     */
    #keepPencilled(hand, more, erased) {
        const kept = this.#pencilled.filter(
            ({ word }) => word !== erased && !this.#placed.has(word),
        );
        hand.pencil([...kept, ...more].map(lineFor).join(this.joiner));
    }

    /** @returns {Placement[]} */
    #held() {
        const [row, column] = this.#cursor;
        const direction = /** @type {Placement["direction"]} */ (this.#direction.value);
        return this.#word ? [...this.#hinted, { word: this.#word, row, column, direction }] : [];
    }

    #preview() {
        for (const each of this.#list.querySelectorAll("button")) {
            press(each, each.value === this.#word);
            each.classList.toggle("used", this.#placed.has(each.value));
            each.classList.toggle(
                "pencilled",
                this.#pencilled.some(({ word }) => word === each.value),
            );
        }
        this.surface.pencil([...this.#pencilled, ...this.#held()].flatMap(lettersOf));
        this.surface.mark("cursor", [this.#word ? this.surface.cell(this.#cursor) : null]);
    }

    /** @param {Cell | null} cell */
    #moveTo(cell) {
        if (!cell || !this.surface.cell(cell)) return false;
        this.#cursor = cell;
        this.#preview();
        return true;
    }

    /** With all the pencilled words, or else the later ones, so that a bad one holds up no other. */
    #put() {
        const [word, held] = [this.#word, this.#held()];
        if (!word) return;
        const pencils = isPressed(this.#pencil);
        return this.host.act(async (hand) => {
            const words = [...this.#pencilled, ...held].map(lineFor);
            let isLaid = false;
            for (let first = 0, last = this.#pencilled.length; !isLaid && first <= last; first++)
                isLaid = await hand.take(words.slice(first).join(this.joiner), first < last);
            if (!isLaid && !pencils) return;
            if (this.#word === word) this.#word = "";
            this.#keepPencilled(hand, isLaid ? [] : held, word);
        });
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const step = ARROWS[event.key];
        if (isShortcut(event)) return;
        if (step) {
            this.#moveTo([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
            this.surface.reveal(this.#cursor);
        } else if (event.key === " ") {
            this.#direction.set(this.#direction.value === "down" ? "across" : "down");
            this.#preview();
        } else if (event.key === "Enter") void this.#put();
        else return;
        event.preventDefault();
    }
}
