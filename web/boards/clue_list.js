// The clues of a regex grid, written out large, each with its state: those of some lines, and below
// them all. Those are unfolded whenever the picture is too small to have them.
import { fill, make } from "../parts/dom.js";
import { SIGNS, familyOf, lineName } from "../parts/words.js";

const MOST_LISTED = 200;

/**
 * @param {Puzzle} puzzle
 * @param {Line} line
 */
export function cluesOf(puzzle, { line, index }) {
    const family = /** @type {Clues} */ (puzzle[familyOf(line)]);
    return [typeof family === "string" ? family : family[index]].flat().filter(Boolean);
}

export class ClueList {
    #near = make("ul", { class: "clues" });
    #all = make("ul", { class: "clues all" });
    #fold = make("details", {}, make("summary", {}, "All clues"), this.#all);
    element = make("div", {}, this.#near, this.#fold);
    #listAll = () => {};

    /**
     * @param {Puzzle} puzzle
     * @param {import("./grid_picture.js").GridPicture} picture
     */
    constructor(puzzle, picture) {
        this.puzzle = puzzle;
        picture.onCramped = (isCramped) => (this.#fold.open = isCramped);
        this.#fold.ontoggle = () => this.#listAll();
    }

    /**
     * @param {Position} position
     * @param {Line[]} lines The first is the one being written.
     * @param {Line[]} cited Those that a hint rests on.
     */
    show(position, lines, cited = []) {
        const names = new Set(cited.map(lineName));
        /** @type {(line: Line, isCurrent?: boolean) => HTMLElement[]} */
        const itemsFor = (line, isCurrent) => {
            const name = lineName(line);
            const states = position.clues.filter((clue) => lineName(clue) === name);
            return cluesOf(this.puzzle, line).map((clue, i) => {
                const state = states[i]?.state ?? "possible";
                const looks = [state, isCurrent && "current", names.has(name) && "cited"];
                return make(
                    "li",
                    { class: looks.filter(Boolean).join(" ") },
                    make("span", {}, name),
                    make("code", {}, clue),
                    make("span", { title: state, "aria-label": state }, SIGNS[state]),
                );
            });
        };
        const near = new Map([...lines, ...cited].map((line) => [lineName(line), line]));
        fill(this.#near, ...[...near.values()].flatMap((line, place) => itemsFor(line, !place)));
        this.#listAll = () => {
            const all = this.#fold.open ? position.lines.slice(0, MOST_LISTED) : [];
            const isCut = position.lines.length > all.length;
            fill(this.#all, ...all.flatMap((line) => itemsFor(line)), isCut && make("li", {}, "…"));
        };
        this.#listAll();
    }
}
