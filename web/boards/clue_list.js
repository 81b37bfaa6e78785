// The clues of some lines of a regex grid, written out large, each with its state.
import { make } from "../parts/dom.js";
import { SIGNS, familyOf, lineName } from "../parts/words.js";

/**
 * @param {Puzzle} puzzle
 * @param {Line} line
 */
export function cluesOf(puzzle, { line, index }) {
    const family = /** @type {Clues} */ (puzzle[familyOf(line)]);
    return [typeof family === "string" ? family : family[index]].flat().filter(Boolean);
}

/**
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @param {Line[]} lines The first is the one being written.
 */
export function clueList(puzzle, position, lines) {
    const items = lines.flatMap((line, place) => {
        const states = position.clues.filter((clue) => lineName(clue) === lineName(line));
        return cluesOf(puzzle, line).map((clue, i) => {
            const state = states[i]?.state ?? "possible";
            return make(
                "li",
                { class: place ? state : `${state} current` },
                make("span", {}, lineName(line)),
                make("code", {}, clue),
                make("span", { title: state, "aria-label": state }, SIGNS[state]),
            );
        });
    });
    return make("ul", { class: "clues" }, ...items);
}
